#include "server/sim/sim.h"

#include "server/report/log.h"

static void report_missing(const Content *content) {
    ARRAY_EACH (id, &content->blocks) {
        if (content->blocks.items[id].missing && !content->blocks.items[id].successor) {
            log_line(LOG_WARNING, "the block %s is no longer defined; the world keeps it",
                     content->blocks.items[id].text);
        }
    }
    ARRAY_EACH (id, &content->items) {
        if (content->items.items[id].missing && !content->items.items[id].successor) {
            log_line(LOG_WARNING, "the item %s is no longer defined; the world keeps it",
                     content->items.items[id].name);
        }
    }
}

static bool start_features(Sim *sim, Database *database, Error *error) {
    database_begin(database);
    sim->tick = sim->real_tick = (uint64_t)state_read_clock(database).age;
    sim->random = mix_bits(sim->tick);
    for (const Feature *const *at = sim->game->features; *at && !database->failed; at++) {
        if ((*at)->start) {
            (*at)->start(sim, database);
        }
    }
    return database_end(database, error);
}

Sim *sim_create(const Game *game, const Setup *setup, const Settings *settings, Wake wake,
                Error *error) {
    WorldLimits limits = {(size_t)settings->chunk_cache_mib << 20,
                          (size_t)settings->send_cache_mib << 20};
    World *world = world_create(setup, limits, wake, error);
    if (!world) {
        return NULL;
    }
    size_t count = 0;
    while (game->features[count]) {
        count++;
    }
    Sim *sim = NEW(Sim);
    *sim = (Sim){game,
                 memory_zeroed(count, sizeof(void *)),
                 setup,
                 settings,
                 &setup->content,
                 world,
                 world_space(world)};
    for (size_t i = 0; i < count; i++) {
        sim->states[i] = memory_zeroed(1, MAX_OF(game->features[i]->state_size, 1));
    }
    if (!start_features(sim, setup->database, error)) {
        sim_destroy(sim);
        return NULL;
    }
    report_missing(sim->content);
    return sim;
}

void sim_tick(Sim *sim) {
    sim->tick++;
    sim->real_tick++;
    for (const Feature *const *at = sim->game->features; *at; at++) {
        if ((*at)->real_tick) {
            (*at)->real_tick(sim);
        }
        if ((*at)->tick) {
            (*at)->tick(sim);
        }
    }
    if (sim->real_tick % READ_RETRY_TICKS == 0) {
        world_retry(sim->world);
    }
}

void sim_hurry(Sim *sim) {
    sim->tick++;
    SIM_CALL_HOOK(sim, tick, sim);
}

bool sim_may_hurry(const Sim *sim) {
    for (const Feature *const *at = sim->game->features; *at; at++) {
        if ((*at)->is_behind && (*at)->is_behind(sim)) {
            return false;
        }
    }
    return true;
}

void sim_stop(Sim *sim) {
    SIM_CALL_HOOK(sim, stop, sim);
}

void sim_destroy(Sim *sim) {
    world_destroy(sim->world);
    for (size_t i = 0; sim->game->features[i]; i++) {
        if (sim->game->features[i]->free) {
            sim->game->features[i]->free(sim->states[i]);
        }
        free(sim->states[i]);
    }
    free(sim->states);
    free(sim);
}

BlockId sim_block(const Sim *sim, BlockPos cell) {
    return chunk_get(world_chunk(sim->world, chunk_containing(cell)), cell_of(cell));
}

Machine *sim_machine_at(const Sim *sim, BlockPos cell) {
    return chunk_machine_at(world_chunk(sim->world, chunk_containing(cell)), cell);
}

bool sim_is_set_aside(const Sim *sim, BlockPos cell) {
    const Machine *machine = world_damage(sim->world)->count ? sim_machine_at(sim, cell) : NULL;
    for (int i = 0; i < NEIGHBOURHOOD && machine; i++) {
        ChunkPos position = chunk_neighbour(chunk_containing(cell), i);
        if (machine_touches(machine, position) && world_is_set_aside(sim->world, position)) {
            return true;
        }
    }
    return world_is_set_aside(sim->world, chunk_containing(cell));
}
