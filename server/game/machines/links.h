/* Where items may pass by themselves from one container to the next. Both must be ticking. */
#pragma once

#include "server/game/machines/container.h"

/* The container beyond that face of the cell, if items may pass into it there, or with `out` out of
 * it. */
bool container_through(const Sim *sim, BlockPos cell, Face face, bool out, Container *other);
/* A working station gives only its results. */
int container_first_giving_slot(const Container *container);
bool container_can_give(const Container *container);
/* Whether it is a hopper with something above it to take. */
bool hopper_source(const Sim *sim, const Container *hopper, Container *source);

/* In conveying.c. Items moving by themselves, one at a time: from hoppers and conveyors toward
 * their facing, into a hopper from what is above it, and out of a machine's output ports. */

enum { MOVE_TICKS = 8 };

/* Returns whether anything moved. If a plugin takes the container away, its station is NULL. */
bool conveying_move(Sim *sim, Container *container);
