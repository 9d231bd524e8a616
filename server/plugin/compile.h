/* Turns a plugin's text into a function. */
#pragma once

#include <lua.h>

#include "server/content/sources.h"

/* Pushes the function, or the error, which begins with "NAME.lua". */
bool compile(lua_State *lua, const char *name, Bytes text);
/* Finds errors of syntax, and runs nothing. For any thread. */
bool compile_check(const Source *source, Error *error);
