#include "server/world/chunk_entry.h"

const Map *world_stations(const World *world, ChunkPos position) {
    return &entry_at(world, position)->stations;
}

Station *world_station(const World *world, BlockPos position) {
    return map_get(world_stations(world, chunk_containing(position)), (uint64_t)cell_of(position));
}

Station *entry_put_station(World *world, ChunkEntry *entry, const StationRow *row) {
    Station *station = NEW(Station);
    station->row = *row;
    station->serial = ++world->clock;
    map_put(&entry->stations, (uint64_t)cell_of(row->position), station);
    return station;
}

Station *world_add_station(World *world, BlockPos position) {
    ChunkEntry *entry = entry_at(world, chunk_containing(position));
    entry_change_unseen(world, entry, SAVE_NOW); /* stations are read only with a stored chunk */
    Station *station = entry_put_station(world, entry, &(StationRow){position});
    world_station_changed(world, station);
    return station;
}

void world_remove_station(World *world, Station *station) {
    BlockPos position = station->row.position;
    world_set_block_working(world, position, false);
    station_row_remove(&world->removed_rows, position);
    list_remove(&station->to_save);
    list_remove(&station->timer);
    free(map_remove(&entry_at(world, chunk_containing(position))->stations,
                    (uint64_t)cell_of(position)));
}

void world_station_changed(World *world, Station *station) {
    station->revision++;
    if (station->to_save.list) {
        return;
    }
    list_append(&world->changed_stations, &station->to_save);
    ChunkPos position = chunk_containing(station->row.position);
    world_hold(world, position, NEED_SURFACE, PRIORITY_LAST);
    ARRAY_PUSH(&world->pins, position);
}

bool world_has_changed_stations(const World *world) {
    return world->changed_stations.first != NULL;
}
