/* Where monsters appear, and what they do. */
#include "server/access/spawn.h"
#include "server/game/ai/darkness.h"
#include "server/game/creatures/walking.h"
#include "server/game/vitals/health.h"
#include "tests/unit/creatures/farm.h"

#define ARENA SURVIVAL "--sim-radius 2 "
#define WILD "--seed 1 --villages false --sim-radius 3 "

/* Once the grace of joining is over. */
static Actor *mortal(Rig *rig, BlockPos feet) {
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, feet);
    for (int waited = 0; !player_can_be_hurt(rig->sim, farm_player(ada)); waited++) {
        assert_in_range(waited, 0, 100);
        rig_ticks(rig, 10);
    }
    return ada;
}

/* In a closed box, on the land there. */
static Actor *sheltered(Rig *rig, int x, int z) {
    rig_do(rig, "forceload add %d %d", x, z);
    farm_wait(rig, 1);
    int y =
        world_surface(rig->sim->world, chunk_containing(AT(x, 0, z)))->height[cell_index(x, 0, z)];
    rig_do(rig, "fill %d %d %d %d %d %d glass", x - 1, y, z - 1, x + 1, y + 3, z + 1);
    rig_do(rig, "fill %d %d %d %d %d %d air", x, y + 1, z, x, y + 2, z);
    return mortal(rig, AT(x, y + 1, z));
}

static int count_monsters(const Rig *rig) {
    return farm_count(rig, "zombie") + farm_count(rig, "skeleton") + farm_count(rig, "spider");
}

static int ticks_until_hurt(Actor *actor, int most) {
    int ticks = 0;
    for (; account_health(farm_player(actor)->account) == 20 && ticks < most; ticks++) {
        rig_ticks(actor->rig, 1);
    }
    return ticks;
}

TEST(each_monster_hurts_a_player_and_none_through_a_wall) {
    static const char *const kinds[] = {"zombie", "skeleton", "spider"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Rig *rig = rig_start(ARENA, NULL);
        Actor *ada = mortal(rig, AT(200, 4, 0));
        const Creature *monster = farm_summon(rig, kinds[i], AT(208, 4, 0));
        rig_ticks(rig, 21);
        assert_int_equal(monster->target, farm_player(ada)->entity.id);
        rig_do(rig, "fill 199 6 -1 201 6 1 glass");
        rig_do(rig, "fill 199 4 -1 201 5 -1 glass");
        rig_do(rig, "fill 199 4 1 201 5 1 glass");
        rig_do(rig, "fill 199 4 0 199 5 0 glass");
        rig_do(rig, "fill 201 4 0 201 5 0 glass");
        assert_int_equal(ticks_until_hurt(ada, 200), 200);
        rig_do(rig, "fill 199 4 -1 201 6 1 air");
        assert_in_range(ticks_until_hurt(ada, 200), 1, 199);
        rig_finish(rig);
    }
}

TEST(a_zombie_finds_its_way_round_a_fence) {
    Rig *rig = rig_start(ARENA, NULL);
    rig_do(rig, "fill 203 4 -5 203 4 5 fence");
    Actor *ada = mortal(rig, AT(200, 4, 0));
    farm_summon(rig, "zombie", AT(207, 4, 0));
    assert_in_range(ticks_until_hurt(ada, 400), 80, 399);
    rig_finish(rig);
}

TEST(nobody_sleeps_in_sight_of_a_monster) {
    Rig *rig = rig_start(ARENA, NULL);
    rig_do(rig, "setblock 200 4 2 bed[facing=south,part=foot]");
    rig_do(rig, "fill 209 4 -1 211 4 1 fence");
    rig_do(rig, "setblock 210 4 0 air");
    rig_do(rig, "time 15000");
    Actor *ada = mortal(rig, AT(200, 4, 0));
    farm_summon(rig, "zombie", AT(210, 4, 0));
    for (int is_alone = 0; is_alone < 2; is_alone++) {
        rig_ticks(rig, 170);
        assert_done(actor_use(ada, AT(200, 4, 2)));
        rig_ticks(rig, 90);
        assert_int_equal(is_night(rig->sim), !is_alone);
        rig_do(rig, "cull zombie 210 0 5");
    }
    rig_finish(rig);
}

TEST(monsters_wound_a_villager_and_never_kill_it) {
    Rig *rig = rig_start(FLAT "--sim-radius 1", NULL);
    actor_stand(rig_join(rig, "ada"), AT(10, 4, 10));
    rig_do(rig, "fill 0 4 0 4 6 4 glass");
    rig_do(rig, "fill 1 4 1 3 6 3 air");
    Creature *villager = farm_summon(rig, "villager", AT(2, 4, 2));
    rig_do(rig, "summon zombie 2 4 2 6");
    rig_ticks(rig, 500);
    assert_int_equal(farm_count(rig, "villager"), 1);
    assert_in_range(villager->state.health, 1, 12);
    rig_finish(rig);
}

TEST(they_come_at_night_up_to_a_cap_and_go_by_day) {
    Rig *rig = rig_start(WILD, NULL);
    Column spawn = spawn_column(rig->sim);
    sheltered(rig, spawn.x + 200, spawn.z);
    rig_do(rig, "time 1000");
    farm_wait(rig, 3000);
    assert_int_equal(count_monsters(rig), 0);
    rig_do(rig, "time 13500");
    int most = 0;
    for (int round = 0; round < 20; round++) {
        farm_wait(rig, 200);
        most = MAX_OF(most, count_monsters(rig));
    }
    assert_int_equal(most, 8);
    rig_do(rig, "time 1000");
    farm_wait(rig, 1200);
    CreatureList all = farm_all(rig, NULL);
    ARRAY_EACH (i, &all) {
        assert_false(kind_is_monster(all.items[i]->kind) &&
                     cell_is_under_sky(rig->sim, creature_cell(all.items[i])));
    }
    ARRAY_FREE(&all);
    rig_do(rig, "time 13500");
    farm_wait(rig, 1000);
    assert_in_range(count_monsters(rig), 1, 8);
    assert_int_equal(farm_rows(rig, "creatures"), 0);
    rig_do(rig, "difficulty peaceful");
    farm_wait(rig, 1000);
    assert_int_equal(count_monsters(rig), 0);
    assert_contains(rig_ask(rig, "summon zombie 0 100 0"), "peaceful");
    rig_finish(rig);
}

TEST(none_comes_near_the_spawn) {
    Rig *rig = rig_start(WILD, NULL);
    Column spawn = spawn_column(rig->sim);
    sheltered(rig, spawn.x, spawn.z);
    rig_do(rig, "time 13500");
    farm_wait(rig, 6000);
    assert_int_equal(count_monsters(rig), 0);
    rig_finish(rig);
}

TEST(darkness_is_where_no_light_reaches) {
    Rig *rig = rig_start(FLAT "--sim-radius 3", NULL);
    actor_stand(rig_join(rig, "ada"), AT(0, 4, 10));
    const Sim *sim = rig->sim;
    rig_do(rig, "fill 0 4 -1 40 6 1 stone");
    rig_do(rig, "fill 0 4 0 39 5 0 air");
    rig_do(rig, "time 6000");
    assert_false(cell_is_dark(sim, AT(13, 4, 0))); /* the sky's light is 15 at the mouth */
    assert_true(cell_is_dark(sim, AT(14, 4, 0)));
    rig_do(rig, "time 18000");
    assert_true(cell_is_dark(sim, AT(-5, 4, 0)));
    rig_do(rig, "fill 30 4 0 30 4 0 torch");
    int reach = sim_block_type(sim, sim_block(sim, AT(30, 4, 0)))->light - 1;
    assert_false(cell_is_dark(sim, AT(30 - reach, 4, 0)));
    assert_true(cell_is_dark(sim, AT(29 - reach, 4, 0)));
    assert_true(cell_is_dark(sim, AT(30, 4, 2))); /* behind the wall */
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_monster_hurts_a_player_and_none_through_a_wall),
        cmocka_unit_test(a_zombie_finds_its_way_round_a_fence),
        cmocka_unit_test(nobody_sleeps_in_sight_of_a_monster),
        cmocka_unit_test(monsters_wound_a_villager_and_never_kill_it),
        cmocka_unit_test(they_come_at_night_up_to_a_cap_and_go_by_day),
        cmocka_unit_test(none_comes_near_the_spawn),
        cmocka_unit_test(darkness_is_where_no_light_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
