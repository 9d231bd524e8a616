/* Turns a plugin's text into a function. */
#pragma once

#include <lua.h>

#include "server/content/files/sources.h"

/* Pushes the function, or the error, which begins with the file's name. */
bool compile(lua_State *lua, const Source *source);
/* Finds errors of syntax, and runs nothing. For any thread. */
bool compile_check(const Source *source, Error *error);
