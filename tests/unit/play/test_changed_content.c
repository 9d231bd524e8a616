/* A host's own content, and what becomes of a world when it changes. */
#include <unistd.h>

#include "tests/unit/play/building.h"

#define SHAPE "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: bookshelf}\nlayers: [BB]\n"
#define GRINDS(ticks) "recipes: {grind: {takes: {gravel: 1}, gives: {sand: 1}, ticks: " ticks "}}\n"

static const Site mill = {"mill", {0, 4, -3}, FACE_SOUTH};

/* With NULL the file is removed. Returns the player, joined again. */
static Actor *restart_with(Rig *rig, const char *name, const char *text) {
    if (text) {
        rig_write_content(rig, name, text);
    } else {
        char *path = text_format("%s/%s", rig->content, name);
        assert_int_equal(unlink(path), 0);
        free(path);
    }
    rig_restart(rig);
    return rig_join(rig, "ada");
}

static Rig *start_with_a_working_mill(void) {
    Rig *rig = rig_start(FLAT, "multiblocks/mill.yaml", SHAPE GRINDS("1000"), NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, mill);
    actor_give(ada, "gravel", 4);
    assert_done(actor_use(ada, mill.trigger));
    assert_done(actor_put(ada, "gravel", 3));
    rig_ticks(rig, 400);
    return rig;
}

TEST(a_machine_whose_template_is_gone_or_different_is_inert_until_it_returns) {
    static const char *const changes[] = {
        NULL,
        "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: bookshelf}\nlayers: [BBB]\n" GRINDS("9"),
        "trigger: [0, 0, 0]\nmaster: [1, 0, 0]\nkey: {B: bookshelf}\nlayers: [BB]\n" GRINDS("9"),
        "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: glass}\nlayers: [BB]\n" GRINDS("9"),
    };
    Rig *rig = start_with_a_working_mill();
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Actor *ada = restart_with(rig, "multiblocks/mill.yaml", changes[i]);
        rig_ticks(rig, 700);
        assert_contains(rig_ask(rig, "machine 1 4 -3"), "\"working\":false,\"inert\":true");
        assert_done(actor_use(ada, mill.trigger));
        assert_true(ada->client->belongings.window.inert);
        assert_int_equal(actor_window_count(ada, "gravel"), 3);
        assert_string_equal(actor_put(ada, "gravel", 0), "no_room");
    }
    restart_with(rig, "multiblocks/mill.yaml", SHAPE GRINDS("1000"));
    rig_ticks(rig, 610);
    assert_contains(rig_ask(rig, "contents 0 4 -3"), "\"items\":{\"gravel\":2,\"sand\":1}");

    Actor *ada = restart_with(rig, "multiblocks/mill.yaml", NULL);
    assert_done(actor_use(ada, mill.trigger));
    assert_done(actor_take(ada, "sand", 0));
    assert_done(actor_dig(ada, mill.trigger));
    assert_int_equal(actor_ground_count(ada, "gravel"), 2);
    rig_finish(rig);
}

#define PORT(x, face, mode) "{at: [" #x ", 0, 0], face: " #face ", mode: " #mode "},"
#define WITH_PORTS(ports) SHAPE GRINDS("1000") "ports: [" ports "]"

/* Switches it, and back. */
static void assert_port(Actor *actor, int x, Face face, const char *mode) {
    assert_done(actor_hammer(actor, AT(x, 4, -3), face));
    assert_done(actor_hammer(actor, AT(x, 4, -3), face));
    assert_string_equal(actor->verdict.detail, mode);
}

TEST(a_machine_works_on_as_its_ports_change_and_switched_ones_keep_their_mode) {
    Rig *rig =
        rig_start(FLAT, "multiblocks/mill.yaml",
                  WITH_PORTS(PORT(1, up, input) PORT(0, south, input) PORT(1, south, input)), NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, mill);
    assert_done(actor_hammer(ada, AT(1, 4, -3), FACE_SOUTH));
    static const char *const changes[] = {
        WITH_PORTS(PORT(1, south, input) PORT(0, up, output) PORT(0, south, input)),
        WITH_PORTS(PORT(0, south, input) PORT(1, south, output)),
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        ada = restart_with(rig, "multiblocks/mill.yaml", changes[i]);
        assert_contains(rig_ask(rig, "machine 1 4 -3"), "\"inert\":false");
        assert_port(ada, 0, FACE_SOUTH, "input");
        assert_port(ada, 1, FACE_SOUTH, "output");
    }
    rig_finish(rig);
}

TEST(what_is_built_follows_its_block_as_states_come_and_go) {
    Rig *rig = rig_start(FLAT, "blocks/mine.yaml", "vine: {states: {leaf: [oak, ash, elm]}}", NULL);
    rig_do(rig, "setblock 1 4 -2 vine[leaf=ash]");
    rig_do(rig, "setblock 2 4 -2 vine[leaf=elm]");
    static const char *const changes[][3] = {
        {"vine: {states: {age: [0, 1], leaf: [oak, ash, elm]}}", "vine[age=0,leaf=ash]",
         "vine[age=0,leaf=elm]"},
        {"vine: {states: {age: [0, none], leaf: [oak, elm]}}", "vine[leaf=oak]", "vine[leaf=elm]"},
        {"vine:", "vine", "vine"},
        {"vine: {states: {leaf: [oak, ash, elm]}}", "vine[leaf=ash]", "vine[leaf=elm]"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Actor *ada = restart_with(rig, "blocks/mine.yaml", changes[i][0]);
        assert_string_equal(actor_block(ada, AT(1, 4, -2)), changes[i][1]);
        assert_string_equal(actor_block(ada, AT(2, 4, -2)), changes[i][2]);
    }
    rig_finish(rig);
}

TEST(a_renamed_block_or_item_stays_what_it_was_wherever_it_is) {
#define MILL_OF(block)                                                                             \
    "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: " block "}\nlayers: [BB]\n" GRINDS("9")
    Rig *rig = rig_start(SURVIVAL, "blocks/mine.yaml", "marble:", "items/mine.yaml",
                         "gem:", "multiblocks/mill.yaml", MILL_OF("marble"), NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "hammer", 1);
    site_form(ada, mill);
    actor_stand(ada, AT(0, 4, 0));
    rig_do(rig, "setblock 2 4 0 chest");
    actor_give(ada, "gem", 9);
    assert_done(actor_drop(ada, "gem", 2));
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_put(ada, "gem", 3));
    actor_give(ada, "marble", 5);
    assert_done(actor_place(ada, AT(-2, 4, 0), "marble"));
    actor_stand(ada, AT(0, 4, 8));
    int dropped = actor_ground_count(ada, "gem");
    assert_int_equal(dropped, 2);

    rig_write_content(rig, "items/mine.yaml", "ruby: {was: gem}");
    rig_write_content(rig, "multiblocks/mill.yaml", MILL_OF("calcite"));
    ada = restart_with(rig, "blocks/mine.yaml", "calcite: {was: [chalk, marble]}");
    assert_string_equal(rig_block(rig, AT(-2, 4, 0)), "calcite");
    assert_contains(rig_ask(rig, "machine 1 4 -3"), "\"inert\":false");
    assert_contains(rig_ask(rig, "contents 2 4 0"), "\"items\":{\"ruby\":3}");
    assert_true(actor_count(ada, "ruby") == 4 && actor_count(ada, "calcite") == 4);
    assert_int_equal(actor_ground_count(ada, "ruby"), dropped);
    assert_contains(rig_ask(rig, "history -2 4 0"), "calcite");
    assert_contains(rig_ask(rig, "history 2 4 0"), "ruby");
    rig_do(rig, "rollback ada 1h");
    assert_string_equal(rig_block(rig, AT(-2, 4, 0)), "air");
    rig_finish(rig);
}

TEST(changed_recipes_apply_at_once_and_lose_nothing) {
    Rig *rig = start_with_a_working_mill();
    restart_with(rig, "multiblocks/mill.yaml", SHAPE GRINDS("50"));
    rig_ticks(rig, 60);
    assert_contains(rig_ask(rig, "contents 0 4 -3"), "\"items\":{\"gravel\":2,\"sand\":1}");
    restart_with(rig, "multiblocks/mill.yaml", SHAPE);
    rig_ticks(rig, 60);
    assert_contains(rig_ask(rig, "contents 0 4 -3"),
                    "\"items\":{\"gravel\":2,\"sand\":1},\"recipe\":\"\"");
    rig_finish(rig);
}

TEST(an_item_that_is_gone_is_kept_and_returns) {
    const char *chisel = "chisel: {tile: hammer, tool: pickaxe, tier: 1, uses: 9}";
    Rig *rig = rig_start(SURVIVAL, "items/mine.yaml", chisel, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 chest");
    actor_give(ada, "chisel", 3);
    assert_done(actor_dig(ada, AT(0, 3, 2)));
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_move(ada, 1, -1, 0));
    assert_done(actor_await(ada, hamlet_drop(ada->client, 2, 0)));

    /* The newcomer must not take its id. */
    ada = restart_with(rig, "items/mine.yaml", "awl: {tile: hammer}");
    assert_contains(rig_ask(rig, "give ada chisel"), "unknown_item");
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_take(ada, "chisel", 0));
    assert_true(actor_count(ada, "chisel") == 3 && actor_count(ada, "awl") == 0);

    ada = restart_with(rig, "items/mine.yaml", chisel);
    assert_true(actor_count(ada, "chisel") == 3 && actor_slot(ada, 0).wear == 1);
    rig_do(rig, "setblock -2 4 0 stone");
    assert_done(actor_dig(ada, AT(-2, 4, 0)));
    assert_int_equal(actor_count(ada, "cobblestone"), 1);
    rig_finish(rig);
}

TEST(a_station_keeps_lost_slots_until_they_are_emptied) {
    Rig *rig = rig_start(FLAT, "stations/bookshelf.yaml", "slots: 9", NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 bookshelf");
    actor_give(ada, "coal", 5);
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_done(actor_move(ada, 0, INVENTORY_SLOTS + 8, 4));

    ada = restart_with(rig, "stations/bookshelf.yaml", NULL);
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_true(ada->client->belongings.window.inert);
    assert_done(actor_take(ada, "coal", 1));

    ada = restart_with(rig, "stations/bookshelf.yaml", "slots: 2");
    assert_done(actor_use(ada, AT(2, 4, 0)));
    assert_string_equal(actor_move(ada, 0, INVENTORY_SLOTS + 5, 0), "no_room");
    assert_done(actor_take(ada, "coal", 0));
    assert_int_equal(actor_count(ada, "coal"), 5);
    assert_int_equal(ada->client->belongings.window_slots, 2);
    rig_finish(rig);
}

/* The first YAML after the heading. The caller frees it. */
static char *example_in_the_manual(const char *heading) {
    Source manual;
    Error error;
    ASSERT_OK(source_read(TESTS_DIR "/../docs/content.md", &manual, &error), &error);
    char *text = text_copy_part((const char *)manual.text.data, manual.text.size);
    assert_contains(text, heading);
    const char *start = strstr(strstr(text, heading), "```yaml") + strlen("```yaml");
    char *example = text_copy_part(start, (size_t)(strstr(start, "```") - start));
    free(text);
    source_free(&manual);
    return example;
}

TEST(the_manuals_sawmill_works) {
    const Site sawmill = {"sawmill", {1, 4, -4}, FACE_SOUTH};
    char *example = example_in_the_manual("## A machine of your own");
    Rig *rig = rig_start(FLAT, "multiblocks/sawmill.yaml", example, NULL);
    free(example);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, sawmill);
    rig_do(rig, "setblock 0 6 -5 hopper");
    rig_do(rig, "setblock 3 4 -5 chest");
    actor_give(ada, "spruce_log", 2);
    actor_give(ada, "charcoal", 1);
    assert_done(actor_use(ada, AT(0, 6, -5)));
    assert_done(actor_put(ada, "spruce_log", 0));
    assert_done(actor_put(ada, "charcoal", 0));
    rig_ticks(rig, 200);
    assert_contains(rig_ask(rig, "contents 3 4 -5"), "\"items\":{\"planks\":12}");
    assert_done(actor_await(ada, hamlet_ask(ada->client, "machine", "Sawmill")));
    assert_contains(hamlet_answer(ada->client, ada->verdict.request),
                    "\"layers\":[[\"SSS\",\"SP.\"],[\"S..\",\"...\"]]");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_whose_template_is_gone_or_different_is_inert_until_it_returns),
        cmocka_unit_test(a_machine_works_on_as_its_ports_change_and_switched_ones_keep_their_mode),
        cmocka_unit_test(what_is_built_follows_its_block_as_states_come_and_go),
        cmocka_unit_test(a_renamed_block_or_item_stays_what_it_was_wherever_it_is),
        cmocka_unit_test(changed_recipes_apply_at_once_and_lose_nothing),
        cmocka_unit_test(an_item_that_is_gone_is_kept_and_returns),
        cmocka_unit_test(a_station_keeps_lost_slots_until_they_are_emptied),
        cmocka_unit_test(the_manuals_sawmill_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
