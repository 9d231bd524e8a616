#include "server/sim/daytime.h"

#include "server/sim/commits.h"

extern const Feature daytime_feature;

static int64_t *offset_of(const Sim *sim) {
    return sim_state(sim, &daytime_feature);
}

int64_t daytime_offset(const Sim *sim) {
    return *offset_of(sim);
}

int daytime_now(const Sim *sim) {
    return (int)((sim->tick + (uint64_t)daytime_offset(sim)) % DAY_TICKS);
}

void daytime_set(Sim *sim, int time) {
    *offset_of(sim) = (time + DAY_TICKS - (int64_t)(sim->tick % DAY_TICKS)) % DAY_TICKS;
    commit_soon(sim);
}

static void start(Sim *sim, Database *database) {
    *offset_of(sim) = state_read_clock(database).day_offset;
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    batch->clock.day_offset = daytime_offset(sim);
}

const Feature daytime_feature = {sizeof(int64_t), start, .fill_batch = fill_batch};
