/* The Lua functions that find creatures and players, and tell of them. */
#include "server/plugin/api/world/entities.h"

#include "server/game/vitals/health.h"
#include "server/plugin/values.h"

enum { RADIUS_MAX = 256, LISTED_MAX = 1024, LISTED_DATA_MAX = 1 << 20 };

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
    const Entity *entity = fault ? NULL : entity_by_id(sim_of(lua), id);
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
} Found;

typedef struct {
    ChunkRect area;
    Vector centre;
    double radius;
    const CreatureKind *kind; /* or NULL for all */
    bool finds_players, finds_creatures;
    ARRAY(Found) found;
} EntitySearch;

static void consider(EntitySearch *search, const Entity *entity) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        squared += pow((double)(feet_of(entity).axis[axis] - search->centre.axis[axis]) / UNIT, 2);
    }
    if (sqrt(squared) <= search->radius && !entity->is_spectator) {
        ARRAY_PUSH(&search->found, (Found){squared, entity->id});
    }
}

static int nearest_first(const void *first, const void *second) {
    const Found *a = first, *b = second;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance) : COMPARE(a->id, b->id);
}

/* Returns the list, and how many were left out of it. */
static int list_nearest(lua_State *lua, EntitySearch *search) {
    const Sim *sim = sim_of(lua);
    CreatureList creatures = {0};
    EntityList players = {0};
    sandbox_enter_host();
    if (search->finds_creatures) {
        creatures_in(sim, search->area, &creatures);
    }
    if (search->finds_players) {
        entities_in(sim, ENTITY_PLAYER, search->area, &players);
    }
    ARRAY_EACH (i, &creatures) {
        const Creature *creature = creatures.items[i];
        if (!creature->is_dismissed && (!search->kind || creature->kind == search->kind)) {
            consider(search, &creature->entity);
        }
    }
    ARRAY_EACH (i, &players) {
        consider(search, players.items[i]);
    }
    ARRAY_SORT(&search->found, nearest_first);
    json_t *list = memory_checked(json_array());
    size_t bytes = 0, count = 0;
    for (; count < MIN_OF(search->found.count, LISTED_MAX) && bytes < LISTED_DATA_MAX; count++) {
        const Entity *entity = entity_by_id(sim, search->found.items[count].id);
        const char *data = entity->kind == ENTITY_CREATURE ? creature_of(entity)->data : NULL;
        bytes += data ? strlen(data) : 0;
        reply_append(list, entity_json(plugin_of(lua), entity));
    }
    size_t left_out = search->found.count - count;
    ARRAY_FREE(&creatures);
    ARRAY_FREE(&players);
    ARRAY_FREE(&search->found);
    value_hand_over(lua, list);
    if (left_out) {
        lua_pushinteger(lua, (lua_Integer)left_out);
    }
    return left_out ? 2 : 1;
}

const CreatureKind *creature_kind_at(lua_State *lua, int index) {
    return creature_kind_named(&sim_of(lua)->content->creatures, name_at(lua, index));
}

static int list_near(lua_State *lua) {
    bool has_kind = !lua_isnoneornil(lua, 5);
    EntitySearch search = {.radius = number_at(lua, 4),
                           .kind = has_kind ? creature_kind_at(lua, 5) : NULL,
                           .finds_players = !has_kind || strcmp(name_at(lua, 5), "player") == 0};
    search.finds_creatures = !has_kind || search.kind;
    const char *fault = take_point(lua, 1, &search.centre);
    if (fault || !(search.finds_players || search.finds_creatures)) {
        return refuse(lua, fault ? fault : NO_SUCH_KIND);
    }
    if (!(search.radius >= 0 && search.radius <= RADIUS_MAX)) {
        return refuse(lua, "the radius is from 0 to 256");
    }
    search.area = chunks_around(cell_containing(search.centre), (int32_t)ceil(search.radius));
    return list_nearest(lua, &search);
}

static int list_kind(lua_State *lua) {
    EntitySearch search = {chunks_over(area_of_world()), .radius = INFINITY,
                           .kind = creature_kind_at(lua, 1), .finds_creatures = true};
    return search.kind ? list_nearest(lua, &search) : refuse(lua, NO_SUCH_KIND);
}

#define LISTED "hamlet.Entity[]?; (integer|string)?"

static const ApiFunction functions[] = {
    {"entity", describe, API_READS, "id: integer|string", "hamlet.Entity?; string?",
     "A creature, or a player who is online."},
    {"entities", list_near, API_READS, API_CELL "; radius: number; kind?: string", LISTED,
     "The creatures and players within the radius, nearest first."},
    {"creatures", list_kind, API_READS, "kind: string", LISTED,
     "All of a kind, whether or not their land is loaded."},
    {0}};

static const ApiClass classes[] = {
    {"Entity",
     "id: integer; kind: string; " API_CELL "; yaw: number; health: integer; "
     "max_health: integer; active: boolean; player?: string; name?: string; "
     "variant?: string; young?: boolean; home?: hamlet.Place; data?: any; outcome?: string"},
    {0}};

const ApiPart entity_api = {functions, classes};
