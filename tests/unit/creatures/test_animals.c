/* Leading, penning, breeding, shearing and killing animals. */
#include "server/game/creatures/walking.h"
#include "tests/unit/creatures/farm.h"

#define FARM SURVIVAL "--difficulty peaceful --sim-radius 2 "

static Actor *farmer(Rig *rig, const char *name, BlockPos feet) {
    Actor *actor = rig_join(rig, name);
    actor_stand(actor, feet);
    return actor;
}

static int blocks_apart(const Creature *creature, const Actor *actor) {
    return (
        int)(level_distance(creature->entity.motion.feet, farm_player(actor)->entity.motion.feet) /
             UNIT);
}

static void build_pen(Rig *rig, const char *block) {
    rig_do(rig, "fill 0 4 0 6 4 6 %s", block);
    rig_do(rig, "fill 1 4 1 5 4 5 air");
}

static bool is_in_pen(const Creature *creature) {
    BlockPos cell = creature_cell(creature);
    return cell.x >= 1 && cell.x <= 5 && cell.z >= 1 && cell.z <= 5;
}

TEST(nothing_gets_out_of_a_pen) {
    static const char *const fences[] = {"fence", "cobblestone_wall"};
    static const char *const kinds[] = {"sheep", "chicken", "cow", "pig"};
    for (size_t i = 0; i < COUNT_OF(fences); i++) {
        Rig *rig = rig_start(FARM, NULL);
        Actor *ada = farmer(rig, "ada", AT(9, 4, 3));
        build_pen(rig, fences[i]);
        rig_do(rig, "fill 1 4 1 1 4 5 stone"); /* from which the fence is no higher than a step */
        Creature *animals[COUNT_OF(kinds)];
        for (size_t at = 0; at < COUNT_OF(kinds); at++) {
            animals[at] = farm_summon(rig, kinds[at], AT(3, 4, 3));
        }
        for (int round = 0; round < 40; round++) {
            if (round == 10) {
                actor_give(ada, "wheat", 1);
            }
            for (size_t at = 0; at < COUNT_OF(kinds) && round >= 20; at++) {
                assert_done(farm_hit(ada, animals[at], 0));
            }
            farm_wait(rig, round < 20 ? 300 : 4 + round % 9);
            for (size_t at = 0; at < COUNT_OF(kinds); at++) {
                assert_true(is_in_pen(animals[at]));
            }
        }
        rig_finish(rig);
    }
}

TEST(none_climbs_onto_the_fence_of_a_crooked_pen) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(9, 4, 3));
    build_pen(rig, "fence");
    rig_do(rig, "fill 1 4 1 2 4 2 fence");
    rig_do(rig, "fill 4 4 4 5 4 5 fence");
    Creature *cow = farm_summon(rig, "cow", AT(3, 4, 3));
    for (int round = 0; round < 150; round++) {
        assert_done(farm_hit(ada, cow, 0));
        farm_wait(rig, 25);
        assert_int_equal(creature_cell(cow).y, 4);
    }
    rig_finish(rig);
}

TEST(food_leads_an_animal_up_a_step_and_round_a_wall) {
    Rig *rig = rig_start(FARM, NULL);
    rig_do(rig, "fill 6 4 0 12 4 8 stone");
    rig_do(rig, "fill 4 4 1 4 6 7 stone");
    Actor *ada = farmer(rig, "ada", AT(8, 5, 4));
    actor_give(ada, "wheat", 1);
    Creature *cow = farm_summon(rig, "cow", AT(2, 4, 4));
    rig_ticks(rig, 300);
    assert_in_range(blocks_apart(cow, ada), 0, 2);
    assert_in_range(creature_cell(cow).x, 5, 12);
    rig_finish(rig);
}

TEST(a_cow_comes_in_soon_after_the_door_is_opened) {
    Rig *rig = rig_start(FARM, NULL);
    rig_do(rig, "fill 0 4 0 6 7 6 planks");
    rig_do(rig, "fill 1 4 1 5 6 5 air");
    rig_do(rig, "fill 3 4 6 3 5 6 air");
    rig_do(rig, "setblock 3 4 6 door[facing=south,half=bottom,open=false]");
    Actor *ada = farmer(rig, "ada", AT(3, 4, 2));
    Creature *cow = farm_summon(rig, "cow", AT(3, 4, 9));
    actor_give(ada, "lead", 1);
    assert_done(farm_tend(ada, cow, ""));
    farm_wait(rig, 1200);
    assert_false(is_in_pen(cow));
    assert_done(actor_use(ada, AT(3, 4, 6)));
    farm_wait(rig, 200);
    assert_true(is_in_pen(cow));
    rig_finish(rig);
}

TEST(those_who_stand_in_one_place_step_apart) {
    Rig *rig = rig_start(FARM, NULL);
    actor_give(farmer(rig, "ada", AT(3, 4, 2)), "wheat", 1);
    const Creature *first = farm_summon(rig, "cow", AT(3, 4, 3)),
                   *second = farm_summon(rig, "cow", AT(3, 4, 3));
    farm_wait(rig, 60);
    assert_in_range(level_distance(first->entity.motion.feet, second->entity.motion.feet), UNIT / 2,
                    2 * UNIT);
    rig_finish(rig);
}

TEST(a_lead_is_followed_and_comes_back_off) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(0, 4, 0)), *bo = farmer(rig, "bo", AT(0, 4, 2));
    Creature *pig = farm_summon(rig, "pig", AT(2, 4, 0));
    actor_give(ada, "lead", 1);
    assert_done(farm_tend(ada, pig, ""));
    assert_int_equal(actor_count(ada, "lead"), 0);
    for (int x = 15; x <= 60; x += 15) {
        actor_stand(ada, AT(x, 4, 0));
        farm_wait(rig, 120);
        assert_in_range(blocks_apart(pig, ada), 0, 3);
    }
    assert_string_equal(farm_tend(bo, pig, ""), "protected");
    assert_done(farm_tend(ada, pig, ""));
    assert_int_equal(actor_count(ada, "lead"), 1);
    actor_hold(ada, "lead");
    assert_done(farm_tend(ada, pig, ""));
    assert_done(farm_hit(ada, pig, 20));
    assert_int_equal(actor_count(ada, "lead") + actor_ground_count(ada, "lead"), 1);
    rig_finish(rig);
}

TEST(two_that_are_fed_have_one_young_which_grows_up) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(8, 4, 3));
    build_pen(rig, "fence");
    Creature *parents[] = {farm_summon(rig, "cow", AT(1, 4, 1)),
                           farm_summon(rig, "cow", AT(5, 4, 5))};
    actor_give(ada, "wheat", 10);
    assert_done(farm_tend(ada, parents[0], ""));
    assert_string_equal(farm_tend(ada, parents[0], ""), "not_hungry");
    farm_wait(rig, 100);
    assert_int_equal(farm_count(rig, "cow"), 2);
    assert_done(farm_tend(ada, parents[1], ""));
    farm_wait(rig, 400);
    assert_int_equal(farm_count(rig, "cow"), 3);
    assert_int_equal(actor_count(ada, "wheat"), 8);
    assert_string_equal(farm_tend(ada, parents[1], ""), "not_hungry");
    assert_int_equal(farm_rows(rig, "creatures"), 3);

    Creature *calf = creature_by_id(rig->sim, parents[1]->entity.id + 1);
    assert_int_equal(calf->entity.size.height, parents[0]->entity.size.height / 2);
    farm_wait(rig, DAY_TICKS);
    assert_int_equal(calf->entity.size.height, parents[0]->entity.size.height);
    assert_true(is_in_pen(calf));
    rig_finish(rig);
}

TEST(a_full_chunk_refuses_food_and_summons) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(8, 4, 3));
    build_pen(rig, "fence");
    Creature *hen = farm_summon(rig, "chicken", AT(3, 4, 3));
    rig_do(rig, "summon chicken 3 4 3 %d", CHUNK_CREATURES_MAX - 1);
    assert_contains(rig_ask(rig, "summon cow 3 4 3"), "at most 128");
    actor_give(ada, "wheat_seeds", 2);
    assert_string_equal(farm_tend(ada, hen, ""), "too_many");
    assert_int_equal(actor_count(ada, "wheat_seeds"), 2);

    actor_give(ada, "carrots", 1);
    Creature *pig = farm_summon(rig, "pig", AT(8, 4, -3));
    farm_wait(rig, 200);
    assert_int_equal(creature_cell(pig).z, -1);
    assert_int_equal(farm_count(rig, NULL), CHUNK_CREATURES_MAX + 1);
    rig_finish(rig);
}

TEST(a_fleece_is_shorn_once_and_grows_again_on_grass) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(8, 4, 3));
    build_pen(rig, "fence");
    rig_do(rig, "fill 1 3 1 5 3 5 stone");
    rig_do(rig, "summon sheep 3 4 3 1 black");
    Creature *sheep = creature_by_id(rig->sim, CREATURE_IDS_FROM);
    actor_give(ada, "shears", 1);
    assert_done(farm_tend(ada, sheep, ""));
    assert_in_range(actor_count(ada, "black_wool"), 1, 3);
    assert_int_equal(actor_slot(ada, actor_slot_with(ada, "shears")).wear, 1);
    farm_wait(rig, 12000);
    assert_string_equal(farm_tend(ada, sheep, ""), "no_effect");
    rig_do(rig, "fill 1 3 1 5 3 5 grass");
    farm_wait(rig, 12000);
    assert_done(farm_tend(ada, sheep, ""));
    rig_finish(rig);
}

TEST(one_that_is_hurt_flees_with_its_herd_and_one_that_dies_drops) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(0, 4, 0));
    Creature *cow = farm_summon(rig, "cow", AT(2, 4, 0)),
             *other = farm_summon(rig, "cow", AT(2, 4, 1));
    assert_done(farm_hit(ada, cow, 4));
    farm_wait(rig, 70);
    assert_in_range(blocks_apart(cow, ada), 6, 20);
    assert_in_range(blocks_apart(other, ada), 6, 20);
    assert_int_equal(cow->state.health, 6);
    farm_wait(rig, 2000);
    assert_int_equal(cow->state.health, 10);
    BlockPos end = creature_cell(cow);
    assert_done(farm_hit(ada, cow, 10));
    actor_stand(ada, end);
    rig_ticks(rig, 2);
    assert_in_range(actor_count(ada, "raw_beef"), 1, 3);
    assert_int_equal(farm_rows(rig, "creatures"), 1);
    rig_finish(rig);
}

TEST(an_area_guards_its_animals_and_they_stay_in_it) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(3, 4, 3)), *bo = farmer(rig, "bo", AT(10, 4, 3));
    rig_do(rig, "area add farm 0 0 6 6 ada");
    Creature *sheep = farm_summon(rig, "sheep", AT(4, 4, 3));
    static const char *const items[] = {"shears", "lead", "name_tag", "wheat"};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        actor_give(bo, items[i], 1);
        assert_string_equal(farm_tend(bo, sheep, "Mine"), "protected");
    }
    assert_string_equal(farm_hit(bo, sheep, 20), "protected");
    for (int round = 0; round < 60; round++) {
        assert_done(round % 6 ? "" : farm_hit(ada, farm_summon(rig, "sheep", AT(3, 4, 3)), 20));
        farm_wait(rig, 50);
        assert_in_range(creature_cell(sheep).x, 0, 6);
        assert_in_range(creature_cell(sheep).z, 0, 6);
    }
    rig_finish(rig);
}

TEST(an_area_guards_those_whose_home_it_is) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(3, 4, 3)), *bo = farmer(rig, "bo", AT(5, 4, 3));
    rig_do(rig, "area add farm 0 0 6 6 ada");
    Creature *smith = farm_summon(rig, "villager", AT(3, 4, 5)),
             *cow = farm_summon(rig, "cow", AT(3, 4, 1));
    assert_true(creature_put(rig->sim, smith, feet_in(AT(12, 4, 3))));
    assert_string_equal(farm_hit(bo, smith, 20), "protected");

    rig_do(rig, "area trust farm bo");
    actor_give(bo, "lead", 1);
    assert_done(farm_tend(bo, cow, ""));
    farm_wait(rig, 40);
    rig_do(rig, "area untrust farm bo");
    actor_stand(bo, AT(20, 4, 3));
    farm_wait(rig, 400);
    assert_in_range(creature_cell(cow).x, 0, 6);

    Creature *pig = farm_summon(rig, "pig", AT(18, 4, 3)); /* his own follows him through */
    actor_give(bo, "lead", 1);
    assert_done(farm_tend(bo, pig, ""));
    for (int x = 10; x >= -14; x -= 8) {
        actor_stand(bo, AT(x, 4, 3));
        farm_wait(rig, 100);
    }
    assert_in_range(blocks_apart(pig, bo), 0, 3);
    assert_done(farm_hit(ada, smith, 1));
    rig_finish(rig);
}

TEST(a_claim_takes_no_pet_and_no_animal_passes_the_border) {
    Rig *rig = rig_start(FARM, NULL);
    Actor *ada = farmer(rig, "ada", AT(295, 4, 3)), *bo = farmer(rig, "bo", AT(295, 4, 0));
    rig_do(rig, "border set 0 0 300");
    Creature *pig = farm_summon(rig, "pig", AT(299, 4, 0));
    actor_give(ada, "name_tag", 1);
    assert_done(farm_tend(ada, pig, "Truffle"));
    for (int round = 0; round < 40; round++) {
        farm_wait(rig, 100);
        assert_in_range(creature_cell(pig).x, 270, 300);
    }
    actor_leave(ada);
    assert_string_equal(actor_await(bo, hamlet_say(bo->client, "/area add mine 270 -30 300 30")),
                        "taken");
    assert_contains(bo->verdict.text, "ada keeps animals");
    rig_finish(rig);
}

TEST(a_creature_falls_when_its_ground_goes_and_comes_out_of_a_fill) {
    Rig *rig = rig_start(FARM, NULL);
    farmer(rig, "ada", AT(20, 4, 20));
    rig_do(rig, "fill 3 20 3 3 20 3 stone");
    Creature *pig = farm_summon(rig, "pig", AT(3, 21, 3));
    farm_wait(rig, 2000);
    assert_int_equal(creature_cell(pig).y, 21); /* it takes no such drop by choice */
    rig_do(rig, "fill 3 20 3 3 20 3 air");
    farm_wait(rig, 30);
    assert_int_equal(creature_cell(pig).y, 4);
    rig_do(rig, "fill -8 4 -8 15 30 15 stone");
    farm_wait(rig, 1);
    assert_int_equal(creature_cell(pig).y, 31);
    assert_int_equal(pig->state.health, 10);
    rig_finish(rig);
}

TEST(one_in_deep_water_floats_and_finds_the_bank) {
    Rig *rig = rig_start(FARM, NULL);
    farmer(rig, "ada", AT(20, 4, 20));
    rig_do(rig, "fill 0 1 0 5 3 5 water");
    Creature *cow = farm_summon(rig, "cow", AT(3, 1, 3));
    farm_wait(rig, 1500);
    for (int round = 0; round < 30; round++) {
        farm_wait(rig, 100);
        assert_int_equal(creature_cell(cow).y, 4);
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_gets_out_of_a_pen),
        cmocka_unit_test(none_climbs_onto_the_fence_of_a_crooked_pen),
        cmocka_unit_test(food_leads_an_animal_up_a_step_and_round_a_wall),
        cmocka_unit_test(a_cow_comes_in_soon_after_the_door_is_opened),
        cmocka_unit_test(those_who_stand_in_one_place_step_apart),
        cmocka_unit_test(a_lead_is_followed_and_comes_back_off),
        cmocka_unit_test(two_that_are_fed_have_one_young_which_grows_up),
        cmocka_unit_test(a_full_chunk_refuses_food_and_summons),
        cmocka_unit_test(a_fleece_is_shorn_once_and_grows_again_on_grass),
        cmocka_unit_test(one_that_is_hurt_flees_with_its_herd_and_one_that_dies_drops),
        cmocka_unit_test(an_area_guards_its_animals_and_they_stay_in_it),
        cmocka_unit_test(an_area_guards_those_whose_home_it_is),
        cmocka_unit_test(a_claim_takes_no_pet_and_no_animal_passes_the_border),
        cmocka_unit_test(a_creature_falls_when_its_ground_goes_and_comes_out_of_a_fill),
        cmocka_unit_test(one_in_deep_water_floats_and_finds_the_bank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
