/* How dark a cell is. The server keeps no light, so it is worked out when it is asked for. The
 * cell's area is loaded. */
#pragma once

#include "server/sim/sim.h"

bool is_night(const Sim *sim);
/* Whether nothing above it stops light. */
bool cell_is_under_sky(const Sim *sim, BlockPos cell);
/* Whether no block's light reaches it, and by day none of the sky's. */
bool cell_is_dark(const Sim *sim, BlockPos cell);
