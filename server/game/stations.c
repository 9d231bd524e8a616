#include "server/game/stations.h"

#include "server/game/ground.h"
#include "server/game/ticking.h"
#include "server/game/transport.h"
#include "server/game/work.h"
#include "server/report/log.h"

static void schedule(Game *game, Station *station, uint64_t tick) {
    if (!station->timer.list || tick < station->due_tick) {
        station->due_tick = tick;
        list_append(&game->timers[tick % TIMER_LISTS], &station->timer);
    }
}

static void wake(Game *game, Holder *holder) {
    bool acts = holder->kind && (holder->kind->works || holder->kind->mover);
    if (!acts || !ticking_chunk(game, chunk_containing(holder->position))) {
        return;
    }
    if (!holder->station && transport_would_pull(game, holder)) {
        holder_open(game, holder);
    }
    if (holder->station) {
        schedule(game, holder->station, game->tick + 1);
    }
}

static void wake_at(Game *game, BlockPos block) {
    Holder holder;
    if (holder_at(game, block, &holder)) {
        wake(game, &holder);
    }
}

void stations_wake_around(Game *game, BlockPos block) {
    wake_at(game, block);
    for (Face face = 0; face < FACE_COUNT; face++) {
        wake_at(game, block_plus(block, face_steps[face]));
    }
}

static void wake_neighbours(Game *game, const Holder *holder) {
    for (Face face = 0; face < FACE_COUNT && !holder->machine; face++) {
        wake_at(game, block_plus(holder->position, face_steps[face]));
    }
    for (size_t i = 0; i < holder_port_count(holder); i++) {
        PlacedPort port = holder_port(holder, i);
        wake_at(game, block_plus(port.cell, face_steps[port.face]));
    }
}

void stations_changed(Game *game, const Holder *holder) {
    Holder own = *holder;
    world_station_changed(game->world, own.station);
    wake(game, &own);
    wake_neighbours(game, holder);
}

void stations_spill(Game *game, Station *station, BlockPos block) {
    for (int slot = 0; slot < station->row.slot_count; slot++) {
        if (station->row.slots[slot].count) {
            ground_drop(game, block, station->row.slots[slot]);
        }
    }
    world_remove_station(game->world, station);
}

typedef ARRAY(BlockPos) Positions;

/* A copy, since waking one station may add another. */
static Positions positions_in(const Game *game, ChunkPos position) {
    Positions positions = {0};
    size_t cursor = 0;
    for (const Station *station;
         (station = map_next(world_stations(game->world, position), &cursor));) {
        ARRAY_PUSH(&positions, station->row.position);
    }
    return positions;
}

static void report_if_inert(const Game *game, const Holder *holder) {
    if (!holder->kind && !holder->station->reported) {
        holder->station->reported = true;
        log_line(LOG_WARNING,
                 "the %s at %d %d %d is inert, since its definition is gone or different; it keeps "
                 "what it holds",
                 holder_name(game, holder), holder->position.x, holder->position.y,
                 holder->position.z);
    }
}

static void wake_all_in(Game *game, ChunkPos position) {
    Positions positions = positions_in(game, position);
    ARRAY_EACH (i, &positions) {
        Holder holder;
        if (holder_at(game, positions.items[i], &holder) && holder.station) {
            report_if_inert(game, &holder);
            wake(game, &holder);
            wake_neighbours(game, &holder);
        }
    }
    ARRAY_FREE(&positions);
}

/* Those next door may have been waiting to pass items into this chunk. */
void stations_resume(Game *game, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (ticking_chunk(game, chunk_neighbour(position, i))) {
            wake_all_in(game, chunk_neighbour(position, i));
        }
    }
}

void stations_resume_all(Game *game) {
    size_t cursor = 0;
    for (const TickingChunk *chunk; (chunk = map_next(&game->ticking, &cursor));) {
        if (ticking_chunk(game, chunk->position)) {
            wake_all_in(game, chunk->position);
        }
    }
}

void stations_pause(Game *game, ChunkPos position) {
    size_t cursor = 0;
    for (Station *station; (station = map_next(world_stations(game->world, position), &cursor));) {
        Holder holder;
        list_remove(&station->timer);
        if (holder_at(game, station->row.position, &holder) && holder.kind &&
            holder.station == station) {
            work_pause(game, &holder);
        }
    }
}

static void act(Game *game, Station *station) {
    Holder holder;
    if (game->saving.failing) { /* what it changed could not be kept, and would pile up */
        schedule(game, station, game->tick + TICKS_PER_SECOND);
        return;
    }
    if (!holder_at(game, station->row.position, &holder) || !holder.kind) {
        return;
    }
    if (holder.kind->works && work_advance(game, &holder)) {
        wake_neighbours(game, &holder);
    }
    if (station->row.finish_tick) {
        schedule(game, station, (uint64_t)station->row.finish_tick);
    }
    if (game->tick < station->next_move_tick) {
        schedule(game, station, station->next_move_tick);
    } else if (transport_move(game, &holder)) {
        station->next_move_tick = game->tick + MOVE_TICKS;
    }
}

void stations_tick(Game *game) {
    List *timers = &game->timers[game->tick % TIMER_LISTS], due = {0};
    for (ListLink *link = timers->first, *next; link; link = next) {
        next = link->next;
        if (LIST_OWNER(link, Station, timer)->due_tick <= game->tick) {
            list_append(&due, link);
        }
    }
    while (due.first) {
        act(game, LIST_OWNER(list_take_first(&due), Station, timer));
    }
}
