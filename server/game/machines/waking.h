/* When stations act. One is looked at only when something near it has changed or its timer is due,
 * so an idle one costs nothing. */
#pragma once

#include "server/game/machines/container.h"

/* Call after changing its slots or ports: it is saved, and it and its neighbours look again. */
void station_changed(Sim *sim, const Container *container);
/* It looks again in the next tick, if it can act at all. */
void station_wake(Sim *sim, Container *container);
void stations_wake_neighbours(Sim *sim, const Container *container);
/* Call after a block that may be a station has appeared or turned. */
void stations_wake_around(Sim *sim, BlockPos block);
/* The earliest tick counts. */
void station_schedule(Sim *sim, Station *station, uint64_t tick);
/* Once in each tick: those whose tick has come, linked by `timer`. Those that the caller leaves in
 * the list come first the next time. */
List *stations_due(Sim *sim);
/* How many have a timer. */
size_t stations_scheduled(const Sim *sim);
