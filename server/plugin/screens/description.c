#include "server/plugin/screens/description.h"

#include <math.h>

Description description_begin(lua_State *lua) {
    luaL_checkstack(lua, DESCRIPTION_STACK, NULL);
    sandbox_enter_host();
    return (Description){lua};
}

int description_end(Description *description) {
    sandbox_leave_host();
    if (description->is_mistake) {
        return luaL_error(description->lua, "%s", description->error.message);
    }
    return description->has_failed ? refuse(description->lua, description->error.message)
                                   : succeed(description->lua);
}

bool description_mistake(Description *description, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&description->error, format, arguments);
    va_end(arguments);
    description->has_failed = description->is_mistake = true;
    return false;
}

bool description_refuse(Description *description, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&description->error, format, arguments);
    va_end(arguments);
    description->has_failed = true;
    return false;
}

bool description_failed_at(Description *description, const char *key, int index) {
    Error *error = &description->error;
    return index ? FAIL(error, "%s[%d]: %s", key, index, error->message)
                 : FAIL(error, "%s: %s", key, error->message);
}

bool description_accepts(Description *description, const char *fault) {
    return !fault || description_refuse(description, "%s", fault);
}

/* Its place in a list with ", " between the words, or else how many there are. */
static int place_among(const char *words, const char *word, bool *is_found) {
    int place = 0;
    for (; *words; place++) {
        size_t size = strcspn(words, ",");
        if (strncmp(words, word, size) == 0 && !word[size]) {
            break;
        }
        words += size + strspn(words + size, ", ");
    }
    *is_found = *words != '\0';
    return place;
}

bool description_has_time(Description *description) {
    return !sandbox_time_is_up() || description_mistake(description, "it ran out of time");
}

static bool has_type(Description *description, int index, int type, const char *wanted) {
    if (!description_has_time(description)) {
        return false;
    }
    return lua_type(description->lua, index) == type ||
           description_mistake(description, "expected %s, got %s", wanted,
                               luaL_typename(description->lua, index));
}

bool keys_push(Description *description, int index, const char *names, Keys *keys) {
    lua_State *lua = description->lua;
    bool is_known;
    *keys = (Keys){description, names, lua_gettop(lua) + 1};
    if (!has_type(description, index, LUA_TTABLE, "a table")) {
        return false;
    }
    lua_settop(lua, keys->first + place_among(names, "", &is_known));
    for (lua_pushnil(lua); lua_next(lua, index);) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            return description_mistake(description, "a value has no key; the keys are %s", names);
        }
        int place = place_among(names, lua_tostring(lua, -2), &is_known);
        if (!is_known) {
            return description_mistake(description, "unknown key \"%.40s\"; the keys are %s",
                                       lua_tostring(lua, -2), names);
        }
        lua_replace(lua, keys->first + place);
    }
    return true;
}

void keys_pop(Keys keys) {
    lua_settop(keys.description->lua, keys.first - 1);
}

int key_index(Keys keys, const char *key) {
    return keys.first + place_among(keys.keys, key, &(bool){false});
}

bool key_is_given(Keys keys, const char *key) {
    return !lua_isnil(keys.description->lua, key_index(keys, key));
}

static bool key_has_type(Keys keys, const char *key, int type, const char *wanted) {
    return has_type(keys.description, key_index(keys, key), type, wanted) ||
           description_failed_at(keys.description, key, 0);
}

bool key_bool(Keys keys, const char *key, bool *value) {
    if (!key_is_given(keys, key)) {
        return true;
    }
    *value = lua_toboolean(keys.description->lua, key_index(keys, key));
    return key_has_type(keys, key, LUA_TBOOLEAN, "true or false");
}

bool key_number(Keys keys, const char *key, double min, double max, double *value) {
    lua_State *lua = keys.description->lua;
    int index = key_index(keys, key), is_number;
    if (lua_isnil(lua, index)) {
        return true;
    }
    if (!lua_isstring(lua, index)) {
        return key_has_type(keys, key, LUA_TNUMBER, "a number");
    }
    *value = lua_tonumberx(lua, index, &is_number);
    return (is_number && *value >= min && *value <= max) ||
           description_refuse(keys.description, "%s: it must be a number from %.14g to %.14g", key,
                              min, max);
}

bool key_integer(Keys keys, const char *key, int32_t min, int32_t max, int32_t *value) {
    double number = *value;
    if (!key_number(keys, key, min, max, &number)) {
        return false;
    }
    *value = (int32_t)number;
    return number == floor(number) ||
           description_refuse(keys.description, "%s: it must be a whole number", key);
}

bool key_choice(Keys keys, const char *key, const char *choices, int *index) {
    if (!key_is_given(keys, key)) {
        return true;
    }
    if (!key_has_type(keys, key, LUA_TSTRING, "a string")) {
        return false;
    }
    bool is_known;
    const char *word = lua_tostring(keys.description->lua, key_index(keys, key));
    *index = place_among(choices, word, &is_known);
    return is_known ||
           description_mistake(keys.description, "%s: \"%.40s\" is none of %s", key, word, choices);
}

bool is_list(lua_State *lua, int index) {
    lua_Unsigned length = lua_rawlen(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (!lua_isinteger(lua, -2) || (lua_Unsigned)lua_tointeger(lua, -2) - 1 >= length) {
            lua_pop(lua, 2);
            return false;
        }
    }
    return true;
}

bool key_each(Keys keys, const char *key, int most, ReadElement *read, void *context) {
    Description *description = keys.description;
    lua_State *lua = description->lua;
    int list = key_index(keys, key), top = lua_gettop(lua);
    if (lua_isnil(lua, list)) {
        return true;
    }
    if (!key_has_type(keys, key, LUA_TTABLE, "a list")) {
        return false;
    }
    if (lua_rawlen(lua, list) > (lua_Unsigned)most || !is_list(lua, list)) {
        return description_mistake(description, "%s: it must be a list of at most %d, without gaps",
                                   key, most);
    }
    for (int number = 1; number <= (int)lua_rawlen(lua, list); number++) {
        lua_rawgeti(lua, list, number);
        if (!read(description, top + 1, number, context)) {
            return description_failed_at(description, key, number);
        }
        lua_settop(lua, top);
    }
    return true;
}
