/* Stations at work: the tick, and chunks that start and stop. */
#include "server/game/machines/links.h"
#include "server/game/machines/machines.h"
#include "server/game/machines/waking.h"
#include "server/game/machines/work.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/ticking.h"

/* What the stations may do in one tick; the others wait their turn. That keeps 20,000 hoppers at
 * full speed, and spreads out those that began together. */
enum { LOOK_EFFORT = 1, MOVE_EFFORT = 6, EFFORT_PER_TICK = 8 * 2560 };

typedef ARRAY(BlockPos) Positions;

/* A copy, since waking one station may add another. */
static Positions positions_in(const Sim *sim, ChunkPos position) {
    Positions positions = {0};
    size_t cursor = 0;
    for (const Station *station;
         (station = map_next(world_stations(sim->world, position), &cursor));) {
        ARRAY_PUSH(&positions, station->row.position);
    }
    return positions;
}

static void report_if_inert(const Sim *sim, const Container *container) {
    if (!container->kind && !container->station->reported) {
        container->station->reported = true;
        log_line(LOG_WARNING,
                 "the %s at %d %d %d is inert, since its definition is gone or different; it keeps "
                 "what it holds",
                 container_name(sim, container), container->position.x, container->position.y,
                 container->position.z);
    }
}

/* Whether it could pass items into that chunk, or is in it. */
static bool may_reach(const Sim *sim, BlockPos block, ChunkPos chunk) {
    ChunkRect beside = {chunk_containing(block_minus(block, (BlockPos){1, 0, 1})),
                        chunk_containing(block_plus(block, (BlockPos){1, 0, 1}))};
    return chunk_rect_holds(beside, chunk) || sim_machine_at(sim, block);
}

static void wake_those_reaching(Sim *sim, ChunkPos position, ChunkPos reached) {
    Positions positions = positions_in(sim, position);
    ARRAY_EACH (i, &positions) {
        Container container;
        if (may_reach(sim, positions.items[i], reached) &&
            container_at(sim, positions.items[i], &container) && container.station) {
            report_if_inert(sim, &container);
            station_wake(sim, &container);
            stations_wake_neighbours(sim, &container);
        }
    }
    ARRAY_FREE(&positions);
}

static void wake_all_in(Sim *sim, ChunkPos position) {
    wake_those_reaching(sim, position, position);
}

/* Those next door may have been waiting to pass items into this chunk. */
void stations_resume(Sim *sim, ChunkPos position) {
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        if (chunk_is_ticking(sim, chunk_neighbour(position, i))) {
            wake_those_reaching(sim, chunk_neighbour(position, i), position);
        }
    }
}

void stations_resume_all(Sim *sim) {
    ticking_visit(sim, wake_all_in);
}

static void pause_all_in(Sim *sim, ChunkPos position) {
    size_t cursor = 0;
    for (Station *station; (station = map_next(world_stations(sim->world, position), &cursor));) {
        Container container;
        list_remove(&station->timer);
        if (container_at(sim, station->row.position, &container) && container.kind &&
            container.station == station) {
            work_pause(sim, &container);
        }
    }
}

/* Returns its effort. */
static int act(Sim *sim, Station *station) {
    Container container;
    /* While saving fails, what it changed could not be kept, and would pile up. */
    if (commit_failure(sim) || ticking_is_paused(sim)) {
        station_schedule(sim, station, sim->tick + TICKS_PER_SECOND);
        return LOOK_EFFORT;
    }
    if (!container_at(sim, station->row.position, &container) || !container.kind) {
        return LOOK_EFFORT;
    }
    if (container.kind->works && work_advance(sim, &container)) {
        stations_wake_neighbours(sim, &container);
    }
    if (station->row.finish_tick) {
        station_schedule(sim, station, (uint64_t)station->row.finish_tick);
    }
    if (sim->tick < station->next_move_tick) {
        station_schedule(sim, station, station->next_move_tick);
    } else if (conveying_move(sim, &container) && container.station) {
        station->next_move_tick = sim->tick + MOVE_TICKS;
        return MOVE_EFFORT;
    }
    return LOOK_EFFORT;
}

static void tick(Sim *sim) {
    List *due = stations_due(sim);
    for (int effort = 0; due->first && effort < EFFORT_PER_TICK;) {
        effort += act(sim, LIST_OWNER(list_take_first(due), Station, timer));
    }
}

const Feature stations_feature = {
    .tick = tick, .chunk_started = stations_resume, .chunk_stopping = pause_all_in};
