/* Gives the beds of villages their people. */
#include "server/game/creatures/creatures.h"
#include "server/game/paths/paths.h"
#include "server/game/villagers/places.h"
#include "server/game/villagers/schedule.h"
#include "server/game/villagers/settlements.h"
#include "server/sim/change.h"
#include "server/sim/daytime.h"

enum { EMPTY_TICKS = 3 * DAY_TICKS };

/* Where its schedule has it; or else at home. */
static bool find_place(Sim *sim, const Resident *resident, Spot *spot) {
    Walker walker = walker_of(sim, resident->kind, resident->kind->size);
    Activity activity = activity_now(sim, resident->seed);
    Haunt house = haunt_in(&resident->house);
    Haunt out =
        activity == ACTIVITY_WORK ? haunt_in(&resident->work) : haunt_round_well(&resident->well);
    return (activity != ACTIVITY_SLEEP && spot_find(sim, &walker, &out, NULL, spot)) ||
           bed_spot(sim, resident->bed, walker.size, spot) ||
           spot_find(sim, &walker, &house, NULL, spot);
}

static void fill_bed(Sim *sim, const Resident *resident) {
    Spot spot;
    if (seed_is_free(sim, resident->seed, EMPTY_TICKS) && bed_stands(sim, resident->bed) &&
        find_place(sim, resident, &spot)) {
        Creature *creature =
            creature_sow(sim, resident->seed, resident->kind, resident->variant, spot.feet);
        if (creature) {
            creature->state.home = resident->bed;
            creature_face(creature, spot.faces);
            creature_wait(sim, creature, 0); /* so that it is never seen standing in its bed */
        }
    }
}

static void tick(Sim *sim) {
    if (sim->settings->creatures) {
        residents_review(sim, fill_bed);
    }
}

/* Nobody comes from the seed without a bed, so one who loses theirs needs a row to live on. */
static void keep_the_homeless(const Change *change) {
    Sim *sim = change->sim;
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (!block_is_bed_foot(sim_block_type(sim, edit->before))) {
            continue;
        }
        for (int number = HERD_SEEDS; number < CHUNK_SEEDS; number++) {
            Creature *creature =
                creature_by_seed(sim, seed_key(chunk_containing(edit->cell), number));
            if (creature && block_same(creature->state.home, edit->cell) &&
                creature_can_be_kept(sim, creature, &(Verdict){0})) {
                creature_keep(sim, creature);
            }
        }
    }
}

const Feature homes_feature = {.tick = tick, .change_applied = keep_the_homeless};
