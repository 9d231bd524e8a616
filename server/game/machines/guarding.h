/* Every way in which a player reaches what a container holds asks the plugins here, so that one
 * handler guards against them all. */
#pragma once

#include "server/game/machines/container.h"

/* True too if the cell is no container's. `through` is NULL for a window; `player` is 0 for a
 * neighbour that is nobody's. Any container must be looked up again afterwards. */
bool container_ask(Sim *sim, BlockPos cell, uint32_t player, const char *through, Verdict *refusal);
