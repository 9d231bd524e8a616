#include "server/plugin/values.h"

#include <math.h>

size_t value_size(const json_t *value) {
    size_t size = VALUE_COST + json_string_length(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        size += value_size(json_array_get(value, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        size += strlen(key) + value_size(member);
    }
    return size;
}

typedef struct {
    lua_State *lua;
    size_t size, size_max;
    Error *error;
} Reading;

static json_t *read_value(Reading *reading, int index, int depth);

static bool spend(Reading *reading, size_t size) {
    reading->size += size;
    return reading->size <= reading->size_max ||
           FAIL(reading->error, "the value is larger than %zu bytes", reading->size_max);
}

static json_t *read_string(Reading *reading, int index) {
    size_t size;
    const char *text = lua_tolstring(reading->lua, index, &size);
    if (!spend(reading, size)) {
        return NULL;
    }
    json_t *value = strlen(text) == size ? json_string(text) : NULL;
    if (!value) {
        error_set(reading->error, "a text is UTF-8, without zero bytes");
    }
    return value;
}

/* Sets *length to the highest key of a list, or to 0 for a table with texts for keys. It leaves a
 * key on the stack if it fails. Walking an emptied table costs time but no size. */
static bool measure_table(Reading *reading, int index, size_t *length) {
    lua_State *lua = reading->lua;
    size_t room = (reading->size_max - reading->size) / VALUE_COST, pairs = 0;
    bool has_texts = false;
    *length = 0;
    for (lua_pushnil(lua); pairs <= room && lua_next(lua, index); pairs++) {
        lua_pop(lua, 1);
        lua_Integer place = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        has_texts |= lua_type(lua, -1) == LUA_TSTRING;
        if (has_texts ? place || *length || lua_type(lua, -1) != LUA_TSTRING : place < 1) {
            return FAIL(reading->error, "a table has either the keys 1 to n, or texts for keys");
        }
        *length = MAX_OF(*length, (size_t)place);
    }
    if (sandbox_time_is_up()) {
        return FAIL(reading->error, "out of time");
    }
    if (pairs > room) {
        return spend(reading, pairs * VALUE_COST);
    }
    return *length <= room ? spend(reading, (*length ? *length - pairs : 0) * VALUE_COST)
                           : FAIL(reading->error,
                                  "a list's gaps count, and make it larger than "
                                  "%zu bytes; use texts for keys",
                                  reading->size_max);
}

static json_t *read_list(Reading *reading, int index, size_t length, int depth) {
    json_t *list = memory_checked(json_array());
    for (size_t place = 1; place <= length; place++) {
        json_t *value = lua_rawgeti(reading->lua, index, (lua_Integer)place) == LUA_TNIL
                            ? json_null()
                            : read_value(reading, lua_gettop(reading->lua), depth + 1);
        if (!value) {
            json_decref(list);
            return NULL;
        }
        reply_append(list, value);
        lua_pop(reading->lua, 1);
    }
    return list;
}

typedef struct {
    json_t *key, *value;
} Member;

static int compare_members(const void *first, const void *second) {
    return strcmp(json_string_value(((const Member *)first)->key),
                  json_string_value(((const Member *)second)->key));
}

/* Sorted, since Lua's order differs from run to run, and equal tables should give equal bytes. */
static json_t *read_members(Reading *reading, int index, int depth) {
    lua_State *lua = reading->lua;
    ARRAY(Member) members = {0};
    bool is_sound = true;
    for (lua_pushnil(lua); is_sound && lua_next(lua, index); lua_pop(lua, 1)) {
        json_t *key = read_string(reading, -2);
        json_t *value = key ? read_value(reading, lua_gettop(lua), depth + 1) : NULL;
        is_sound = value != NULL;
        if (is_sound) {
            ARRAY_PUSH(&members, (Member){key, value});
        } else {
            json_decref(key);
        }
    }
    ARRAY_SORT(&members, compare_members);
    json_t *table = memory_checked(members.count ? json_object() : json_array());
    ARRAY_EACH (i, &members) {
        reply_put(table, json_string_value(members.items[i].key), members.items[i].value);
        json_decref(members.items[i].key);
    }
    ARRAY_FREE(&members);
    if (!is_sound) {
        json_decref(table);
    }
    return is_sound ? table : NULL;
}

static json_t *read_table(Reading *reading, int index, int depth) {
    lua_State *lua = reading->lua;
    if (depth == VALUE_DEPTH_MAX || !lua_checkstack(lua, 2)) {
        error_set(reading->error, "tables nest at most %d deep, and none holds itself",
                  VALUE_DEPTH_MAX);
        return NULL;
    }
    int top = lua_gettop(lua);
    size_t length;
    json_t *table = !measure_table(reading, index, &length) ? NULL
                    : length ? read_list(reading, index, length, depth)
                             : read_members(reading, index, depth);
    lua_settop(lua, top);
    return table;
}

static json_t *read_value(Reading *reading, int index, int depth) {
    lua_State *lua = reading->lua;
    if (!spend(reading, VALUE_COST)) {
        return NULL;
    }
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TSTRING:
        return read_string(reading, index);
    case LUA_TTABLE:
        return read_table(reading, index, depth);
    case LUA_TNUMBER:
        if (!isfinite(lua_tonumber(lua, index))) {
            error_set(reading->error, "a number is finite");
            return NULL;
        }
        return memory_checked(lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                                        : json_real(lua_tonumber(lua, index)));
    default:
        error_set(reading->error, "a %s is no plain data", luaL_typename(lua, index));
        return NULL;
    }
}

json_t *value_from_lua(lua_State *lua, int index, size_t size_max, Error *error) {
    return read_value(&(Reading){lua, 0, size_max, error}, lua_absindex(lua, index), 0);
}

void value_copy(lua_State *lua, json_t *value) {
    luaL_checkstack(lua, 3, NULL);
    sandbox_check_time(lua);
    if (json_is_object(value)) {
        lua_createtable(lua, 0, (int)json_object_size(value));
        const char *key;
        json_t *member;
        json_object_foreach(value, key, member) {
            value_copy(lua, member);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            value_copy(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushlstring(lua, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}

void value_push(lua_State *lua, json_t *value) {
    sandbox_enter_host();
    value_hand_over(lua, value);
}

void value_hand_over(lua_State *lua, json_t *value) {
    Plugin *plugin = plugin_of(lua);
    size_t held_before = plugin->held.count;
    plugin_hold_value(plugin, value);
    sandbox_leave_host();
    value_copy(lua, value);
    sandbox_enter_host();
    plugin_release_values(plugin, held_before);
    sandbox_leave_host();
}

bool values_from_lua(lua_State *lua, int first, json_t *list, size_t size_max, Error *error) {
    Reading reading = {lua, 0, size_max, error};
    for (int index = first; index <= lua_gettop(lua); index++) {
        json_t *value = read_value(&reading, index, 0);
        if (!value) {
            return false;
        }
        reply_append(list, value);
    }
    return true;
}

int values_push(lua_State *lua, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        value_copy(lua, json_array_get(list, i));
    }
    return (int)json_array_size(list);
}
