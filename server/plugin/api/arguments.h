/* Reading the arguments of the functions of `hamlet`. A wrong type raises an error. Each take_
 * function reads from `index` on, and returns why the values will not do, or NULL. */
#pragma once

#include <math.h>

#include "server/plugin/plugin.h"

#define LAND_IS_DAMAGED "the land there is damaged"

/* NULL if the text is longer than that, or not printable. */
const char *plain_text_at(lua_State *lua, int index, size_t size_max);
/* Empty for a text that can be the name of nothing. */
const char *name_at(lua_State *lua, int index);
/* NaN, which is in no range, for a text that is no number. */
lua_Number number_at(lua_State *lua, int index);

/* The block that holds a point in the world. */
const char *take_cell(lua_State *lua, int index, BlockPos *cell);
/* Likewise from x and z, at the bottom of the world. */
const char *take_column(lua_State *lua, int index, BlockPos *cell);
/* A block in land that can be read. */
const char *take_loaded_cell(lua_State *lua, int index, BlockPos *cell);
/* Why the chunk cannot be read, or NULL. */
const char *check_loaded(const Sim *sim, ChunkPos chunk);
/* A refusal of the rules, in the same words. */
const char *reason_of(const Verdict *refusal);
/* A place where feet can be. */
const char *take_point(lua_State *lua, int index, Vector *point);
const char *take_account(lua_State *lua, int index, Account **account);
/* One who is online. */
const char *take_player(lua_State *lua, int index, Player **player);
/* One whose client can show forms and the HUD, and whom this call may show something. */
const char *take_viewer(lua_State *lua, int index, Player **player);
