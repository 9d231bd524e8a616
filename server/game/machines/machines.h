/* Machines and other stations, as the rest of the game sees them. They keep in step with every
 * change to blocks and slots by themselves. */
#pragma once

#include "server/game/machines/container.h"
#include "server/sim/cause.h"

/* Takes the reference. What its parts held as stations of their own drops at `outside`. False, with
 * nothing changed, if a chunk has all the machines that it may have. */
bool machine_form(Sim *sim, Cause cause, Machine *machine, const Multiblock *multiblock,
                  BlockPos outside);

/* Switches those ports of a machine, or sides of a single block. `cell` is a part of it. */
void container_switch(Sim *sim, Cause cause, Container *container, BlockPos cell, unsigned bits);

/* In stations.c. After a change, as to an area, that may have freed those in and round a ticking
 * chunk, or any of them. */
void stations_resume(Sim *sim, ChunkPos position);
void stations_resume_all(Sim *sim);
