/* Other players' positions: the nearest 32 every tick, and the next 200 in turn once a second. */
#pragma once

#include "server/game/game.h"

enum { NEAREST_MAX = 32, FURTHER_MAX = 200 };

/* Players' ids, nearest first. A zeroed one is empty. */
typedef struct {
    uint32_t ids[NEAREST_MAX + FURTHER_MAX];
    size_t count;
} Nearby;

/* It looks at every player, so call it for a few in each tick. */
void nearby_refresh(Nearby *nearby, const Game *game, const Player *player, int radius_chunks);
void nearby_send(const Nearby *nearby, const Game *game, const Player *player, Buffer *scratch);
