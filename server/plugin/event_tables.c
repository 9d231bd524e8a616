#include "server/plugin/event_tables.h"

#include <math.h>

#include "server/game/players/movement.h"
#include "server/report/log.h"

static void set_text(lua_State *lua, const char *key, const char *text) {
    if (text && *text) {
        lua_pushstring(lua, text);
        lua_setfield(lua, -2, key);
    }
}

static void set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_flag(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_player(lua_State *lua, const char *key, uint32_t id) {
    const Account *account = id ? account_by_id(sim_of(lua), id) : NULL;
    set_text(lua, key, account ? account->name : NULL);
}

static void set_harm(lua_State *lua, const Harm *harm) {
    set_text(lua, "kind", harm_names[harm->kind]);
    set_player(lua, "attacker", harm->cause.player);
    if (harm->creature && *harm->creature) {
        set_integer(lua, "attacker_entity", harm->attacker);
        set_text(lua, "attacker_creature", harm->creature);
    }
}

static void set_recipe(lua_State *lua, const Recipe *recipe, int times) {
    set_text(lua, "recipe", recipe->name);
    set_integer(lua, "count", (lua_Integer)recipe->gives[0].count * times);
    lua_createtable(lua, 0, recipe->take_count);
    for (int i = 0; i < recipe->take_count; i++) {
        set_integer(lua, ingredient_text(&recipe->takes[i], &sim_of(lua)->content->items).text,
                    (lua_Integer)recipe->takes[i].count * times);
    }
    lua_setfield(lua, -2, "takes");
}

static bool has_drops(const Event *event) {
    return event->type == EVENT_DIG || (event->type == EVENT_DEATH && event->creature);
}

static bool is_a_players_death(const Event *event) {
    return event->type == EVENT_DEATH && !event->creature;
}

static bool can_be_handled(const Event *event) {
    return event->type == EVENT_USE || event->type == EVENT_USE_ITEM ||
           event->type == EVENT_USE_CREATURE || event->type == EVENT_HAMMER;
}

static void set_outcome(lua_State *lua, const Event *event) {
    const EventOutcome *outcome = event->outcome;
    if (event->type == EVENT_CHAT || is_a_players_death(event)) {
        lua_pushstring(lua, outcome->text);
        lua_setfield(lua, -2, event->type == EVENT_CHAT ? "text" : "message");
    }
    if (event->type == EVENT_DAMAGE) {
        set_integer(lua, "amount", outcome->amount);
    }
    if (can_be_handled(event)) {
        set_flag(lua, "handled", outcome->is_handled);
    }
    if (is_a_players_death(event)) {
        set_flag(lua, "keep_items", outcome->keeps_items);
    }
    if (outcome->has_respawn) {
        lua_createtable(lua, 0, 3);
        for (int axis = 0; axis < 3; axis++) {
            lua_pushnumber(lua, (lua_Number)outcome->respawn.axis[axis] / UNIT);
            lua_setfield(lua, -2, (char[]){(char)('x' + axis), '\0'});
        }
        lua_setfield(lua, -2, "respawn");
    }
    if (has_drops(event)) {
        lua_createtable(lua, 0, outcome->drops.count);
        for (int i = 0; i < outcome->drops.count; i++) {
            set_integer(lua, sim_of(lua)->content->items.items[outcome->drops.items[i].item].name,
                        outcome->drops.items[i].count);
        }
        lua_setfield(lua, -2, "drops");
    }
}

static const char *key_of_name(EventType type) {
    return type == EVENT_COMMAND                       ? "command"
           : type == EVENT_ENTER || type == EVENT_EXIT ? "region"
                                                       : "machine";
}

/* The metamethod for a key that the table lacks. It is set all the same, as a handler may keep
 * notes there. The upvalues are the kind, the keys that were warned of, and their count. */
static int set_new_key(lua_State *lua) {
    enum { WARNINGS_MAX = 8 };
    const EventKind *kind = lua_touserdata(lua, lua_upvalueindex(1));
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (strcmp(key, "cancelled") == 0 || strcmp(key, "canceled") == 0) {
        return luaL_error(lua, "event.%s does nothing: %s", key,
                          kind->manner == EVENT_IS_ASKED ? "to refuse, return false"
                                                         : "this event cannot be refused");
    }
    Plugin *plugin = plugin_of(lua);
    lua_Integer warnings = lua_tointeger(lua, lua_upvalueindex(3));
    /* A key may be something that a player typed, which stays out of the log. */
    if (*key && warnings < WARNINGS_MAX && !plugin->trigger.has_arguments &&
        !event_has_field((EventType)(kind - event_kinds), key) &&
        lua_getfield(lua, lua_upvalueindex(2), key) == LUA_TNIL) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, lua_upvalueindex(2), key);
        lua_pushinteger(lua, warnings + 1);
        lua_replace(lua, lua_upvalueindex(3));
        luaL_where(lua, 1);
        const char *where = lua_tostring(lua, -1);
        sandbox_enter_host();
        log_line(LOG_WARNING,
                 "plugin %s: %sthe event %s has no field \"%.40s\", so the server ignores it",
                 plugin->name, where, kind->name, key);
        sandbox_leave_host();
    }
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

/* Each state has one metatable for each kind, made at its first event. */
static void watch_new_keys(lua_State *lua, const EventKind *kind) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, kind) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 1);
        lua_pushlightuserdata(lua, (void *)kind);
        lua_newtable(lua);
        lua_pushinteger(lua, 0);
        lua_pushcclosure(lua, set_new_key, 3);
        lua_setfield(lua, -2, "__newindex");
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, kind);
    }
    lua_setmetatable(lua, -2);
}

void event_push(lua_State *lua, const Event *event) {
    const Content *content = sim_of(lua)->content;
    lua_createtable(lua, 0, 8);
    set_player(lua, "player", event->player);
    set_player(lua, "to", event->to);
    set_text(lua, "block", event->has_block ? content->blocks.items[event->block].text : NULL);
    set_text(lua, "item", event->item ? content->items.items[event->item].name : NULL);
    set_text(lua, "face", event->has_face ? face_names[event->face] : NULL);
    set_text(lua, key_of_name(event->type), event->name);
    set_text(lua, "through", event->through);
    if (event->has_place) {
        set_integer(lua, "x", event->place.x);
        set_integer(lua, "y", event->place.y);
        set_integer(lua, "z", event->place.z);
    }
    if (event->is_repeated) {
        set_flag(lua, "reloaded", true);
    }
    if (event->creature) {
        set_integer(lua, "entity", event->entity);
        set_text(lua, "creature", event->creature->name);
    }
    if (event->recipe) {
        set_recipe(lua, event->recipe, event->count);
    } else if (event->count) {
        set_integer(lua, "count", event->count);
    }
    if (event->harm) {
        set_harm(lua, event->harm);
    }
    if (event->outcome) {
        set_outcome(lua, event);
    }
    watch_new_keys(lua, &event_kinds[event->type]);
}

/* Pushes it. False, or nil, stands for none. */
static bool get_field(lua_State *lua, int table, const char *key, int type) {
    int found = lua_getfield(lua, table, key);
    if (found != type && lua_toboolean(lua, -1)) {
        luaL_error(lua, "event.%s: wanted a %s, not a %s", key, lua_typename(lua, type),
                   lua_typename(lua, found));
    }
    return lua_toboolean(lua, -1);
}

void event_text_from(const char *given, char text[EVENT_TEXT_MAX + 1]) {
    size_t size = strnlen(given, EVENT_TEXT_MAX);
    while (size && (given[size] & 0xC0) == 0x80) { /* not inside a character */
        size--;
    }
    memcpy(text, given, size);
    text[size] = '\0';
    text_make_printable(text);
}

/* A player chooses much of it, so one that is too long is cut rather than refused. */
static void read_text_field(lua_State *lua, int table, const char *key, EventOutcome *outcome) {
    event_text_from(get_field(lua, table, key, LUA_TSTRING) ? lua_tostring(lua, -1) : "",
                    outcome->text);
}

static int read_amount(lua_State *lua, int table) {
    lua_Number amount = get_field(lua, table, "amount", LUA_TNUMBER) ? lua_tonumber(lua, -1) : 0;
    if (isnan(amount)) {
        luaL_error(lua, "event.amount is not a number");
    }
    return (int)(CLAMP(amount, 0, EVENT_AMOUNT_MAX) + 0.5);
}

static void read_respawn(lua_State *lua, int table, EventOutcome *outcome) {
    outcome->has_respawn = get_field(lua, table, "respawn", LUA_TTABLE);
    for (int axis = 0; axis < 3 && outcome->has_respawn; axis++) {
        if (lua_getfield(lua, -1, (char[]){(char)('x' + axis), '\0'}) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_rawgeti(lua, -1, axis + 1);
        }
        lua_Number value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (!(axis == AXIS_Y ? value >= 0 && value <= FEET_HEIGHT_MAX
                             : fabs(value) <= WORLD_EDGE)) {
            luaL_error(lua, "event.respawn: wanted {x = …, y = …, z = …}, within the world");
        }
        outcome->respawn.axis[axis] = (int64_t)(value * UNIT);
        lua_pop(lua, 1);
    }
}

/* Most are as they were given, which saves a search of all items. */
static ItemId item_of_drop(lua_State *lua, const EventDrops *given, const char *name) {
    const ItemTable *items = &sim_of(lua)->content->items;
    for (int i = 0; i < given->count; i++) {
        if (strcmp(items->items[given->items[i].item].name, name) == 0) {
            return given->items[i].item;
        }
    }
    ItemId item = item_named(items, name);
    if (!item || items->items[item].missing) {
        luaL_error(lua, "event.drops: there is no item %s", name);
    }
    return item;
}

static bool drops_are_same(const EventDrops *first, const EventDrops *second) {
    int same = 0;
    for (int a = 0; a < first->count; a++) {
        for (int b = 0; b < second->count; b++) {
            same += first->items[a].item == second->items[b].item &&
                    first->items[a].count == second->items[b].count;
        }
    }
    return same == first->count && same == second->count;
}

static void read_drops(lua_State *lua, int table, EventOutcome *outcome) {
    EventDrops drops = {0};
    bool is_given = get_field(lua, table, "drops", LUA_TTABLE);
    for (lua_pushnil(lua); is_given && lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_Number count = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (lua_type(lua, -2) != LUA_TSTRING || !(count >= 0 && count <= UINT16_MAX)) {
            luaL_error(lua, "event.drops: wanted items with counts from 0 to %d, as in {coal = 2}",
                       UINT16_MAX);
        }
        ItemId item = item_of_drop(lua, &outcome->drops, lua_tostring(lua, -2));
        if (!event_drops_add(&drops, item, (int)count)) {
            luaL_error(lua, "event.drops: wanted at most %d kinds of item", EVENT_DROPS_MAX);
        }
    }
    if (!drops_are_same(&drops, &outcome->drops)) {
        outcome->drops = drops;
        outcome->are_drops_changed = true;
    }
}

void event_read_outcome(lua_State *lua, int index, const Event *event, EventOutcome *outcome) {
    if (event->type == EVENT_CHAT) {
        read_text_field(lua, index, "text", outcome);
    } else if (event->type == EVENT_DAMAGE) {
        outcome->amount = read_amount(lua, index);
    } else if (can_be_handled(event)) {
        outcome->is_handled = get_field(lua, index, "handled", LUA_TBOOLEAN);
    } else if (has_drops(event)) {
        read_drops(lua, index, outcome);
    } else if (is_a_players_death(event)) {
        read_text_field(lua, index, "message", outcome);
        outcome->keeps_items = get_field(lua, index, "keep_items", LUA_TBOOLEAN);
        read_respawn(lua, index, outcome);
    }
}
