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
        SHAPE "ports: [{at: [0, 0, 0], face: up, mode: input}]\n" GRINDS("9"),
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
        cmocka_unit_test(changed_recipes_apply_at_once_and_lose_nothing),
        cmocka_unit_test(an_item_that_is_gone_is_kept_and_returns),
        cmocka_unit_test(a_station_keeps_lost_slots_until_they_are_emptied),
        cmocka_unit_test(the_manuals_sawmill_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
