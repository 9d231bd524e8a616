#include "server/game/villagers/settlements.h"

#include "server/sim/ticking.h"

enum { REVIEW_TICKS = 10 * TICKS_PER_SECOND };

/* A region, while any chunk ticks that its village may reach. */
typedef struct {
    GridPos region;
    int chunks;
    bool is_known;
    Residents residents;
    ListLink link; /* among the unknown, or else among the peopled if it is */
    uint64_t review_tick;
} Settlement;

typedef struct {
    Job job;
    GridPos region;
    Residents residents;
    bool is_running, is_done;
} CensusJob;

typedef struct {
    Map by_region;
    List unknown, peopled;
    CensusJob census; /* one at a time */
} Settlements;

extern const Feature settlements_feature;

static Settlements *settlements_of(const Sim *sim) {
    return sim_state(sim, &settlements_feature);
}

static Settlement *settlement_at(const Sim *sim, GridPos region) {
    return map_get(&settlements_of(sim)->by_region, grid_key(region));
}

/* Loops over the regions whose village may reach into the chunk. */
#define EACH_REGION_NEAR(sim, region, chunk)                                                       \
    EACH_BETWEEN (GridPos, region, village_regions_near(area_of_chunk(chunk)).first,               \
                  village_regions_near(area_of_chunk(chunk)).last)                                 \
        if (village_may_reach(world_generator((sim)->world), region, area_of_chunk(chunk)))

static void hold(Sim *sim, ChunkPos chunk) {
    Settlements *all = settlements_of(sim);
    EACH_REGION_NEAR(sim, region, chunk) {
        Settlement *settlement = settlement_at(sim, region);
        if (!settlement) {
            settlement = NEW(Settlement);
            settlement->region = region;
            map_put(&all->by_region, grid_key(region), settlement);
            list_append(&all->unknown, &settlement->link);
        }
        settlement->chunks++;
        settlement->review_tick = 0;
    }
}

static void settlement_free(Settlement *settlement) {
    ARRAY_FREE(&settlement->residents);
    free(settlement);
}

static void release(Sim *sim, ChunkPos chunk) {
    EACH_REGION_NEAR(sim, region, chunk) {
        Settlement *settlement = settlement_at(sim, region);
        if (settlement && --settlement->chunks == 0) {
            list_remove(&settlement->link);
            settlement_free(map_remove(&settlements_of(sim)->by_region, grid_key(region)));
        }
    }
}

bool residents_are_known(const Sim *sim, ChunkPos chunk) {
    EACH_REGION_NEAR(sim, region, chunk) {
        const Settlement *settlement = settlement_at(sim, region);
        if (settlement && !settlement->is_known) {
            return false;
        }
    }
    return true;
}

const Resident *residents_find(const Sim *sim, ChunkPos chunk,
                               bool (*visit)(const Resident *resident, const void *context),
                               const void *context) {
    EACH_REGION_NEAR(sim, region, chunk) {
        const Settlement *settlement = settlement_at(sim, region);
        for (size_t i = 0; settlement && i < settlement->residents.count; i++) {
            if (visit(&settlement->residents.items[i], context)) {
                return &settlement->residents.items[i];
            }
        }
    }
    return NULL;
}

void residents_review(Sim *sim, void (*review)(Sim *sim, const Resident *resident)) {
    for (ListLink *link = settlements_of(sim)->peopled.first; link; link = link->next) {
        Settlement *settlement = LIST_OWNER(link, Settlement, link);
        if (sim->tick < settlement->review_tick) {
            continue;
        }
        settlement->review_tick = sim->tick + REVIEW_TICKS;
        ARRAY_EACH (i, &settlement->residents) {
            if (chunk_is_ticking(sim, chunk_containing(settlement->residents.items[i].bed))) {
                review(sim, &settlement->residents.items[i]);
            }
        }
    }
}

static void take_census(Job *job, Worker *worker) {
    CensusJob *census = (CensusJob *)job;
    const Content *content = &worker->setup->content;
    census->residents = residents_of_region(worker->setup->generator, &content->blocks,
                                            &content->creatures, census->region);
}

static void finish_census(Job *job) {
    ((CensusJob *)job)->is_running = false;
    ((CensusJob *)job)->is_done = true;
}

static void tick(Sim *sim) {
    Settlements *all = settlements_of(sim);
    CensusJob *census = &all->census;
    if (census->is_done) {
        Settlement *settlement = settlement_at(sim, census->region);
        if (settlement && !settlement->is_known) {
            settlement->is_known = true;
            settlement->residents = census->residents;
            census->residents.count ? list_append(&all->peopled, &settlement->link)
                                    : list_remove(&settlement->link);
        } else {
            ARRAY_FREE(&census->residents);
        }
        *census = (CensusJob){0};
    }
    if (all->unknown.first && !census->is_running) {
        *census = (CensusJob){{take_census, finish_census},
                              LIST_OWNER(all->unknown.first, Settlement, link)->region,
                              .is_running = true};
        world_submit(sim->world, &census->job);
    }
}

static bool is_behind(const Sim *sim) {
    return settlements_of(sim)->census.is_running;
}

static void free_state(void *state) {
    Settlements *all = state;
    MAP_FREE_WITH(&all->by_region, settlement_free);
    ARRAY_FREE(&all->census.residents);
}

const Feature settlements_feature = {sizeof(Settlements),   .tick = tick,
                                     .chunk_started = hold, .chunk_stopping = release,
                                     .free = free_state,    .is_behind = is_behind};
