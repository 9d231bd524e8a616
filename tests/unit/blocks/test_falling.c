/* Sand and gravel. */
#include "tests/unit/blocks/land.h"

static int falling_seen(const Actor *actor, const char *block) {
    HamletEntity entities[64];
    int count = 0;
    for (int i = MIN_OF(hamlet_entities(actor->client, entities, 64), 64); i-- > 0;) {
        count += entities[i].kind == HAMLET_FALLING_BLOCK &&
                 entities[i].block == hamlet_block_named(actor->client, block);
    }
    return count;
}

TEST(a_column_falls_in_order_and_is_seen_to) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 3 7 0 stone");
    for (int y = 8; y < 28; y++) {
        rig_do(rig, "setblock 3 %d 0 %s", y, y % 3 ? "sand" : "gravel");
    }
    assert_done(actor_dig(ada, AT(3, 7, 0)));
    rig_ticks(rig, 5);
    assert_block(rig, 3, 8, 0, "air");
    assert_block(rig, 3, 4, 0, "air");
    assert_true(falling_seen(ada, "sand") > 0);
    rig_ticks(rig, 100);
    for (int y = 8; y < 28; y++) {
        assert_block(rig, 3, y - 4, 0, y % 3 ? "sand" : "gravel");
    }
    assert_int_equal(count_blocks(rig, AT(3, 24, 0), AT(3, 28, 0), "air"), 5);
    rig_finish(rig);
}

TEST(it_sinks_through_water_and_breaks_on_a_torch_a_slab_or_a_player) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(0, 4, 0));
    rig_do(rig, "setblock 4 3 0 water");
    rig_do(rig, "setblock 6 4 0 torch");
    rig_do(rig, "setblock 8 4 0 planks_slab");
    for (int x = 0; x <= 8; x += x ? 2 : 4) {
        rig_do(rig, "setblock %d 9 0 sand", x);
    }
    rig_ticks(rig, 60);
    assert_block(rig, 4, 3, 0, "sand");
    assert_block(rig, 6, 4, 0, "torch");
    assert_int_equal(count_blocks(rig, AT(0, 4, 0), AT(8, 9, 0), "sand"), 0);
    assert_int_equal(actor_ground_count(ada, "sand") + actor_count(ada, "sand"), 3);
    rig_finish(rig);
}

TEST(what_is_in_the_air_lands_though_its_player_leaves_or_the_server_stops) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    for (int stops = 0; stops < 2; stops++) {
        Actor *ada = rig_join(rig, "ada");
        rig_do(rig, "setblock 3 200 0 sand");
        rig_ticks(rig, 5);
        assert_block(rig, 3, 200, 0, "air");
        actor_leave(ada);
        stops ? rig_restart(rig) : rig_ticks(rig, 200);
        assert_contains(rig_ask(rig, "getblock 3 %d 0", 4 + stops), "sand");
    }
    rig_finish(rig);
}

TEST(a_collapse_past_every_bound_loses_nothing) {
    Rig *rig = rig_start(FLAT "--sim-radius 3", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(-20, 4, 0));
    rig_do(rig, "fill -16 100 -16 15 119 15 sand");
    let_time_pass(rig, 600);
    assert_int_equal(count_blocks(rig, AT(-16, 4, -16), AT(15, 23, 15), "sand"), 32 * 32 * 20);
    assert_int_equal(entities_all(rig->sim, ENTITY_FALLING_BLOCK)->count, 0);
    rig_finish(rig);
}

TEST(a_regeneration_takes_what_is_in_the_air_too) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_join(rig, "ada");
    rig_do(rig, "setblock 3 250 3 sand");
    rig_ticks(rig, 5);
    rig_do(rig, "regenerate 3 3 3 3");
    let_time_pass(rig, 200);
    assert_int_equal(count_blocks(rig, AT(3, 4, 3), AT(3, 255, 3), "sand"), 0);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_falls_in_order_and_is_seen_to),
        cmocka_unit_test(it_sinks_through_water_and_breaks_on_a_torch_a_slab_or_a_player),
        cmocka_unit_test(what_is_in_the_air_lands_though_its_player_leaves_or_the_server_stops),
        cmocka_unit_test(a_collapse_past_every_bound_loses_nothing),
        cmocka_unit_test(a_regeneration_takes_what_is_in_the_air_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
