/* A generated village in a rig, all of which ticks. */
#pragma once

#include "server/game/creatures/creatures.h"
#include "server/game/villagers/residents.h"
#include "tests/unit/play/rig.h"

typedef struct {
    Rig *rig;
    Residents residents;
    ChunkRect chunks;
} Town;

/* Without residents if the region has no village. It holds nothing yet. */
Town town_of(Rig *rig, GridPos region);
/* Makes it tick, which stores nothing, and waits for its people. */
void town_hold(const Town *town);
void town_release(const Town *town);
/* As the command `tick` does. */
void town_run(const Town *town, int ticks);

bool is_at_work(const Creature *creature, const Resident *resident);
bool is_at_well(const Creature *creature, const Resident *resident);
bool is_in_bed(const Creature *creature, BlockPos bed);
