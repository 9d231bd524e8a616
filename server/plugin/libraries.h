/* What plugins get of Lua's own libraries. */
#pragma once

#include <lua.h>

/* Opens those that are safe, in a sandbox. Where one of their functions would not notice that the
 * time is up, it is wrapped in one that does. */
void libraries_open(lua_State *lua);
