/* Plain data between Lua and the server, as JSON. A table is a list, with the keys 1 to n, or has
 * texts for keys. A list's gaps become nulls. An empty one becomes an empty list. */
#pragma once

#include "server/plugin/plugin.h"

enum { VALUE_DEPTH_MAX = 16, VALUE_COST = 8 };

/* Each value costs VALUE_COST, and a text or a key its bytes besides. */
size_t value_size(const json_t *value);

/* Call between sandbox_enter_host and sandbox_leave_host: it runs no Lua code, and raises no error.
 * Gives null for nil. NULL, with a cause that quotes no value, for what is no plain data or is
 * larger than `size_max`. The caller owns the result. */
json_t *value_from_lua(lua_State *lua, int index, size_t size_max, Error *error);

/* Pushes a copy; nil for null or NULL. It takes the reference, and drops it even if Lua runs out
 * of memory. Nothing else may change the value meanwhile. Call outside the host's work. */
void value_push(lua_State *lua, json_t *value);
/* The same for the end of the host's work, which it leaves: that may jump out too. */
void value_hand_over(lua_State *lua, json_t *value);
/* Pushes a copy in a Lua state that is no plugin's. The caller keeps the reference. */
void value_copy(lua_State *lua, json_t *value);

/* For arguments and results. The first adds the stack from that index on to the list, as
 * value_from_lua would. The second pushes each of a list that outlasts it, and returns how many. */
bool values_from_lua(lua_State *lua, int first, json_t *list, size_t size_max, Error *error);
int values_push(lua_State *lua, const json_t *list);
