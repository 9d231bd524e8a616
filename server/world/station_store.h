/* The stations of loaded chunks. Every commit takes all that have changed, so both ends of an
 * item's move are always saved together. */
#pragma once

#include "server/world/world.h"
#include "storage/tables/station_rows.h"

typedef struct {
    StationRow row;
    uint64_t serial;   /* tells it from an earlier station at the same place */
    uint64_t revision; /* grows with each change */
    ListLink to_save;

    /* The game's own. Only a station in a ticking chunk is in a timer list. */
    ListLink timer;
    uint64_t due_tick, next_move_tick;
    bool reported;
} Station;

/* The chunk is loaded. */
Station *world_station(const World *world, BlockPos position);
/* Of Station, by cell. */
const Map *world_stations(const World *world, ChunkPos position);

/* Empty. There is none there yet. */
Station *world_add_station(World *world, BlockPos position);
/* Frees it. Its block or its machine changes in the same tick. */
void world_remove_station(World *world, Station *station);
void world_station_changed(World *world, Station *station);
bool world_has_changed_stations(const World *world);
