/* Whose a container is, and whose doing it is when items pass from one to another. It gives no
 * protection: it is for the history, and for claims. */
#pragma once

#include "server/game/machines/container.h"
#include "server/sim/cause.h"

/* Who placed the container that has this cell, or formed the machine; 0 if nobody did. */
uint32_t container_owner(const Sim *sim, BlockPos cell);
/* After a hand has placed or formed it; or, for `container_aimed`, turned it or switched a port. */
void container_own(Sim *sim, Container *container, uint32_t player);
void container_aimed(Sim *sim, Container *container, uint32_t player);
/* A pull is the doing of whoever aimed the hopper. A push is that of whoever made the two meet. */
Cause conveying_cause(const Station *from, const Station *to, bool is_pulled);
