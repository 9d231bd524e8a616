/* Items moving by themselves, one at a time: from hoppers and conveyors toward their facing, into a
 * hopper from what is above it, and out of a machine's output ports. Both ends must be ticking. */
#pragma once

#include "server/game/holder.h"

enum { MOVE_TICKS = 8 };

/* Returns whether anything moved. */
bool transport_move(Game *game, const Holder *holder);
/* Whether it is a hopper with something above it to take. */
bool transport_would_pull(const Game *game, const Holder *holder);
