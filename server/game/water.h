/* Water that flows and drains. Only a change starts a flow, so generated water stays at rest.
 *
 * A source has strength 8. Water keeps its strength while it falls and loses 1 with each step
 * sideways, so it gets at most 7 blocks from a source. It spreads only from where it cannot fall.
 * A cell between two sources, over ground or a source, becomes a source. */
#pragma once

#include "server/game/game.h"

enum {
    WATER_STEP_TICKS = 5,
    WATER_CELLS_PER_TICK = 2048, /* the rest wait, chunk by chunk in turn */
};

void water_init(Game *game);
void water_free(Game *game);

/* Called after each change to a block: it marks the cells whose water may change with it. */
void water_disturb(Game *game, BlockPos block, Urgency urgency);
/* Takes up what was pending when the chunk last ticked. */
void water_resume(Game *game, TickingChunk *chunk);
void water_tick(Game *game);
