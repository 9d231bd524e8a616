/* A day in generated villages. HAMLET_VILLAGES in the environment says how many. */
#include "server/game/paths/paths.h"
#include "server/sim/daytime.h"
#include "tests/unit/creatures/village.h"

enum { USUAL_VILLAGES = 2, VILLAGES_OF_A_SEED = 10, REGIONS_ACROSS = 20, RESIDENTS_MAX = 64 };

typedef struct {
    int villages, people, worked, met, slept, succeeded, embedded;
    int in_biome[BIOME_COUNT], with_engineer;
    int shops, staffed; /* buildings that have work but no bed, farms apart */
} Tally;

typedef struct {
    bool worked, met, slept, was_embedded;
} Diary;

static void observe(const Sim *sim, const Resident *resident, Diary *diary) {
    const Creature *creature = creature_by_seed(sim, resident->seed);
    assert_non_null(creature);
    diary->worked |= is_at_work(creature, resident);
    diary->met |= is_at_well(creature, resident);
    diary->slept |= is_in_bed(creature, resident->bed) && daytime_now(sim) > DAY_TICKS / 4 &&
                    daytime_now(sim) < DAY_TICKS * 3 / 4;
    diary->was_embedded |= !creature->is_still && !body_fits(creature->entity.motion.feet,
                                                             creature->entity.size, &sim->space);
}

/* They start in their beds, so they walk both ways, and must be back by midnight. */
static void live_a_day(const Town *town, Tally *tally) {
    Sim *sim = town->rig->sim;
    const Residents *all = &town->residents;
    Diary diaries[RESIDENTS_MAX] = {0};
    assert_in_range(all->count, 1, RESIDENTS_MAX);
    daytime_set(sim, DAY_TICKS - 100);
    town_hold(town);
    for (int tick = 0; tick < DAY_TICKS * 3 / 4; tick++) {
        town_run(town, 1);
        ARRAY_EACH (i, all) {
            observe(sim, &all->items[i], &diaries[i]);
        }
    }
    bool has_engineer = false;
    ARRAY_EACH (i, all) {
        const Resident *resident = &all->items[i];
        const Creature *creature = creature_by_seed(sim, resident->seed);
        Diary diary = diaries[i];
        diary.was_embedded |=
            !body_fits(creature->entity.motion.feet, creature->entity.size, &sim->space);
        tally->people++;
        tally->worked += diary.worked;
        tally->met += diary.met;
        tally->slept += diary.slept;
        tally->succeeded += diary.worked && diary.slept;
        tally->embedded += diary.was_embedded;
        has_engineer |= strcmp(creature_variant(creature)->name, "engineer") == 0;
        if (!diary.worked || !diary.met || !diary.slept || diary.was_embedded) {
            print_message("seed %lld, bed %d %d %d, %s at %d %d %d: now at %d %d %d%s%s%s%s\n",
                          (long long)sim->setup->profile.seed, XYZ(resident->bed),
                          resident->work.info->name, resident->work.box.min.x, resident->work.level,
                          resident->work.box.min.z, XYZ(creature_cell(creature)),
                          diary.worked ? "" : ", no work", diary.met ? "" : ", no meeting",
                          diary.slept ? "" : ", no sleep",
                          diary.was_embedded ? ", in a block" : "");
        }
    }
    tally->villages++;
    tally->with_engineer += has_engineer;
    tally->in_biome[all->items[0].well.biome]++;
    town_release(town);
}

static void count_shops(const Town *town, GridPos region, Tally *tally) {
    Village village = village_of_region(town->rig->setup.generator, region);
    ARRAY_EACH (i, &village.pieces) {
        const Piece *piece = &village.pieces.items[i];
        if (piece->kind == PIECE_CHURCH || piece->kind == PIECE_LIBRARY ||
            piece->kind == PIECE_BUTCHER) {
            tally->shops++;
            ARRAY_EACH (at, &town->residents) {
                tally->staffed += areas_overlap(town->residents.items[at].work.box, piece->box);
            }
        }
    }
    ARRAY_FREE(&village.pieces);
}

TEST(nearly_all_reach_their_work_and_their_beds) {
    const char *asked = getenv("HAMLET_VILLAGES");
    long wanted = asked ? strtol(asked, NULL, 10) : USUAL_VILLAGES;
    Tally tally = {0};
    for (int seed = 1; tally.villages < wanted; seed++) {
        char flags[32];
        text_print(flags, sizeof flags, "--seed %d", seed);
        Rig *rig = rig_start(flags, NULL);
        long last = MIN_OF(wanted, tally.villages + VILLAGES_OF_A_SEED);
        for (int i = 0; i < REGIONS_ACROSS * REGIONS_ACROSS && tally.villages < last; i++) {
            GridPos region = {i % REGIONS_ACROSS - REGIONS_ACROSS / 2,
                              i / REGIONS_ACROSS - REGIONS_ACROSS / 2};
            Town town = town_of(rig, region);
            count_shops(&town, region, &tally);
            if (town.residents.count) {
                live_a_day(&town, &tally);
            }
            ARRAY_FREE(&town.residents);
        }
        PathStats paths = path_stats(rig->sim);
        print_message("seed %d: %llu searches took %llu nodes\n", seed,
                      (unsigned long long)paths.searches, (unsigned long long)paths.nodes);
        rig_finish(rig);
    }
    for (int biome = 0; biome < BIOME_COUNT; biome++) {
        if (tally.in_biome[biome]) {
            print_message("%s: %d villages\n", biome_names[biome], tally.in_biome[biome]);
        }
    }
    print_message("%d villages, %d with an engineer. Of %d people %d worked, %d met, %d slept, %d "
                  "both worked and slept, and %d were ever in a block\n",
                  tally.villages, tally.with_engineer, tally.people, tally.worked, tally.met,
                  tally.slept, tally.succeeded, tally.embedded);
    print_message("%d of %d churches, libraries and butchers have a worker\n", tally.staffed,
                  tally.shops);
    assert_true(tally.succeeded * 100 >= tally.people * 95);
    assert_int_equal(tally.embedded, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearly_all_reach_their_work_and_their_beds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
