/* JSON for Lua. */
#pragma once

#include "server/plugin/plugin.h"

/* The host's work. NULL, with the cause, for what is no plain data. The caller frees the text. */
char *json_text_at(lua_State *lua, int index, Error *error);
