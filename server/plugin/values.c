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

/* Adds the pair at the top of the stack. A list already has its length. */
static bool read_pair(Reading *reading, json_t *table, int depth) {
    lua_State *lua = reading->lua;
    lua_Integer place = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
    if (json_is_array(table) ? place < 1 || (size_t)place > json_array_size(table)
                             : lua_type(lua, -2) != LUA_TSTRING) {
        return FAIL(reading->error, "a table has either the keys 1 to n, or texts for keys");
    }
    json_t *key = place ? json_null() : read_string(reading, -2);
    json_t *value = key ? read_value(reading, lua_gettop(lua), depth + 1) : NULL;
    bool added = value && (place ? json_array_set_new(table, (size_t)place - 1, value)
                                 : json_object_set_new(table, json_string_value(key), value)) == 0;
    json_decref(key);
    return added;
}

static json_t *read_table(Reading *reading, int index, int depth) {
    lua_State *lua = reading->lua;
    if (depth == VALUE_DEPTH_MAX || !lua_checkstack(lua, 2)) {
        error_set(reading->error, "tables nest at most %d deep, and none holds itself",
                  VALUE_DEPTH_MAX);
        return NULL;
    }
    int top = lua_gettop(lua);
    size_t length = MIN_OF(lua_rawlen(lua, index), reading->size_max / VALUE_COST + 1);
    lua_pushnil(lua);
    bool has_pair = lua_next(lua, index), read = true;
    json_t *table = memory_checked(has_pair && !length ? json_object() : json_array());
    for (size_t i = 0; i < length; i++) {
        reply_append(table, json_null());
    }
    size_t pairs = 0;
    for (; has_pair && (read = read_pair(reading, table, depth)); has_pair = lua_next(lua, index)) {
        lua_pop(lua, 1);
        pairs++;
    }
    lua_settop(lua, top);
    if (!read || (pairs < length && !spend(reading, (length - pairs) * VALUE_COST))) {
        json_decref(table);
        return NULL;
    }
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
    ARRAY_PUSH(&plugin->held, value);
    sandbox_leave_host();
    value_copy(lua, value);
    sandbox_enter_host();
    plugin_release_values(plugin, held_before);
    sandbox_leave_host();
}
