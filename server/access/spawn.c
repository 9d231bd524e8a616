#include "server/access/spawn.h"

#include "server/access/accounts.h"
#include "server/access/border.h"
#include "server/sim/key_values.h"

enum { SPAWN_TRIES = 16 };

typedef struct {
    Column generated;
    uint64_t random;
} Spawn;

extern const Feature spawn_feature;

static Spawn *spawn_of(const Sim *sim) {
    return sim_state(sim, &spawn_feature);
}

Column spawn_column(const Sim *sim) {
    Column set;
    json_t *option = kv_option(sim, "spawn");
    return option && json_unpack(option, "{s:i,s:i}", "x", &set.x, "z", &set.z) == 0
               ? set
               : spawn_of(sim)->generated;
}

void spawn_move(Sim *sim, Column column) {
    kv_set_option(sim, "spawn", json_pack("{s:i,s:i}", "x", column.x, "z", column.z));
}

static int32_t scatter(Sim *sim, int32_t centre) {
    int32_t radius = sim->settings->spawn_radius;
    int32_t place = centre - radius +
                    (int32_t)(next_random(&spawn_of(sim)->random) % (uint64_t)(2 * radius + 1));
    return CLAMP(place, -WORLD_EDGE, WORLD_EDGE - 1);
}

Vector feet_above(Column column) {
    return (Vector){{(int64_t)column.x * UNIT + UNIT / 2, (int64_t)CHUNK_HEIGHT * UNIT,
                     (int64_t)column.z * UNIT + UNIT / 2}};
}

Vector spawn_position(Sim *sim) {
    const Column spawn = spawn_column(sim);
    Column column = spawn;
    bool scatters = sim->settings->spawn_radius && sim->setup->profile.terrain != TERRAIN_VOID;
    for (int tries = 0; tries < SPAWN_TRIES && scatters; tries++) {
        column.x = scatter(sim, spawn.x);
        column.z = scatter(sim, spawn.z);
        if (generator_is_dry(world_generator(sim->world), column)) {
            break;
        }
    }
    const Area *border = border_area(sim);
    if (border) {
        column.x = CLAMP(column.x, border->min.x, border->max.x);
        column.z = CLAMP(column.z, border->min.z, border->max.z);
    }
    return feet_above(column);
}

static void start(Sim *sim, Database *database) {
    (void)database;
    Spawn *spawn = spawn_of(sim);
    spawn->generated = generator_spawn(sim->setup->generator);
    /* So that the newcomers after a restart get other places. */
    for (size_t cursor = 0; accounts_next(sim, &cursor);) {
        spawn->random++;
    }
}

const Feature spawn_feature = {sizeof(Spawn), start};
