/* Items moving by themselves, one at a time: from hoppers and conveyors toward their facing, into a
 * hopper from what is above it, and out of a machine's output ports. */
#pragma once

#include "server/game/machines/container.h"

enum { MOVE_TICKS = 8 };

/* Returns whether anything moved. */
bool conveying_move(Sim *sim, const Container *container);
