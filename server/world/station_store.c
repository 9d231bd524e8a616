#include "server/world/slot.h"

const Map *world_stations(const World *world, ChunkPos position) {
    return &slot_at(world, position)->stations;
}

Station *world_station(const World *world, BlockPos position) {
    return map_get(world_stations(world, chunk_containing(position)), (uint64_t)cell_of(position));
}

Station *slot_put_station(World *world, Slot *slot, const StationRow *row) {
    Station *station = NEW(Station);
    station->row = *row;
    station->serial = ++world->clock;
    map_put(&slot->stations, (uint64_t)cell_of(row->position), station);
    return station;
}

Station *world_add_station(World *world, BlockPos position) {
    Slot *slot = slot_at(world, chunk_containing(position));
    slot_change_unseen(world, slot, SAVE_NOW); /* stations are read only with a stored chunk */
    Station *station = slot_put_station(world, slot, &(StationRow){position});
    world_station_changed(world, station);
    return station;
}

void world_remove_station(World *world, Station *station) {
    BlockPos position = station->row.position;
    station_row_remove(&world->removed_rows, position);
    list_remove(&station->to_save);
    list_remove(&station->timer);
    free(map_remove(&slot_at(world, chunk_containing(position))->stations,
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

void stations_fill_batch(World *world, SaveBatch *batch) {
    row_changes_join(&batch->changes, &world->removed_rows);
    while (world_has_changed_stations(world)) {
        ListLink *link = list_take_first(&world->changed_stations);
        station_row_put(&batch->changes, &LIST_OWNER(link, Station, to_save)->row);
    }
    world->pins_in_flight = world->pins.count;
}

/* After a failure the rows go into the next batch, and the pins stay. */
void stations_settle_batch(World *world, const SaveBatch *batch) {
    size_t done = batch->committed ? world->pins_in_flight : 0;
    for (size_t i = 0; i < world->pins.count; i++) {
        if (i < done) {
            world_release(world, world->pins.items[i], NEED_SURFACE);
        } else {
            world->pins.items[i - done] = world->pins.items[i];
        }
    }
    world->pins.count -= done;
}
