/* The Lua functions that make, change and remove creatures. */
#include "server/plugin/api/world/entities.h"
#include "server/sim/commits.h"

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
    const CreatureKind *kind = creature_kind_at(lua, 1);
    Vector feet;
    const char *fault = take_point(lua, 2, &feet);
    if (fault || !kind) {
        return refuse(lua, fault ? fault : NO_SUCH_KIND);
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

static bool relocate(lua_State *lua, Creature *creature, const void *context,
                     Complaint *complaint) {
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
                                                           : apply(lua, relocate, &stance);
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

static const ApiFunction functions[] = {
    {"summon", summon, API_ACTS, "kind: string; " API_CELL "; options?: hamlet.Summoning",
     "integer?; string?", "Makes a creature, which is stored. Returns its id."},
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
    {"Summoning", "name?: string; variant?: string; yaw?: number; data?: any"}, {0}};

const ApiPart creature_api = {functions, classes};
