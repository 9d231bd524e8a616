/* Other players' positions: the nearest 32 every tick, and the next 200 in turn once a second.
 * Nobody's is sent to a viewer who is out of range in that tick. */
#pragma once

#include "server/game/game.h"

/* A few more than are promised, since the ranking is some ticks old and its edge keeps changing. */
enum { NEAREST_MAX = 32, FURTHER_MAX = 200 + 8 };

typedef struct {
    uint32_t id;
    ChunkPos anchor;
    uint8_t record[ENTITY_BYTES];
    Vector feet;
} Figure;

/* Everyone who can be seen in this tick, close together in memory and encoded once for all
 * viewers. A zeroed one is empty. */
typedef struct {
    ARRAY(Figure) all;
    Map by_id;
    Buffer scratch;
} Figures;

/* A zeroed one is empty. */
typedef struct {
    size_t count;
    uint32_t ticks, last_further;            /* sent so far; and the id whose turn it was last */
    uint32_t ids[NEAREST_MAX + FURTHER_MAX]; /* the nearest by distance, then the others by id */
} Nearby;

void figures_gather(Figures *figures, const Game *game);
void figures_free(Figures *figures);

/* Ranks those in range. It looks at every figure, so call it for a few in each tick. */
void nearby_refresh(Nearby *nearby, const Figures *figures, const Player *player, ChunkRect range);
/* Sends those of the last ranking who are still in range. */
void nearby_send(Nearby *nearby, const Figures *figures, ChunkRect range, uint64_t tick,
                 Outbox *outbox);
