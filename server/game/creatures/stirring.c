/* What a change of blocks does to the creatures round it. */
#include "server/game/creatures/creatures.h"
#include "server/sim/change.h"

/* In blocks: how far a body reaches; and how near a herd someone builds, who may be penning it. */
enum { STIR_REACH = 2, PEN_REACH = 10 };

typedef struct {
    Map stirred; /* a set of the chunks in which all have been stirred in this tick */
    CreatureList near;
} Stirring;

extern const Feature stirring_feature;

static bool is_near(BlockPos a, BlockPos b) {
    return abs(a.x - b.x) <= PEN_REACH && abs(a.y - b.y) <= PEN_REACH &&
           abs(a.z - b.z) <= PEN_REACH;
}

/* A fill changes a million cells in a few ticks, so each chunk is looked at once. */
static void stir_round(Sim *sim, Stirring *stirring, BlockPos cell) {
    ChunkRect area = chunks_around(cell, STIR_REACH);
    EACH_BETWEEN (ChunkPos, at, area.low, area.high) {
        if (creatures_count_in(sim, at) && !map_put(&stirring->stirred, chunk_key(at), stirring)) {
            stirring->near.count = 0;
            creatures_in(sim, (ChunkRect){at, at}, &stirring->near);
            ARRAY_EACH (i, &stirring->near) {
                creature_stir(stirring->near.items[i]);
            }
        }
    }
}

/* Where they stand is saved with the change, so that no crash lets them out of a pen that was shut.
 */
static void save_round(Sim *sim, Stirring *stirring, const CellEdit *edit) {
    stirring->near.count = 0;
    creatures_in(sim, chunks_around(edit->cell, 2 * PEN_REACH), &stirring->near);
    ARRAY_EACH (i, &stirring->near) {
        Creature *creature = stirring->near.items[i];
        bool is_penned = !edit->is_restating && creature->kind->appearing == APPEARS_IN_HERDS &&
                         (is_near(creature_cell(creature), edit->cell) ||
                          is_near(creature->state.home, edit->cell));
        creature_stir(creature); /* a way may have opened for it */
        if (is_penned && !creature->is_kept && creature_counts(sim).kept < KEPT_CREATURES_MAX) {
            creature_keep(sim, creature);
        }
        if (sim_block_type(sim, edit->after)->collides) {
            creature_save_later(sim, creature);
        }
    }
}

static void change_applied(const Change *change) {
    Stirring *stirring = sim_state(change->sim, &stirring_feature);
    ARRAY_EACH (i, &change->cells) {
        stir_round(change->sim, stirring, change->cells.items[i].cell);
    }
    if (change->cells.count && cause_is_handiwork(change->cause) && !change->cause.through) {
        save_round(change->sim, stirring, change->cells.items);
    }
}

static void tick(Sim *sim) {
    map_free(&((Stirring *)sim_state(sim, &stirring_feature))->stirred);
}

static void free_state(void *state) {
    map_free(&((Stirring *)state)->stirred);
    ARRAY_FREE(&((Stirring *)state)->near);
}

const Feature stirring_feature = {sizeof(Stirring), .tick = tick, .change_applied = change_applied,
                                  .free = free_state};
