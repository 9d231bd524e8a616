/* The Lua functions that find, make, move and remove creatures. */
#include "server/plugin/api/world/entities.h"

#include "server/game/players/movement.h"
#include "server/game/vitals/health.h"
#include "server/plugin/values.h"
#include "server/sim/commits.h"

enum { RADIUS_MAX = 256, LISTED_MAX = 1024 };

static const char no_such_kind[] = "there is no such kind of creature";

const char *take_entity_id(lua_State *lua, int index, uint32_t *id) {
    Account *account = NULL;
    bool is_name = lua_type(lua, index) == LUA_TSTRING;
    const char *fault = is_name ? take_account(lua, index, &account) : NULL;
    lua_Number number = number_at(lua, index);
    bool is_id = number >= 0 && number <= UINT32_MAX && number == floor(number);
    is_id &=
        !is_name || number >= CREATURE_IDS_FROM; /* so that no name is taken for a player's id */
    *id = account ? account->id : is_id ? (uint32_t)number : 0;
    return is_id && !account ? NULL : fault;
}

Entity *entity_with_id(const Sim *sim, uint32_t id) {
    Creature *creature = creature_by_id(sim, id);
    const Account *account = id < CREATURE_IDS_FROM ? account_by_id(sim, id) : NULL;
    return creature ? &creature->entity : account ? account->entity : NULL;
}

static Vector feet_of(const Entity *entity) {
    return entity->kind == ENTITY_CREATURE && creature_of(entity)->is_sent_away
               ? creature_of(entity)->destination
               : entity->motion.feet;
}

static json_t *creature_json(const Plugin *plugin, const Creature *creature) {
    const CreatureState *state = &creature->state;
    const char *variant = creature_variant(creature)->name;
    return json_pack(
        "{s:s,s:i,s:i,s:s*,s:s*,s:b,s:b,s:{s:i,s:i,s:i},s:o*}", "kind", creature->kind->name,
        "health", state->health, "max_health", creature->kind->health, "variant",
        *variant ? variant : NULL, "name", *state->name ? state->name : NULL, "young",
        creature_is_young(plugin->plugins->sim, creature), "active", creature->is_active, "home",
        "x", state->home.x, "y", state->home.y, "z", state->home.z, "data",
        creature->data ? own_data(plugin, creature->data, NULL) : NULL);
}

json_t *entity_json(const Plugin *plugin, const Entity *entity) {
    const Account *account =
        entity->kind == ENTITY_PLAYER ? account_by_id(plugin->plugins->sim, entity->id) : NULL;
    json_t *json =
        memory_checked(account ? json_pack("{s:s,s:s,s:i,s:i,s:b}", "kind", "player", "player",
                                           account->name, "health", account_health(account),
                                           "max_health", HEALTH_MAX, "active", true)
                               : creature_json(plugin, creature_of(entity)));
    reply_put(json, "id", json_integer(entity->id));
    put_place(json, feet_of(entity), entity->look.yaw);
    return json;
}

static int describe(lua_State *lua) {
    uint32_t id;
    const char *fault = take_entity_id(lua, 1, &id);
    const Entity *entity = fault ? NULL : entity_with_id(sim_of(lua), id);
    if (!entity) {
        return refuse(lua, NO_SUCH_ENTITY);
    }
    sandbox_enter_host();
    value_hand_over(lua, entity_json(plugin_of(lua), entity));
    return 1;
}

typedef struct {
    double distance;
    uint32_t id;
} Sighting;

typedef struct {
    ChunkRect area;
    Vector centre;
    double radius;
    const CreatureKind *kind; /* or NULL for all */
    bool finds_players, finds_creatures;
    ARRAY(Sighting) found;
} Lookout;

static void sight(Lookout *lookout, const Entity *entity) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        squared += pow((double)(feet_of(entity).axis[axis] - lookout->centre.axis[axis]) / UNIT, 2);
    }
    if (sqrt(squared) <= lookout->radius && !entity->is_spectator) {
        ARRAY_PUSH(&lookout->found, (Sighting){squared, entity->id});
    }
}

static int nearest_first(const void *first, const void *second) {
    const Sighting *a = first, *b = second;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance) : COMPARE(a->id, b->id);
}

/* Returns the list, and how many were left out of it. */
static int list_nearest(lua_State *lua, Lookout *lookout) {
    const Sim *sim = sim_of(lua);
    CreatureList creatures = {0};
    EntityList players = {0};
    sandbox_enter_host();
    if (lookout->finds_creatures) {
        creatures_in(sim, lookout->area, &creatures);
    }
    if (lookout->finds_players) {
        entities_in(sim, ENTITY_PLAYER, lookout->area, &players);
    }
    ARRAY_EACH (i, &creatures) {
        const Creature *creature = creatures.items[i];
        if (!creature->is_dismissed && (!lookout->kind || creature->kind == lookout->kind)) {
            sight(lookout, &creature->entity);
        }
    }
    ARRAY_EACH (i, &players) {
        sight(lookout, players.items[i]);
    }
    ARRAY_SORT(&lookout->found, nearest_first);
    json_t *list = memory_checked(json_array());
    size_t bytes = 0, count = 0;
    for (; count < MIN_OF(lookout->found.count, LISTED_MAX) && bytes < (1 << 20); count++) {
        const Entity *entity = entity_with_id(sim, lookout->found.items[count].id);
        const char *data = entity->kind == ENTITY_CREATURE ? creature_of(entity)->data : NULL;
        bytes += data ? strlen(data) : 0;
        reply_append(list, entity_json(plugin_of(lua), entity));
    }
    size_t left_out = lookout->found.count - count;
    ARRAY_FREE(&creatures);
    ARRAY_FREE(&players);
    ARRAY_FREE(&lookout->found);
    value_hand_over(lua, list);
    if (left_out) {
        lua_pushinteger(lua, (lua_Integer)left_out);
    }
    return left_out ? 2 : 1;
}

static const CreatureKind *kind_at(lua_State *lua, int index) {
    return creature_kind_named(&sim_of(lua)->content->creatures, name_at(lua, index));
}

static int list_near(lua_State *lua) {
    bool has_kind = !lua_isnoneornil(lua, 5);
    Lookout lookout = {.radius = number_at(lua, 4),
                       .kind = has_kind ? kind_at(lua, 5) : NULL,
                       .finds_players = !has_kind || strcmp(name_at(lua, 5), "player") == 0};
    lookout.finds_creatures = !has_kind || lookout.kind;
    const char *fault = take_point(lua, 1, &lookout.centre);
    if (fault || !(lookout.finds_players || lookout.finds_creatures)) {
        return refuse(lua, fault ? fault : no_such_kind);
    }
    if (!(lookout.radius >= 0 && lookout.radius <= RADIUS_MAX)) {
        return refuse(lua, "the radius is from 0 to 256");
    }
    BlockPos cell = cell_containing(lookout.centre);
    Area area = area_around((Column){cell.x, cell.z}, (int32_t)ceil(lookout.radius));
    lookout.area = (ChunkRect){chunk_of_column(area.min), chunk_of_column(area.max)};
    return list_nearest(lua, &lookout);
}

static int list_kind(lua_State *lua) {
    Area world = area_of_world();
    Lookout lookout = {{chunk_of_column(world.min), chunk_of_column(world.max)},
                       .radius = INFINITY,
                       .kind = kind_at(lua, 1),
                       .finds_creatures = true};
    return lookout.kind ? list_nearest(lua, &lookout) : refuse(lua, no_such_kind);
}

static uint16_t yaw_of(double degrees) {
    return (uint16_t)llround(fmod(degrees, 360) * QUARTER_TURN / 90);
}

static bool check_name(const char *name, Complaint *complaint) {
    return (strlen(name) <= CREATURE_NAME_MAX && text_is_printable(name, strlen(name))) ||
           DECLINE(complaint, "a creature's name is a line of at most %d bytes", CREATURE_NAME_MAX);
}

static bool set_data(const Plugin *plugin, Creature *creature, json_t *own, Complaint *complaint) {
    char *all = with_own_data(plugin, creature->data ? creature->data : "", own, complaint);
    bool is_set =
        all && creature_set_data(plugin->plugins->sim, creature, all, &complaint->refusal);
    free(all);
    return is_set;
}

/* Returns its id, or 0 with a complaint. */
static uint32_t add(const Plugin *plugin, const CreatureKind *kind, Vector feet, json_t *options,
                    Complaint *complaint) {
    Sim *sim = plugin->plugins->sim;
    const char *name = "", *variant = NULL;
    double yaw = NAN;
    if (!table_has_only(options, "name variant yaw data", "a summoning", complaint) ||
        !table_text(options, "name", &name, complaint) || !check_name(name, complaint) ||
        !table_text(options, "variant", &variant, complaint) ||
        !table_number(options, "yaw", -INFINITY, INFINITY, &yaw, complaint) ||
        !(!variant || creature_variant_named(kind, variant) >= 0 ||
          DECLINE(complaint, "that kind has no such variant")) ||
        !commit_check(sim, &complaint->refusal) ||
        !creatures_may_be_summoned(sim, kind, feet, 1, &complaint->refusal)) {
        return 0;
    }
    Creature *creature = creature_add(sim, kind,
                                      variant ? creature_variant_named(kind, variant)
                                              : creature_variant_pick(kind, &sim->random),
                                      feet);
    text_print(creature->state.name, sizeof creature->state.name, "%s", name);
    creature->entity.look.yaw = isnan(yaw) ? creature->entity.look.yaw : yaw_of(yaw);
    if (!set_data(plugin, creature, json_object_get(options, "data"), complaint)) {
        creature_dismiss(sim, creature);
        return 0;
    }
    return creature->entity.id;
}

static int summon(lua_State *lua) {
    const CreatureKind *kind = kind_at(lua, 1);
    Vector feet;
    const char *fault = take_point(lua, 2, &feet);
    if (fault || !kind) {
        return refuse(lua, fault ? fault : no_such_kind);
    }
    lua_settop(lua, 5);
    Complaint complaint = {0};
    sandbox_enter_host();
    json_t *options = table_at(lua, 5, (size_t)2 * OWN_DATA_MAX, &complaint);
    uint32_t id = options ? add(plugin_of(lua), kind, feet, options, &complaint) : 0;
    json_decref(options);
    sandbox_leave_host();
    lua_pushinteger(lua, id);
    return id ? 1 : complain(lua, &complaint);
}

/* It may only read Lua's stack. */
typedef bool (*Edit)(lua_State *lua, Creature *creature, const void *context, Complaint *complaint);

/* To the creature of the first argument. */
static int apply(lua_State *lua, Edit edit, const void *context) {
    Sim *sim = sim_of(lua);
    uint32_t id;
    Creature *creature = take_entity_id(lua, 1, &id) ? NULL : creature_by_id(sim, id);
    if (!creature) {
        return refuse(lua, "there is no such creature");
    }
    Complaint complaint = {0};
    sandbox_enter_host();
    bool is_done =
        commit_check(sim, &complaint.refusal) && edit(lua, creature, context, &complaint);
    sandbox_leave_host();
    return is_done ? succeed(lua) : complain(lua, &complaint);
}

static bool dismiss(lua_State *lua, Creature *creature, const void *context, Complaint *complaint) {
    (void)context, (void)complaint;
    creature_dismiss(sim_of(lua), creature);
    return true;
}

static int remove_entity(lua_State *lua) {
    return apply(lua, dismiss, NULL);
}

typedef struct {
    Vector feet;
    double yaw; /* NaN keeps it */
} Stance;

static bool send(lua_State *lua, Creature *creature, const void *context, Complaint *complaint) {
    const Stance *stance = context;
    if (!creature_send(sim_of(lua), creature, stance->feet, &complaint->refusal)) {
        return false;
    }
    creature->entity.look.yaw =
        isnan(stance->yaw) ? creature->entity.look.yaw : yaw_of(stance->yaw);
    return true;
}

static int move_entity(lua_State *lua) {
    bool turns = !lua_isnoneornil(lua, 5);
    Stance stance = {.yaw = turns ? number_at(lua, 5) : NAN};
    const char *fault = take_point(lua, 2, &stance.feet);
    return fault                                           ? refuse(lua, fault)
           : !block_in_world(cell_containing(stance.feet)) ? refuse(lua, "outside the world")
           : turns && !isfinite(stance.yaw)                ? refuse(lua, "the yaw is no number")
                                                           : apply(lua, send, &stance);
}

static bool rename_it(lua_State *lua, Creature *creature, const void *name, Complaint *complaint) {
    if (!check_name(name, complaint) ||
        !creature_can_be_kept(sim_of(lua), creature, &complaint->refusal)) {
        return false;
    }
    text_print(creature->state.name, sizeof creature->state.name, "%s", (const char *)name);
    creature_keep(sim_of(lua), creature);
    return true;
}

static int name_entity(lua_State *lua) {
    return apply(lua, rename_it, luaL_optstring(lua, 2, ""));
}

static bool store(lua_State *lua, Creature *creature, const void *context, Complaint *complaint) {
    (void)context;
    json_t *own = table_at(lua, 2, OWN_DATA_MAX, complaint);
    bool is_set = own && set_data(plugin_of(lua), creature, own, complaint);
    json_decref(own);
    return is_set;
}

static int set_entity_data(lua_State *lua) {
    lua_settop(lua, 2);
    return apply(lua, store, NULL);
}

#define LISTED "hamlet.Entity[]?; (integer|string)?"

static const ApiFunction functions[] = {
    {"summon", summon, API_ACTS, "kind: string; " API_CELL "; options?: hamlet.Summoning",
     "integer?; string?", "Makes a creature, which is stored. Returns its id."},
    {"entity", describe, API_READS, "id: integer|string", "hamlet.Entity?; string?",
     "A creature, or a player who is online."},
    {"entities", list_near, API_READS, API_CELL "; radius: number; kind?: string", LISTED,
     "The creatures and players within the radius, nearest first."},
    {"creatures", list_kind, API_READS, "kind: string", LISTED,
     "All of a kind, whether or not their land is loaded."},
    {"remove_entity", remove_entity, API_ACTS, "id: integer", API_DONE,
     "Removes a creature, which drops nothing."},
    {"move_entity", move_entity, API_ACTS, "id: integer; " API_CELL "; yaw?: number", API_DONE,
     "Puts a creature's feet there, and makes that its home."},
    {"name_entity", name_entity, API_ACTS, "id: integer; name?: string", API_DONE,
     "Names a creature; nil takes its name away."},
    {"set_entity_data", set_entity_data, API_ACTS, "id: integer; value: any", API_DONE,
     "Sets this mod's data on a creature; nil removes it."},
    {0}};

static const ApiClass classes[] = {
    {"Entity",
     "id: integer; kind: string; " API_CELL "; yaw: number; health: integer; "
     "max_health: integer; active: boolean; player?: string; name?: string; "
     "variant?: string; young?: boolean; home?: hamlet.Place; data?: any; outcome?: string"},
    {"Summoning", "name?: string; variant?: string; yaw?: number; data?: any"},
    {0}};

const ApiPart entity_api = {functions, classes};
