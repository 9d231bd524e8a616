/* Claims are fair, visitors get what an area allows them, and nothing crosses in to change it. */
#include "server/sim/key_values.h"
#include "tests/unit/play/handling.h"

static const char *type(Actor *actor, const char *line) {
    rig_ticks(actor->rig, 10); /* chat has a rate */
    return actor_await(actor, hamlet_say(actor->client, line));
}

static void assert_taken(Actor *actor, const char *line, const char *why) {
    assert_string_equal(type(actor, line), "taken");
    assert_contains(actor->verdict.text, why);
}

/* A floor of 16 planks, from that corner. */
static void build_floor(Actor *actor, int x, int z) {
    for (int i = 0; i < 16; i++) {
        actor_stand(actor, AT(x + i % 4, 4, z + i / 4 + 2));
        assert_done(actor_place(actor, AT(x + i % 4, 4, z + i / 4), "planks"));
    }
}

TEST(no_claim_takes_a_build_or_a_slice_of_it_without_consent) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    build_floor(ada, 50, 50);
    actor_stand(ada, AT(0, 4, 0));
    build_floor(eve, 56, 50);
    assert_taken(eve, "/area add all 40 40 70 70", "ada has built there");
    actor_stand(eve, AT(53, 5, 53));
    assert_taken(eve, "/area add slice 53 53 53 53", "ada has built there");
    actor_stand(eve, AT(55, 4, 55));
    assert_done(type(eve, "/area add own 54 40 70 70"));
    assert_taken(eve, "/area resize own 40 40 70 70", "/area consent eve");
    assert_done(type(ada, "/area consent eve"));
    assert_done(type(eve, "/area resize own 40 40 70 70"));
    actor_leave(ada);
    assert_done(type(eve, "/area resize own 40 40 80 80"));
    rig_restart(rig);
    assert_contains(rig_ask(rig, "area at 80 80"), "[40,40,80,80]");
    rig_finish(rig);
}

TEST(no_claim_takes_a_container_or_what_is_kept_in_an_ownerless_one) {
    Rig *rig = rig_start(FLAT "--history-days 0", NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_stand(ada, AT(52, 4, 50));
    assert_done(actor_place(ada, AT(50, 4, 50), "chest"));
    actor_leave(ada);
    actor_stand(eve, AT(52, 4, 50));
    assert_done(actor_hammer(eve, AT(50, 4, 50), FACE_EAST));
    assert_taken(eve, "/area add grab 45 45 55 55", "ada has a container there");
    rig_do(rig, "ban ada 1d");
    assert_taken(eve, "/area add grab 45 45 55 55", "ada has a container there");
    rig_do(rig, "ban ada");
    assert_done(type(eve, "/area add grab 45 45 55 55"));
    rig_finish(rig);

    rig = rig_start(FLAT, NULL);
    ada = rig_join(rig, "ada");
    eve = rig_join(rig, "eve");
    rig_do(rig, "setblock 50 4 50 chest");
    actor_stand(ada, AT(52, 4, 50));
    actor_give(ada, "coal", 3);
    assert_done(actor_use(ada, AT(50, 4, 50)));
    assert_done(actor_put(ada, "coal", 0));
    actor_leave(ada);
    actor_stand(eve, AT(52, 4, 50));
    assert_taken(eve, "/area add grab 45 45 55 55", "ada keeps items there");
    int tries = 1;
    while (strcmp(type(eve, "/area add grab 45 45 55 55"), "too_soon") != 0) {
        assert_true(++tries <= 10);
    }
    rig_finish(rig);
}

TEST(no_claim_cages_a_player_and_no_loiterer_keeps_a_builder_from_hers) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "fill 60 4 60 64 6 64 stone");
    rig_do(rig, "fill 61 4 61 63 5 63 air");
    actor_stand(bo, AT(62, 4, 62));
    actor_stand(ada, AT(50, 4, 50));
    assert_taken(ada, "/area add home 45 45 70 70", "bo is standing there");
    build_floor(ada, 50, 50);
    assert_taken(ada, "/area add home 45 45 70 70", "bo is standing there");
    rig_do(rig, "fill 60 4 62 60 5 62 air");
    assert_done(type(ada, "/area add home 45 45 70 70"));
    assert_string_equal(actor_dig(bo, AT(64, 4, 62)), "protected");
    assert_contains(bo->verdict.text, "/stuck");
    rig_finish(rig);
}

TEST(an_owner_keeps_a_machine_that_sticks_out) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add west 60 60 71 80 ada");
    rig_do(rig, "fill 70 4 70 72 6 72 coke_brick");
    actor_stand(ada, AT(68, 4, 71));
    assert_done(actor_hammer(ada, AT(70, 5, 71), FACE_WEST));
    actor_stand(bo, AT(75, 4, 71));
    assert_taken(bo, "/area add east 72 60 80 80", "a machine of the area west");
    rig_do(rig, "area add east 72 60 80 80 bo");
    assert_string_equal(actor_use(bo, AT(72, 5, 71)), "protected");
    assert_string_equal(actor_dig(bo, AT(72, 5, 71)), "protected");
    assert_done(actor_use(ada, AT(70, 5, 71)));
    actor_stand(ada, AT(75, 4, 72));
    assert_string_equal(actor_dig(ada, AT(72, 5, 71)), "protected");
    actor_stand(ada, AT(68, 4, 71));
    assert_done(actor_dig(ada, AT(70, 5, 71)));
    rig_finish(rig);
}

TEST(each_right_of_visitors_opens_its_own_kind_alone) {
    static const struct {
        const char *right, *block;
        BlockPos cell;
    } kinds[] = {{"doors", "door", {3, 4, 0}},
                 {"containers", "chest", {0, 4, 3}},
                 {"workstations", "furnace", {-3, 4, 0}}};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *bo = rig_join(rig, "bo");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_done(actor_place(bo, kinds[i].cell, kinds[i].block));
    }
    rig_do(rig, "area add village -20 -20 20 20");
    for (size_t allowed = 0; allowed < COUNT_OF(kinds); allowed++) {
        rig_do(rig, "area allow village %s", kinds[allowed].right);
        rig_restart(rig);
        bo = rig_join(rig, "bo");
        actor_give(bo, "iron_ore", 1);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            assert_string_equal(actor_dig(bo, kinds[i].cell), "protected");
            assert_string_equal(actor_use(bo, kinds[i].cell), i == allowed ? "" : "protected");
        }
        if (allowed > 0) {
            assert_done(actor_put(bo, "iron_ore", 1));
        }
        rig_do(rig, "area deny village %s", kinds[allowed].right);
        rig_ticks(rig, 1);
        assert_false(actor_has_window(bo));
    }
    rig_do(rig, "area trust village *");
    assert_contains(rig_ask(rig, "area deny village doors"), "everyone is trusted");
    assert_done(actor_dig(bo, kinds[1].cell));
    assert_string_equal(type(bo, "/area remove village"), "not_allowed");
    rig_do(rig, "area untrust village *");
    assert_string_equal(actor_dig(bo, kinds[2].cell), "protected");
    rig_finish(rig);
}

TEST(an_area_of_the_first_release_allows_picking_up_alone_until_that_is_denied) {
    Rig *rig = rig_start(FLAT, NULL);
    kv_write(rig->sim, "area", "old",
             json_loads("{\"ground\":[-9,-9,9,9],\"owner\":0,\"members\":[]}", 0, NULL));
    rig_restart(rig);
    assert_contains(rig_ask(rig, "area at 0 0"),
                    "\"trusts_everyone\":false,\"visitors\":[\"pickup\"]");
    Actor *bo = rig_join(rig, "bo");
    actor_give(bo, "coal", 2);
    assert_done(actor_drop(bo, "coal", 1));
    rig_do(rig, "area deny old pickup");
    assert_string_equal(actor_drop(bo, "coal", 1), "protected");
    actor_stand(bo, AT(6, 4, 0));
    rig_ticks(rig, 2);
    actor_stand(bo, AT(0, 4, 0));
    rig_ticks(rig, 2);
    assert_int_equal(actor_count(bo, "coal"), 1);
    rig_do(rig, "area allow old pickup");
    rig_ticks(rig, 2);
    assert_int_equal(actor_count(bo, "coal"), 2);
    rig_finish(rig);
}

TEST(areas_are_handed_over_within_the_limits_and_released_at_once) {
    Rig *rig = rig_start(FLAT "--areas-per-player 1", NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add farm 40 40 240 50 ada");
    rig_do(rig, "area add hut 40 60 50 70 bo");
    assert_string_equal(type(bo, "/area give farm bo"), "not_allowed");
    assert_string_equal(type(bo, "/area resize farm 40 40 41 41"), "not_allowed");
    assert_string_equal(type(ada, "/area give farm bo"), "too_many");
    assert_string_equal(type(ada, "/area resize farm 40 40 241 50"), "too_large");
    assert_done(type(ada, "/area resize farm 40 40 200 50"));
    assert_contains(rig_ask(rig, "area at 201 50"), "unknown_area");
    assert_contains(rig_ask(rig, "area resize farm 40 40 50 60"), "taken");
    assert_done(type(bo, "/area remove hut"));
    assert_done(type(ada, "/area give farm bo"));
    assert_done(type(bo, "/area accept farm"));
    assert_string_equal(type(ada, "/area remove farm"), "not_allowed");
    rig_do(rig, "area add hut 40 60 50 70 bo");
    rig_do(rig, "area add mill 40 80 50 90 ada");
    rig_restart(rig);
    rig_do(rig, "ban bo");
    rig_do(rig, "area release bo");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "area at 45 45"), "unknown_area");
    assert_contains(rig_ask(rig, "area at 45 65"), "unknown_area");
    rig_do(rig, "area at 45 85");
    rig_finish(rig);
}

TEST(a_strangers_water_stops_at_the_border_and_the_owners_flows) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add farm 40 20 60 80 ada");
    actor_stand(ada, AT(43, 4, 45));
    actor_stand(bo, AT(37, 4, 45));
    assert_done(actor_place(bo, AT(39, 4, 45), "water"));
    rig_ticks(rig, 60);
    assert_contains(rig_block(rig, AT(39, 4, 46)), "water");
    assert_string_equal(rig_block(rig, AT(40, 4, 45)), "air");
    assert_done(actor_place(ada, AT(40, 4, 45), "red_flower"));
    rig_ticks(rig, 60);
    assert_string_equal(rig_block(rig, AT(40, 4, 45)), "red_flower");
    assert_done(actor_dig(ada, AT(40, 3, 46)));
    rig_ticks(rig, 20);
    actor_stand(ada, AT(37, 4, 43));
    assert_done(actor_place(ada, AT(39, 4, 45), "stone"));
    rig_do(rig, "setblock 39 4 30 water");
    rig_ticks(rig, 80);
    for (int z = 20; z < 60; z++) {
        assert_string_equal(rig_block(rig, AT(40, 4, z)), z == 45 ? "red_flower" : "air");
    }

    actor_stand(ada, AT(37, 4, 70));
    assert_done(actor_place(ada, AT(39, 4, 70), "water"));
    rig_ticks(rig, 60);
    assert_contains(rig_block(rig, AT(44, 4, 70)), "water");
    rig_finish(rig);
}

/* Stands in for a plugin that guards all from y = 5 up, and all from x = 8 on. */
static const char *guard(void *context, const Event *event) {
    ++*(int *)context;
    return event->place.y >= 5 || event->place.x >= 8 ? "no" : NULL;
}

TEST(a_veto_covers_other_halves_and_consequences_and_is_not_asked_for_ever) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    assert_done(actor_place(ada, AT(0, 4, -3), "door"));
    rig_do(rig, "setblock -3 4 3 dirt");
    rig_do(rig, "setblock -3 5 3 torch");
    int asked = 0;
    Listener listener = {1U << EVENT_DIG | 1U << EVENT_PLACE, guard, &asked};
    events_listen(rig->sim, &listener);
    assert_string_equal(actor_dig(ada, AT(0, 4, -3)), "cancelled");
    assert_string_equal(actor_place(ada, AT(-3, 4, 0), "door"), "cancelled");
    assert_done(actor_dig(ada, AT(-3, 4, 3)));
    assert_string_equal(rig_block(rig, AT(-3, 5, 3)), "torch");
    assert_done(actor_place(ada, AT(5, 4, 0), "water"));
    rig_ticks(rig, 80);
    assert_contains(rig_block(rig, AT(7, 4, 0)), "water");
    assert_string_equal(rig_block(rig, AT(8, 4, 0)), "air");
    asked = 0;
    rig_ticks(rig, 20);
    assert_int_equal(asked, 0);
    list_remove(&listener.link);
    rig_finish(rig);
}

static const char *claim(Actor *actor, const char *verb_and_name, Area ground) {
    char line[100];
    text_print(line, sizeof line, "/area %s %d %d %d %d", verb_and_name, ground.min.x, ground.min.z,
               ground.max.x, ground.max.z);
    actor_stand(actor, AT(ground.min.x, 4, ground.min.z));
    return type(actor, line);
}

static void assert_ring(Actor *actor, const char *verb_and_name, Area ground) {
    assert_string_equal(claim(actor, verb_and_name, ground), "not_allowed");
    assert_contains(actor->verdict.text, "ring");
}

TEST(no_claim_closes_a_ring_round_the_spawn) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add village -20 -20 20 20");
    assert_string_equal(claim(eve, "add gate", (Area){{22, -2}, {23, 2}}), "not_allowed");
    assert_done(claim(eve, "add north", (Area){{-30, -30}, {30, -30}}));
    assert_done(claim(bo, "add south", (Area){{-30, 30}, {30, 30}}));
    assert_done(claim(eve, "add west", (Area){{-31, -29}, {-31, 29}}));
    assert_ring(bo, "add east", (Area){{30, -29}, {30, 28}});
    assert_done(claim(bo, "add east", (Area){{30, -29}, {30, 27}}));
    assert_ring(bo, "resize east", (Area){{30, -29}, {30, 29}});
    assert_ring(eve, "add plug", (Area){{31, 28}, {31, 29}});
    rig_do(rig, "area remove east");
    rig_do(rig, "border set 0 0 40");
    assert_done(claim(bo, "add first", (Area){{31, -30}, {40, -30}}));
    assert_ring(bo, "add second", (Area){{31, 30}, {40, 30}});
    rig_finish(rig);
}

TEST(plots_may_lie_side_by_side_but_nobody_surrounds_a_neighbour) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo");
    assert_done(claim(bo, "add home", (Area){{50, 50}, {59, 59}}));
    actor_stand(bo, AT(0, 4, 0));
    assert_string_equal(claim(eve, "add home", (Area){{49, 49}, {60, 49}}), "taken");
    assert_contains(eve->verdict.text, "already named home; try home2");
    assert_string_equal(claim(eve, "add north", (Area){{49, 49}, {60, 50}}), "taken");
    assert_contains(eve->verdict.text, "home has some of that ground");
    assert_done(claim(eve, "add north", (Area){{49, 49}, {60, 49}}));
    assert_done(claim(eve, "add west", (Area){{49, 50}, {49, 59}}));
    assert_done(claim(eve, "add east", (Area){{60, 50}, {60, 59}}));
    assert_ring(eve, "add south", (Area){{49, 60}, {60, 60}});
    actor_stand(eve, AT(0, 4, 0));
    assert_done(claim(bo, "add south", (Area){{49, 60}, {60, 60}}));
    rig_finish(rig);
}

TEST(several_players_together_take_nobodys_last_path) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo"), *cy = rig_join(rig, "cy");
    rig_do(rig, "area add home 50 50 59 59 bo");
    assert_done(claim(eve, "add north", (Area){{49, 49}, {60, 49}}));
    assert_done(claim(cy, "add west", (Area){{49, 50}, {49, 59}}));
    assert_done(claim(eve, "add east", (Area){{60, 50}, {60, 59}}));
    assert_ring(cy, "add south", (Area){{49, 60}, {60, 60}});
    assert_ring(cy, "add south", (Area){{49, 61}, {60, 61}});
    assert_ring(cy, "add south", (Area){{49, 60}, {59, 60}});
    assert_done(claim(cy, "add south", (Area){{49, 60}, {57, 60}}));

    /* A pocket of open land is no path, but the owner's other area is. */
    rig_do(rig, "area resize home 50 54 59 59");
    assert_ring(cy, "resize south", (Area){{49, 60}, {60, 60}});
    assert_done(claim(bo, "add drive", (Area){{58, 60}, {59, 70}}));
    actor_stand(bo, AT(0, 4, 0));
    assert_done(claim(eve, "add left", (Area){{57, 61}, {57, 71}}));
    assert_done(claim(cy, "add right", (Area){{60, 60}, {60, 71}}));
    assert_ring(eve, "add plug", (Area){{58, 71}, {59, 71}});
    rig_finish(rig);
}

TEST(a_neighbour_can_consent_to_be_surrounded) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve"), *bo = rig_join(rig, "bo");
    rig_do(rig, "area add home 50 50 59 59 bo");
    rig_do(rig, "area add north 49 49 60 49 eve");
    rig_do(rig, "area add west 49 50 49 59 eve");
    rig_do(rig, "area add east 60 50 60 59 eve");
    assert_ring(eve, "add south", (Area){{49, 60}, {60, 60}});
    assert_contains(eve->verdict.text, "an area of bo");
    assert_done(type(bo, "/area consent eve"));
    assert_done(claim(eve, "add south", (Area){{49, 60}, {60, 60}}));
    rig_finish(rig);
}

TEST(digging_away_anothers_things_clears_no_land_for_a_claim) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    build_floor(ada, 50, 50);
    actor_stand(ada, AT(82, 4, 80));
    assert_done(actor_place(ada, AT(80, 4, 80), "chest"));
    actor_stand(ada, AT(0, 4, 0));
    actor_stand(eve, AT(48, 4, 50));
    assert_done(actor_dig(eve, AT(50, 4, 50)));
    assert_done(actor_place(eve, AT(50, 4, 50), "dirt"));
    assert_taken(eve, "/area add hut 45 45 55 55", "ada has lately had things dug away");
    actor_stand(eve, AT(82, 4, 80));
    assert_done(actor_dig(eve, AT(80, 4, 80)));
    assert_taken(eve, "/area add yard 75 75 85 85", "ada has lately had things dug away");
    rig->sim->now += (int64_t)3 * DAY_SECONDS;
    assert_done(type(eve, "/area add yard 75 75 85 85"));

    /* Whoever built there first can clear away what was put in her way. */
    build_floor(ada, 150, 150);
    actor_stand(eve, AT(146, 4, 150));
    assert_done(actor_place(eve, AT(148, 4, 150), "chest"));
    actor_leave(eve);
    actor_stand(ada, AT(146, 4, 150));
    assert_done(actor_dig(ada, AT(148, 4, 150)));
    assert_done(type(ada, "/area add house 145 145 155 155"));
    rig_finish(rig);
}

TEST(a_machine_stays_its_builders_whoever_breaks_or_strikes_it) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    for (int x = 80; x <= 180; x += 100) {
        rig_do(rig, "fill %d 4 84 %d 6 84 stone", x, x);
        actor_stand(ada, AT(x, 7, 84));
        for (int i = 0; i < 8; i++) {
            assert_done(actor_place(ada, AT(x + i % 2, 4 + i / 4, 80 + i / 2 % 2), "kiln_brick"));
        }
        Actor *striker = x == 80 ? ada : eve;
        actor_stand(striker, AT(x + 1, 4, 83));
        assert_done(actor_hammer(striker, AT(x + 1, 5, 81), FACE_SOUTH));
    }
    actor_stand(ada, AT(0, 4, 0));
    assert_taken(eve, "/area add kiln 175 75 190 90", "ada");
    actor_stand(eve, AT(81, 4, 83));
    assert_done(actor_dig(eve, AT(81, 5, 81)));
    assert_taken(eve, "/area add kiln 75 75 90 90", "ada has lately had things dug away");
    actor_stand(ada, AT(181, 4, 83));
    assert_done(type(ada, "/area add kiln 175 75 190 90"));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_claim_takes_a_build_or_a_slice_of_it_without_consent),
        cmocka_unit_test(no_claim_takes_a_container_or_what_is_kept_in_an_ownerless_one),
        cmocka_unit_test(no_claim_cages_a_player_and_no_loiterer_keeps_a_builder_from_hers),
        cmocka_unit_test(an_owner_keeps_a_machine_that_sticks_out),
        cmocka_unit_test(each_right_of_visitors_opens_its_own_kind_alone),
        cmocka_unit_test(an_area_of_the_first_release_allows_picking_up_alone_until_that_is_denied),
        cmocka_unit_test(areas_are_handed_over_within_the_limits_and_released_at_once),
        cmocka_unit_test(a_strangers_water_stops_at_the_border_and_the_owners_flows),
        cmocka_unit_test(a_veto_covers_other_halves_and_consequences_and_is_not_asked_for_ever),
        cmocka_unit_test(no_claim_closes_a_ring_round_the_spawn),
        cmocka_unit_test(plots_may_lie_side_by_side_but_nobody_surrounds_a_neighbour),
        cmocka_unit_test(several_players_together_take_nobodys_last_path),
        cmocka_unit_test(a_neighbour_can_consent_to_be_surrounded),
        cmocka_unit_test(digging_away_anothers_things_clears_no_land_for_a_claim),
        cmocka_unit_test(a_machine_stays_its_builders_whoever_breaks_or_strikes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
