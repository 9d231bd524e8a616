/* When stations act. One is looked at only when something near it has changed or its timer is due,
 * so an idle one costs nothing. */
#pragma once

#include "server/game/holder.h"

/* Call after changing its slots or ports: it is saved, and it and its neighbours look again. */
void stations_changed(Game *game, const Holder *holder);
/* Call after a block that may be a station has appeared or turned. */
void stations_wake_around(Game *game, BlockPos block);
/* Drops what it holds at `block`, and removes it. */
void stations_spill(Game *game, Station *station, BlockPos block);

/* For a chunk that starts to tick, and one that is about to stop. */
void stations_resume(Game *game, ChunkPos position);
void stations_pause(Game *game, ChunkPos position);
/* After a change that may have freed any of them. */
void stations_resume_all(Game *game);

void stations_tick(Game *game);
