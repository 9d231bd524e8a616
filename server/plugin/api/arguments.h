/* Reading the arguments of the functions of `hamlet`. A wrong type raises an error. Each take_
 * function reads from `index` on, and returns why the values will not do, or NULL. */
#pragma once

#include <math.h>

#include "server/plugin/plugin.h"

/* NULL if the text is longer than that, or not printable. */
const char *plain_text_at(lua_State *lua, int index, size_t size_max);
/* Empty for a text that can be the name of nothing. */
const char *name_at(lua_State *lua, int index);
/* NaN, which is in no range, for a text that is no number. */
lua_Number number_at(lua_State *lua, int index);

/* The block that holds a point in the world. */
const char *take_cell(lua_State *lua, int index, BlockPos *cell);
/* Likewise, in land that can be read. */
const char *take_loaded_cell(lua_State *lua, int index, BlockPos *cell);
/* A place where feet can be. */
const char *take_point(lua_State *lua, int index, Vector *point);
const char *take_account(lua_State *lua, int index, Account **account);
/* One who is online. */
const char *take_player(lua_State *lua, int index, Player **player);
