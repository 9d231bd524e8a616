/* Nothing multiplies or vanishes, and what is untouched is not stored. */
#include "server/game/creatures/walking.h"
#include "server/sim/ticking.h"
#include "tests/unit/creatures/farm.h"

#define WILD "--seed 1 --villages false --mode creative --difficulty peaceful --sim-radius 3 "

static void go(Actor *actor, int x, int z) {
    rig_do(actor->rig, "tp ada %d 200 %d", x, z);
    rig_ticks(actor->rig, 3);
}

static int by_key(const void *a, const void *b) {
    return COMPARE((*(Creature *const *)a)->state.seed, (*(Creature *const *)b)->state.seed);
}

/* Of the seeds of those in memory. None is there twice. */
static uint64_t seeds_hash(const Rig *rig) {
    CreatureList all = farm_all(rig, NULL);
    ARRAY_SORT(&all, by_key);
    uint64_t hash = 0;
    ARRAY_EACH (i, &all) {
        const Creature *creature = all.items[i];
        assert_true(i == 0 || all.items[i - 1]->state.seed != creature->state.seed);
        hash = mix_bits(hash + (uint64_t)creature->state.seed + (uint64_t)creature->kind->index +
                        (uint64_t)creature->variant * 16);
    }
    ARRAY_FREE(&all);
    return hash;
}

static Creature *any_animal(const Rig *rig, size_t index) {
    CreatureList all = farm_all(rig, NULL);
    ARRAY_SORT(&all, by_key);
    assert_true(index < all.count);
    Creature *creature = all.items[index];
    ARRAY_FREE(&all);
    return creature;
}

static Creature *with_seed(const Rig *rig, int64_t seed) {
    CreatureList all = farm_all(rig, NULL);
    Creature *found = NULL;
    ARRAY_EACH (i, &all) {
        found = all.items[i]->state.seed == seed ? all.items[i] : found;
    }
    ARRAY_FREE(&all);
    return found;
}

TEST(a_walk_past_herds_stores_nothing_and_finds_the_same_again) {
    Rig *rig = rig_start(WILD, NULL);
    Actor *ada = rig_join(rig, "ada");
    go(ada, 1000, 1000);
    go(ada, 8, 8);
    uint64_t first = seeds_hash(rig), random = 5;
    int count = farm_count(rig, NULL);
    assert_in_range(count, 4, 60);
    for (int round = 0; round < 30; round++) {
        go(ada, 8 + random_below(&random, 80) - 40, 8 + random_below(&random, 80) - 40);
        farm_wait(rig, 200);
        seeds_hash(rig);
    }
    go(ada, 1000, 1000);
    assert_contains(rig_ask(rig, "entities 0 0 500"), "\"entities\":[]");
    go(ada, 8, 8);
    assert_int_equal(seeds_hash(rig), first);
    rig_restart(rig);
    assert_int_equal(farm_rows(rig, "creatures") + farm_rows(rig, "chunks"), 0);
    rig_finish(rig);
}

TEST(one_that_has_strayed_over_a_border_is_neither_doubled_nor_lost) {
    Rig *rig = rig_start(WILD, NULL);
    Actor *ada = rig_join(rig, "ada");
    go(ada, 8, 8);
    Creature *animal = any_animal(rig, 0);
    int64_t seed = animal->state.seed;
    uint32_t id = animal->entity.id;
    ChunkPos origin = chunk_of_key((uint64_t)seed / CHUNK_SEEDS);
    BlockPos middle = block_of_cell(origin, cell_index(8, 200, 8));
    go(ada, middle.x, middle.z);
    assert_true(creature_put(rig->sim, animal, feet_in(block_plus(middle, AT(16, 0, 0)))));
    static const int visits[] = {4, 0, -3, 0}; /* its own chunk alone ticks, and then its seed's */
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        go(ada, middle.x + 16 * visits[i], middle.z);
        assert_int_equal(chunk_is_ticking(rig->sim, origin), visits[i] != 4);
        assert_int_equal(with_seed(rig, seed)->entity.id, id);
        assert_int_equal(animal->is_active, visits[i] != -3);
        seeds_hash(rig);
    }
    rig_finish(rig);
}

TEST(the_dead_stay_dead_and_the_named_stay_named) {
    Rig *rig = rig_start(WILD, NULL);
    Actor *ada = rig_join(rig, "ada");
    go(ada, 1000, 1000);
    go(ada, 8, 8);
    int count = farm_count(rig, NULL);
    Creature *victim = any_animal(rig, 0), *pet = any_animal(rig, 1);
    int64_t dead = victim->state.seed, named = pet->state.seed;
    assert_done(farm_hit(ada, victim, 100));
    actor_give(ada, "name_tag", 1);
    assert_string_equal(farm_tend(ada, pet, "  "), "bad_name");
    assert_done(farm_tend(ada, pet, "Dörte \"D\""));
    farm_wait(rig, 400);
    go(ada, 1000, 1000);
    Vector left_at = pet->entity.motion.feet;
    rig_restart(rig);
    assert_memory_equal(&with_seed(rig, named)->entity.motion.feet, &left_at, sizeof left_at);
    go(rig_join(rig, "ada"), 8, 8);
    assert_null(with_seed(rig, dead));
    assert_int_equal(farm_count(rig, NULL), count - 1);
    assert_contains(rig_ask(rig, "entities 8 8 100"), "\"name\":\"Dörte \\\"D\\\"\"");
    assert_int_equal(farm_rows(rig, "creatures"), 2);
    rig_finish(rig);
}

TEST(building_by_a_herd_keeps_it) {
    Rig *rig = rig_start(WILD, NULL);
    Actor *ada = rig_join(rig, "ada");
    go(ada, 8, 8);
    Creature *animal = any_animal(rig, 0);
    BlockPos floor = block_plus(animal->state.home, AT(0, 5, 0));
    rig_do(rig, "fill %d %d %d %d %d %d glass", XYZ(floor), floor.x + 2, floor.y, floor.z);
    actor_stand(ada, block_plus(floor, AT(0, 1, 0)));
    assert_false(animal->is_kept);
    assert_done(actor_place(ada, block_plus(floor, AT(2, 1, 0)), "fence"));
    assert_true(animal->is_kept);
    assert_in_range(farm_rows(rig, "creatures"), 1, 3 * HERD_MAX);
    rig_finish(rig);
}

TEST(the_setting_and_flat_land_have_no_herds) {
    static const char *const flags[] = {WILD "--creatures false", FLAT};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Rig *rig = rig_start(flags[i], NULL);
        go(rig_join(rig, "ada"), 8, 8);
        assert_int_equal(farm_count(rig, NULL), 0);
        rig_finish(rig);
    }
}

TEST(a_kind_that_is_removed_comes_back_with_its_definition) {
    Rig *rig = rig_start(FLAT, "remove.yaml", "", NULL);
    uint32_t id = farm_summon(rig, "cow", AT(500, 4, 500))->entity.id;
    rig_write_content(rig, "remove.yaml", "creatures: [cow]");
    rig_restart(rig);
    assert_int_equal(farm_count(rig, NULL), 0);
    assert_int_not_equal(farm_summon(rig, "pig", AT(500, 4, 500))->entity.id, id);
    rig_write_content(rig, "remove.yaml", "");
    rig_restart(rig);
    assert_string_equal(creature_by_id(rig->sim, id)->kind->name, "cow");
    assert_int_equal(farm_count(rig, NULL), 2);
    rig_finish(rig);
}

TEST(the_world_has_a_cap) {
    Rig *rig = rig_start(FLAT, NULL);
    const CreatureKind *pig = creature_kind_named(&rig->sim->content->creatures, "pig");
    for (int i = 0; i < KEPT_CREATURES_MAX - 1; i++) {
        creature_keep(rig->sim, creature_add(rig->sim, pig, 0, feet_in(AT(i / 4, 4, 100))));
    }
    assert_contains(rig_ask(rig, "summon cow 0 4 0 2"), "at most 65536");
    rig_do(rig, "summon cow 0 4 0");
    assert_int_equal(farm_rows(rig, "creatures"), KEPT_CREATURES_MAX);
    rig_finish(rig);
}

TEST(a_cull_spares_names) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(0, 4, 0));
    Creature *pet = farm_summon(rig, "pig", AT(2, 4, 2));
    rig_do(rig, "summon pig 4 4 4 5");
    rig_do(rig, "summon cow 4 4 4");
    actor_give(ada, "name_tag", 1);
    assert_done(farm_tend(ada, pet, "Truffle"));
    assert_contains(rig_ask(rig, "cull pig 0 0 30"), "\"removed\":5,\"spared\":1");
    rig_do(rig, "cull %u", pet->entity.id);
    assert_contains(rig_ask(rig, "cull 1"), "not_found");
    assert_contains(rig_ask(rig, "summon cow 0 4 0 1 green"), "cow has no variant");
    assert_contains(rig_ask(rig, "summon dog 0 4 0"), "there are chicken, cow");
    assert_int_equal(farm_rows(rig, "creatures"), 1);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_past_herds_stores_nothing_and_finds_the_same_again),
        cmocka_unit_test(one_that_has_strayed_over_a_border_is_neither_doubled_nor_lost),
        cmocka_unit_test(the_dead_stay_dead_and_the_named_stay_named),
        cmocka_unit_test(building_by_a_herd_keeps_it),
        cmocka_unit_test(the_setting_and_flat_land_have_no_herds),
        cmocka_unit_test(a_kind_that_is_removed_comes_back_with_its_definition),
        cmocka_unit_test(the_world_has_a_cap),
        cmocka_unit_test(a_cull_spares_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
