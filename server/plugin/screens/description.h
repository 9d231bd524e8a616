/* Reading a table that describes something to show. From description_begin to description_end is
 * the host's work: tables are read raw, so no Lua code runs and nothing is raised.
 *
 * What a player could have typed, such as too long a text, is a refusal, which quotes no value.
 * Anything else is the mod's mistake, and becomes an error. Each names its place in the table. */
#pragma once

#include "server/plugin/plugin.h"

enum { DESCRIPTION_STACK = 128 }; /* enough for the deepest table that is read */

typedef struct {
    lua_State *lua;
    bool has_failed, is_mistake;
    Error error;
} Description;

/* A table's values, on the stack. */
typedef struct {
    Description *description;
    const char *keys; /* separated by ", " */
    int first;
} Keys;

Description description_begin(lua_State *lua);
/* Raises the error of a mistake. Otherwise pushes nil and the reason of a refusal, or true, and
 * returns how many that is. */
int description_end(Description *description);

/* These three return false. The last puts a key, with its index unless that is 0, before the cause.
 */
bool description_mistake(Description *description, const char *format, ...) PRINTF_LIKE(2);
bool description_refuse(Description *description, const char *format, ...) PRINTF_LIKE(2);
bool description_failed_at(Description *description, const char *key, int index);

/* Refuses with the fault of another argument, unless that is NULL. */
bool description_accepts(Description *description, const char *fault);
/* Ask before each table is gone through, as one may be in a description any number of times. */
bool description_has_time(Description *description);

/* Pushes the values of the table at that index. Any other key is a mistake. */
bool keys_push(Description *description, int index, const char *names, Keys *keys);
void keys_pop(Keys keys);
/* The value's index in the stack. It is nil for a key that is not among them. */
int key_index(Keys keys, const char *key);
bool key_is_given(Keys keys, const char *key);

/* Each leaves the value as it is where the key is nil. */
bool key_bool(Keys keys, const char *key, bool *value);
bool key_number(Keys keys, const char *key, double min, double max, double *value);
bool key_integer(Keys keys, const char *key, int32_t min, int32_t max, int32_t *value);
bool key_choice(Keys keys, const char *key, const char *choices, int *index);

/* Reads the value at `index` of a list, whose place there is `number`, from 1. */
typedef bool ReadElement(Description *description, int index, int number, void *context);
/* `key` may be nil. */
bool key_each(Keys keys, const char *key, int most, ReadElement *read, void *context);

/* Whether the table at that index has the keys 1 to n, and no other. */
bool is_list(lua_State *lua, int index);
