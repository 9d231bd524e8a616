/* Blocks and items as arguments. Each take_ function returns why the value will not do, or NULL. */
#pragma once

#include "server/plugin/api/arguments.h"

#define NO_SUCH_BLOCK "there is no such block"
#define NO_SUCH_ITEM "there is no such item"

/* One that is defined today. */
const char *take_block(lua_State *lua, int index, BlockId *block);
/* A block, whose other states may be anything; a "#tag"; or a list of those. It pushes the marks,
 * which are by block id. */
const char *take_block_marks(lua_State *lua, int index, const bool **marks);
