/* A volume in Lua. It is part of the plugin's memory, and never moves. */
#pragma once

#include "server/game/blocks/boxes.h"
#include "server/plugin/plugin.h"

/* Pushes one whose cells are all unset. It has at most BOX_CELLS_MAX. */
Volume *volume_push(lua_State *lua, BlockPos size);
/* Raises an error for anything else. */
Volume *volume_at(lua_State *lua, int index);
