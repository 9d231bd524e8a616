/* Routes, with one behaviour of the test's own in place of the creatures' thinking. */
#include "server/app/app.h"
#include "server/game/creatures/creatures.h"
#include "server/game/paths/paths.h"
#include "server/game/paths/route.h"
#include "server/sim/ticking.h"
#include "tests/unit/play/rig.h"

typedef struct {
    BlockPos goal;
    RouteState state;
    bool was_wet;
} Errand;

static const Component errand_component = {sizeof(Errand)};

static Errand *errand_of(Creature *creature) {
    return entity_component(&creature->entity, &errand_component);
}

static void run_errands(Sim *sim) {
    const EntityList *all = entities_all(sim, ENTITY_CREATURE);
    ARRAY_EACH (i, all) {
        Creature *creature = creature_of(all->items[i]);
        Errand *errand = errand_of(creature);
        if (sim->tick >= creature->think_tick) {
            errand->state = route_follow(sim, creature, errand->goal, UNIT / 7);
            if (errand->state != ROUTE_UNDER_WAY) {
                creature_wait(sim, creature, 10);
            }
        }
        if (!creature->is_still) {
            walk_step(sim, creature);
        }
        errand->was_wet |= space_block(&sim->space, creature_cell(creature))->shape == SHAPE_LIQUID;
    }
}

extern const Feature thinking_feature;

/* Blocks from 0 to 31 tick. Feet stand at height 4. */
static Rig *start(void) {
    static const Feature errands_feature = {.tick = run_errands};
    static const Feature *features[128];
    static Game game;
    for (int i = 0; stock_game.features[i]; i++) {
        features[i] =
            stock_game.features[i] == &thinking_feature ? &errands_feature : stock_game.features[i];
    }
    game = (Game){features, stock_game.behaviours};
    Rig *rig = rig_start(FLAT "--creatures false", NULL);
    rig->game = &game;
    rig_restart(rig);
    EACH_BETWEEN (ChunkPos, at, ((ChunkPos){0, 0}), ((ChunkPos){1, 1})) {
        ticking_force(rig->sim, at, true);
    }
    rig_do(rig, "tick 1");
    return rig;
}

static Creature *send(Rig *rig, const char *kind, BlockPos from, BlockPos goal) {
    Creature *creature = creature_add(
        rig->sim, creature_kind_named(&rig->sim->content->creatures, kind), 0, feet_in(from));
    errand_of(creature)->goal = goal;
    return creature;
}

static bool gets_there(Rig *rig, const char *kind, BlockPos from, BlockPos goal) {
    Creature *creature = send(rig, kind, from, goal);
    rig_do(rig, "tick 700");
    bool has_arrived = errand_of(creature)->state == ROUTE_ARRIVED;
    assert_int_equal(has_arrived, goal_holds((Goal){goal}, creature_cell(creature)));
    assert_true(body_fits(creature->entity.motion.feet, creature->entity.size, &rig->sim->space));
    creature_remove(rig->sim, creature);
    return has_arrived;
}

static bool crosses(Rig *rig, const char *kind) {
    return gets_there(rig, kind, AT(4, 4, 4), AT(20, 4, 4));
}

TEST(a_path_goes_round_up_and_down) {
    Rig *rig = start();
    rig_do(rig, "fill 10 4 0 10 5 27 stone");
    assert_true(crosses(rig, "zombie"));
    rig_do(rig, "fill 10 4 28 10 5 31 stone");
    assert_false(crosses(rig, "zombie")); /* the way round does not tick */
    rig_do(rig, "setblock 9 4 20 stone");
    assert_true(crosses(rig, "zombie"));
    assert_true(crosses(rig, "chicken"));

    rig_do(rig, "fill 10 6 0 10 7 31 stone");
    rig_do(rig, "setblock 6 4 9 planks_slab[half=bottom]");
    for (int step = 0; step < 3; step++) {
        rig_do(rig, "setblock %d %d 9 planks_stairs[facing=east,half=bottom]", 7 + step, 4 + step);
    }
    assert_true(gets_there(rig, "zombie", AT(4, 4, 4), AT(10, 8, 15)));
    assert_false(crosses(rig, "zombie")); /* a drop of four */
    rig_do(rig, "setblock 11 4 15 stone");
    assert_true(crosses(rig, "zombie"));
    rig_finish(rig);
}

TEST(a_path_knows_fences_gaps_and_water) {
    Rig *rig = start();
    rig_do(rig, "fill 10 4 0 10 4 31 fence");
    rig_do(rig, "setblock 9 4 4 stone");
    rig_do(rig, "setblock 10 4 8 gate[facing=east,open=false]");
    assert_false(crosses(rig, "villager"));
    rig_do(rig, "setblock 10 4 8 gate[facing=east,open=true]");
    assert_true(crosses(rig, "sheep"));

    rig_do(rig, "fill 10 4 0 10 7 31 stone");
    rig_do(rig, "setblock 10 4 8 air");
    assert_true(crosses(rig, "spider"));
    assert_false(crosses(rig, "zombie"));

    rig_do(rig, "fill 10 4 0 10 7 31 air");
    rig_do(rig, "fill 12 1 0 15 3 31 water");
    assert_true(crosses(rig, "zombie"));
    rig_do(rig, "fill 12 3 9 15 3 9 planks");
    Creature *dry = send(rig, "zombie", AT(4, 4, 4), AT(20, 4, 4));
    rig_do(rig, "tick 400");
    assert_int_equal(errand_of(dry)->state, ROUTE_ARRIVED);
    assert_false(errand_of(dry)->was_wet);
    rig_finish(rig);
}

TEST(a_straight_walk_cuts_no_corner_over_a_hole) {
    Rig *rig = start();
    Walker walker = {rig->sim->space, rig->sim->content->rules.items, PLAYER_BODY};
    assert_true(footing_is_level(&walker, feet_in(AT(4, 4, 4)), feet_in(AT(7, 4, 6))));
    rig_do(rig, "setblock 5 3 4 air");
    assert_false(footing_is_level(&walker, feet_in(AT(4, 4, 4)), feet_in(AT(7, 4, 6))));
    rig_finish(rig);
}

TEST(only_villagers_open_doors_and_none_that_is_protected) {
    Rig *rig = start();
    rig_do(rig, "fill 10 4 0 10 7 31 stone");
    rig_do(rig, "fill 10 4 8 10 5 8 air");
    rig_do(rig, "setblock 10 4 8 door[facing=east,half=bottom,open=false]");
    assert_false(crosses(rig, "zombie"));
    assert_true(crosses(rig, "villager"));
    assert_contains(rig_block(rig, AT(10, 5, 8)), "open=false");

    rig_do(rig, "area add home 8 0 12 31");
    assert_false(crosses(rig, "villager"));
    rig_do(rig, "fill 10 4 25 10 5 25 air");
    assert_true(crosses(rig, "villager"));
    rig_finish(rig);
}

TEST(a_route_copes_with_change_and_rests_after_failing) {
    Rig *rig = start();
    Creature *zombie = send(rig, "zombie", AT(2, 4, 4), AT(28, 4, 4));
    rig_do(rig, "tick 40");
    rig_do(rig, "fill 20 4 0 20 5 20 stone");
    rig_do(rig, "tick 500");
    assert_int_equal(errand_of(zombie)->state, ROUTE_ARRIVED);

    uint64_t searches = path_stats(rig->sim).searches;
    for (int call = 0; call < 200; call++) {
        errand_of(zombie)->goal = AT(2, 4, 2 + call / 10);
        creature_wait(rig->sim, zombie, 0);
        rig_do(rig, "tick 2");
    }
    rig_do(rig, "tick 40");
    assert_int_equal(errand_of(zombie)->state, ROUTE_ARRIVED);
    assert_in_range(path_stats(rig->sim).searches - searches, 1, 10);

    rig_do(rig, "fill 10 4 10 10 8 10 stone");
    errand_of(zombie)->goal = AT(10, 9, 10);
    searches = path_stats(rig->sim).searches;
    rig_do(rig, "tick 2000");
    assert_in_range(level_distance(zombie->entity.motion.feet, feet_in(AT(10, 9, 10))), 0,
                    2 * UNIT);
    assert_in_range(path_stats(rig->sim).searches - searches, 3, 10);
    rig_finish(rig);
}

TEST(a_crowd_is_served_in_turn_and_may_be_gone_by_then) {
    Rig *rig = start();
    rig_do(rig, "fill 14 4 0 14 5 20 stone");
    Creature *crowd[100];
    for (int i = 0; i < 100; i++) {
        crowd[i] = send(rig, "zombie", AT(i % 10, 4, i / 10), AT(20 + i % 10, 4, i / 10));
        creature_wait(rig->sim, crowd[i], 0);
    }
    rig_do(rig, "tick 2");
    assert_in_range(path_stats(rig->sim).waiting, 50, 99);
    for (int i = 0; i < 100; i += 2) {
        creature_remove(rig->sim, crowd[i]);
    }
    rig_do(rig, "tick 500");
    for (int i = 1; i < 100; i += 2) {
        assert_int_equal(errand_of(crowd[i])->state, ROUTE_ARRIVED);
        errand_of(crowd[i])->goal = AT(2, 4, 2);
        creature_wait(rig->sim, crowd[i], 0);
    }
    sim_hurry(rig->sim);
    sim_hurry(rig->sim);
    rig_finish(rig); /* with a search under way */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_goes_round_up_and_down),
        cmocka_unit_test(a_path_knows_fences_gaps_and_water),
        cmocka_unit_test(a_straight_walk_cuts_no_corner_over_a_hole),
        cmocka_unit_test(only_villagers_open_doors_and_none_that_is_protected),
        cmocka_unit_test(a_route_copes_with_change_and_rests_after_failing),
        cmocka_unit_test(a_crowd_is_served_in_turn_and_may_be_gone_by_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
