/* What the hammer does besides forming. */
#include "tests/unit/play/building.h"

static const Site oven = {"coke_oven", {0, 5, -8}, FACE_SOUTH};
static const Site kiln = {"alloy_kiln", {8, 5, -8}, FACE_SOUTH};

static int hammer_wear(const Actor *actor) {
    return actor_slot(actor, actor_slot_with(actor, "hammer")).wear;
}

TEST(a_hammer_forms_100_machines_and_only_forming_wears_it) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 furnace");
    rig_do(rig, "setblock 2 4 1 kiln_brick");
    assert_string_equal(actor_hammer(ada, AT(2, 4, 0), FACE_WEST), "no_item");
    actor_give(ada, "hammer", 1);
    assert_done(actor_hammer(ada, AT(2, 4, 0), FACE_WEST));
    assert_string_equal(actor_hammer(ada, AT(2, 4, 1), FACE_WEST), "no_match");
    assert_done(actor_dig(ada, AT(2, 4, 1)));
    for (int formed = 0; formed < 100; formed++) {
        assert_int_equal(hammer_wear(ada), formed);
        site_form(ada, kiln);
    }
    assert_int_equal(actor_count(ada, "hammer"), 0);
    rig_finish(rig);
}

TEST(a_hammers_lists_decide_what_it_forms) {
    static const struct {
        const char *hammer, *on_oven, *on_kiln;
    } cases[] = {
        {"only", "", "not_allowed"},          {"never", "not_allowed", ""},
        {"both", "", "not_allowed"},          {"none", "not_allowed", "not_allowed"},
        {"typo", "bad_hammer", "bad_hammer"},
    };
    Rig *rig =
        rig_start(SURVIVAL, "items/hammers.yaml",
                  "only: {tile: hammer, tool: hammer, allowed: [Coke_Oven]}\n"
                  "never: {tile: hammer, tool: hammer, denied: [coke_oven]}\n"
                  "both: {tile: hammer, tool: hammer, allowed: [coke_oven], denied: [coke_oven]}\n"
                  "none: {tile: hammer, tool: hammer, allowed: []}\n"
                  "typo: {tile: hammer, tool: hammer, allowed: [coke_oven], denied: [cake_oven]}\n",
                  NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        Site site = i % 2 ? kiln : oven;
        actor_give(ada, cases[i / 2].hammer, 1);
        site_approach(ada, site);
        site_build(rig, site);
        assert_string_equal(actor_hammer(ada, site.trigger, site.side),
                            i % 2 ? cases[i / 2].on_kiln : cases[i / 2].on_oven);
    }
    rig_finish(rig);
}

TEST(a_turned_block_goes_through_its_facings_and_keeps_what_it_holds) {
    static const char *const facings[] = {"north", "east", "south", "west", "down"};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 hopper");
    actor_give(ada, "coal", 3);
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_put(ada, "coal", 0));
    for (size_t i = 0; i < COUNT_OF(facings); i++) {
        assert_done(actor_hammer(ada, AT(2, 4, 0), FACE_UP));
        assert_string_equal(ada->verdict.text, "turned");
        assert_contains(actor_block(ada, AT(2, 4, 0)), facings[i]);
    }
    assert_int_equal(actor_window_count(ada, "coal"), 3);
    assert_string_equal(actor_hammer(ada, AT(1, 3, 0), FACE_UP), "no_match");
    rig_finish(rig);
}

TEST(a_switched_port_turns_the_flow_and_is_stored) {
    const Site crusher = {"crusher", {0, 5, -8}, FACE_SOUTH};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, crusher);
    assert_string_equal(actor_hammer(ada, crusher.trigger, FACE_SOUTH), "no_match");
    actor_give(ada, "iron_ore", 1);
    actor_give(ada, "coal", 1);
    assert_done(actor_use(ada, crusher.trigger));
    assert_done(actor_put(ada, "iron_ore", 0));
    assert_done(actor_put(ada, "coal", 0));
    actor_stand(ada, AT(5, 4, -9));
    assert_done(actor_hammer(ada, AT(2, 4, -9), FACE_EAST));
    assert_string_equal(ada->verdict.detail, "input");
    actor_stand(ada, AT(-5, 4, -9));
    assert_done(actor_hammer(ada, AT(-2, 4, -9), FACE_WEST));
    assert_string_equal(ada->verdict.detail, "output");
    rig_restart(rig);
    rig_do(rig, "setblock 3 4 -9 chest");
    rig_do(rig, "setblock -3 4 -9 chest");
    rig_join(rig, "ada");
    rig_ticks(rig, 120);
    assert_contains(rig_ask(rig, "contents -3 4 -9"), "\"items\":{\"iron_grit\":2}");
    assert_contains(rig_ask(rig, "contents 3 4 -9"), "\"items\":{}");
    rig_finish(rig);
}

static int times_heard(const Actor *actor, const char *text) {
    int count = 0;
    ARRAY_EACH (i, &actor->events) {
        const HamletEvent *event = &actor->events.items[i];
        count += event->type == HAMLET_CHAT && strcmp(event->text, text) == 0;
    }
    return count;
}

TEST(a_players_first_machine_of_each_kind_is_announced_once) {
    Rig *rig = rig_start(FLAT, NULL);
    for (int run = 0; run < 2; run++) {
        Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
        site_form(ada, oven);
        site_form(ada, oven);
        site_form(run ? ada : bo, kiln);
        assert_int_equal(times_heard(bo, "ada has formed their first coke_oven"), !run);
        assert_int_equal(times_heard(bo, "ada has formed their first alloy_kiln"), run);
        rig_restart(rig);
    }
    assert_contains(rig_ask(rig, "player bo"), "\"advancements\":[\"alloy_kiln\"]");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hammer_forms_100_machines_and_only_forming_wears_it),
        cmocka_unit_test(a_hammers_lists_decide_what_it_forms),
        cmocka_unit_test(a_turned_block_goes_through_its_facings_and_keeps_what_it_holds),
        cmocka_unit_test(a_switched_port_turns_the_flow_and_is_stored),
        cmocka_unit_test(a_players_first_machine_of_each_kind_is_announced_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
