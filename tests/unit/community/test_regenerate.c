/* Land that is returned to what the generator gives, and brought back. */
#include "server/sim/commits.h"
#include "server/sim/key_values.h"
#include "storage/db/audit.h"
#include "storage/db/schema.h"
#include "storage/tables/registry.h"
#include "tests/unit/play/building.h"

/* Its parts lie on both sides of x = 16. */
static const Site oven = {"coke_oven", {16, 5, 8}, FACE_SOUTH};
static const BlockPos chest = {3, 4, 3};

static void stock_chest(Actor *actor, BlockPos cell, const char *item, int count) {
    actor_stand(actor, AT(cell.x, 4, cell.z + 2));
    actor_give(actor, "chest", 1);
    assert_done(actor_place(actor, cell, "chest"));
    actor_give(actor, item, count);
    assert_done(actor_use(actor, cell));
    assert_done(actor_put(actor, item, 0));
}

static void assert_file_is_sound(const Rig *rig) {
    Error error;
    Database *database = database_open(rig->setup.path, false, &error);
    database->schema = &world_schema;
    database->format = world_schema.format;
    Problems problems = {0};
    assert_true(audit_world(database, &(RowCounts){0}, &problems));
    assert_int_equal(problems.count, 0);
    problems_free(&problems);
    database_close(database);
}

/* A chest of 9 coal, an oven with 5 more, and 2 planks on the ground. */
static Rig *homestead(Actor **ada) {
    Rig *rig = rig_start(FLAT, NULL);
    *ada = rig_join(rig, "ada");
    rig_do(rig, "role ada admin");
    site_form(*ada, oven);
    rig_do(rig, "mode ada survival");
    actor_give(*ada, "coal", 5);
    assert_done(actor_use(*ada, oven.trigger));
    assert_done(actor_put(*ada, "coal", 0));
    stock_chest(*ada, chest, "coal", 9);
    actor_give(*ada, "planks", 2);
    assert_done(actor_drop(*ada, "planks", 0));
    actor_stand(*ada, AT(10, 4, 14));
    return rig;
}

static void assert_homestead_stands(Rig *rig) {
    assert_contains(rig_ask(rig, "contents 3 4 3"), "{\"coal\":9}");
    assert_contains(rig_ask(rig, "contents 16 5 8"), "{\"coal\":5}");
    assert_contains(rig_ask(rig, "machine 15 5 8"), "\"inert\":false");
    assert_contains(rig_ask(rig, "regenerate 0 0 31 15 preview"),
                    "\"chunks\":2,\"blocks\":28,\"containers\":1,\"machines\":1,\"items\":16");
    assert_file_is_sound(rig);
}

TEST(land_is_untouched_again_as_the_preview_said_and_comes_back_after_a_restart) {
    Actor *ada;
    Rig *rig = homestead(&ada);
    rig_do(rig, "area add farm 20 0 40 9");
    assert_homestead_stands(rig);
    assert_contains(rig_ask(rig, "regenerate 20 3 1 1"),
                    "\"blocks\":28,\"containers\":1,\"machines\":1,\"items\":16,\"areas\":1");
    assert_string_equal(
        rig->words, "Regenerated 2 chunks, from 0 0 to 31 15, and destroyed 28 changed "
                    "blocks, 1 container, 1 machine and 16 items.\nThat land is in 1 area: farm.\n"
                    "Type undo to take it back.");
    rig_ticks(rig, 100);
    actor_sync(ada);
    assert_string_equal(actor_block(ada, chest), "air");
    assert_int_equal(actor_ground_count(ada, "planks"), 0);
    assert_int_equal(commit_stats(rig->sim).chunks_stored, 0);
    assert_file_is_sound(rig);

    rig_restart(rig);
    rig_do(rig, "undo");
    assert_string_equal(rig->words,
                        "Undid the regeneration of 2 chunks, from 0 0 to 31 15, and put "
                        "back 28 blocks, 1 container, 1 machine and 16 items.");
    assert_homestead_stands(rig);
    assert_contains(rig_ask(rig, "undo"), "nothing_to_undo");
    rig_restart(rig);
    assert_homestead_stands(rig);
    rig_finish(rig);
}

TEST(a_machine_over_the_edge_comes_apart_and_back_if_its_other_parts_still_stand) {
    Actor *ada;
    Rig *rig = homestead(&ada);
    for (int x = 0; x <= 16; x += 16) {
        assert_contains(rig_ask(rig, "regenerate %d 0 %d 0", x, x), "\"machines\":1");
        assert_contains(rig_ask(rig, "machine %d 5 8", x ? 15 : 16), "no_machine");
        assert_string_equal(rig_block(rig, AT(x ? 15 : 16, 5, 8)), "coke_brick");
        assert_file_is_sound(rig);
        rig_do(rig, "undo");
        assert_homestead_stands(rig);
    }
    rig_do(rig, "regenerate 0 0 0 0");
    rig_do(rig, "setblock 17 6 8 air");
    assert_contains(rig_ask(rig, "undo"), "\"spilled\":1");
    assert_contains(rig_ask(rig, "machine 15 5 8"), "no_machine");
    actor_sync(ada);
    assert_int_equal(actor_ground_count(ada, "coal"), 5);
    assert_file_is_sound(rig);
    rig_finish(rig);
}

TEST(undo_keeps_what_was_built_since_and_spills_what_is_in_the_way) {
    Actor *ada;
    Rig *rig = homestead(&ada);
    rig_do(rig, "regenerate 0 0 31 15");
    rig_do(rig, "regenerate 0 0 31 15"); /* by mistake */
    rig_do(rig, "undo");
    stock_chest(ada, AT(8, 4, 3), "log", 4);
    stock_chest(ada, AT(15, 4, 8), "stone", 7);
    actor_stand(ada, AT(10, 4, 14));
    assert_contains(rig_ask(rig, "undo"), "\"overwritten\":1,\"spilled\":1");
    assert_contains(rig_ask(rig, "contents 8 4 3"), "{\"log\":4}");
    assert_contains(rig_ask(rig, "contents 15 4 8"), "{\"coal\":5}");
    actor_sync(ada);
    assert_int_equal(actor_ground_count(ada, "stone"), 7);
    assert_file_is_sound(rig);
    rig_finish(rig);
}

/* Each commit is what a crash could leave. */
static void cut_short(Rig *rig, const char *line) {
    Terminal terminal = {&rig->frame.shell, .input_ended = true};
    buffer_append_text(&terminal.input, line);
    json_t *reply;
    rig->frame.shell.cell_allowance = 1;
    while (!(reply = terminal_advance(&terminal))) {
        rig_settle(rig);
        rig->frame.shell.is_closing = rig->frame.shell.cell_allowance <= 0;
    }
    assert_contains(json_string_value(json_object_get(reply, "message")), "after 1 chunks");
    json_decref(reply);
    terminal_free(&terminal);
    rig_restart(rig);
    assert_file_is_sound(rig);
}

TEST(what_is_cut_short_can_be_undone_and_so_can_the_rest_of_an_undo) {
    Actor *ada;
    Rig *rig = homestead(&ada);
    cut_short(rig, "regenerate 0 0 31 15");
    assert_contains(rig_ask(rig, "getblock 15 5 8"), "air");
    assert_contains(rig_ask(rig, "getblock 16 5 8"), "coke_brick");
    rig_do(rig, "undo");
    assert_homestead_stands(rig);
    rig_do(rig, "regenerate 0 0 31 15");
    cut_short(rig, "undo");
    assert_contains(rig_ask(rig, "getblock 15 5 8"), "air");
    rig_do(rig, "undo");
    assert_homestead_stands(rig);
    rig_finish(rig);
}

TEST(a_rollback_ignores_the_history_from_before_and_undo_takes_the_last_first) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *bo = rig_join(rig, "bo");
    rig_do(rig, "setblock 3 4 3 planks");
    actor_stand(bo, AT(3, 4, 5));
    assert_done(actor_dig(bo, AT(3, 4, 3)));
    rig_do(rig, "setblock 20 4 3 stone");
    rig_do(rig, "regenerate 0 0 0 0");
    assert_contains(rig_ask(rig, "rollback bo 1h"), "\"blocks\":0");
    assert_contains(rig_ask(rig, "undo"), "the last rollback changed nothing");
    assert_string_equal(rig_block(rig, AT(3, 4, 3)), "air");
    assert_contains(rig_ask(rig, "undo"), "regeneration");

    rig_do(rig, "regenerate 20 0 20 0");
    assert_contains(rig_ask(rig, "rollback bo 1h"), "\"blocks\":1");
    rig_do(rig, "regenerate 0 0 0 0");
    rig_do(rig, "role bo moderator");
    assert_string_equal(actor_await(bo, hamlet_say(bo->client, "/undo")), "not_allowed");
    rig_do(rig, "undo");
    assert_string_equal(rig_block(rig, AT(3, 4, 3)), "planks");
    rig_do(rig, "undo");
    assert_string_equal(rig_block(rig, AT(3, 4, 3)), "air");
    assert_string_equal(rig_block(rig, AT(20, 4, 3)), "air");
    rig_do(rig, "undo");
    assert_string_equal(rig_block(rig, AT(20, 4, 3)), "stone");
    rig_finish(rig);
}

TEST(nobody_is_buried_and_water_that_is_cut_off_drains) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 2 1 2 5 3 5 air");
    actor_stand(ada, AT(3, 1, 3));
    rig_do(rig, "setblock 15 4 12 water");
    rig_ticks(rig, 60);
    assert_contains(rig_block(rig, AT(18, 4, 12)), "water");
    rig_do(rig, "regenerate 0 0 0 0");
    rig_ticks(rig, 200);
    assert_contains(rig_ask(rig, "player ada"), "[3.5,4.0,3.5]");
    assert_string_equal(rig_block(rig, AT(18, 4, 12)), "air");
    rig_finish(rig);
}

static BlockPos find_loot(Rig *rig) {
    BlockPos feet = cell_containing(players_online(rig->sim)->items[0]->entity.motion.feet);
    for (int i = 0; i < 7 * 7; i++) {
        ChunkPos at = {chunk_containing(feet).x - 3 + i % 7, chunk_containing(feet).z - 3 + i / 7};
        rig_do(rig, "getblock %d 0 %d", at.x * CHUNK_EDGE, at.z * CHUNK_EDGE);
        const Chunk *chunk = world_chunk(rig->sim->world, at);
        for (int cell = 50 * CHUNK_COLUMNS; cell < 120 * CHUNK_COLUMNS; cell++) {
            if (strstr(rig->sim->content->blocks.items[chunk_get(chunk, cell)].text, "loot=")) {
                return block_of_cell(at, cell);
            }
        }
    }
    fail_msg("the village has no chest");
    return feet;
}

TEST(a_chest_that_was_looted_comes_back_empty) {
    Rig *rig = rig_start("--seed 7", NULL);
    Actor *ada = rig_join(rig, "ada");
    BlockPos at = find_loot(rig);
    rig_do(rig, "regenerate %d %d %d %d", at.x, at.z, at.x, at.z);
    assert_contains(rig_ask(rig, "contents %d %d %d", XYZ(at)), "\"unopened_loot\":true");
    actor_stand(ada, AT(at.x, at.y + 1, at.z));
    assert_done(actor_use(ada, at));
    assert_null(strstr(rig_ask(rig, "contents %d %d %d", XYZ(at)), "\"items\":{}"));
    assert_contains(rig_ask(rig, "regenerate %d %d %d %d", at.x, at.z, at.x, at.z),
                    "\"blocks\":1,");
    assert_int_equal(rig_stored_block(rig, at), BLOCK_IDS_MAX);
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    actor_stand(ada, AT(at.x, at.y + 1, at.z));
    assert_done(actor_use(ada, at));
    assert_contains(rig_ask(rig, "contents %d %d %d", XYZ(at)), "\"items\":{}");
    rig_do(rig, "undo");
    assert_null(strstr(rig_ask(rig, "contents %d %d %d", XYZ(at)), "\"items\":{}"));
    rig_finish(rig);
}

TEST(only_the_last_eight_are_kept_and_a_damaged_row_is_passed_over) {
    Rig *rig = rig_start(FLAT, NULL);
    assert_contains(rig_ask(rig, "regenerate 0 0 600 600"), "too_large");
    for (int i = 0; i < 10; i++) {
        rig_do(rig, "regenerate 0 0 0 0");
    }
    assert_int_equal(database_number(rig->setup.database, "SELECT count(*) FROM regenerated"), 8);
    database_run(rig->setup.database, "UPDATE regenerated SET record = x'00'");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "undo"), "\"unreadable\":1");
    rig_finish(rig);
}

TEST(a_stored_regeneration_that_makes_no_sense_is_not_undone) {
    static const char *const lists[] = {"[12,2,0,2,0,0,-1]",
                                        "[12,2,0,2,0,0,2]",
                                        "[12,2,0,0,0,0,1]",
                                        "[12,0,0,900000,900000,0,1]",
                                        "[12,2000000000,0,2000000000,0,0,1]",
                                        "[9000000000000000000,2,0,2,0,0,1]"};
    Rig *rig = rig_start(FLAT, NULL);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        kv_set_option(rig->sim, "regenerations",
                      json_pack("{s:[o]}", "list", json_loads(lists[i], 0, NULL)));
        assert_contains(rig_ask(rig, "undo"), "nothing");
    }
    rig_do(rig, "regenerate 0 0 0 0");
    assert_contains(rig_ask(rig, "undo"), "\"chunks\":1");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            land_is_untouched_again_as_the_preview_said_and_comes_back_after_a_restart),
        cmocka_unit_test(
            a_machine_over_the_edge_comes_apart_and_back_if_its_other_parts_still_stand),
        cmocka_unit_test(undo_keeps_what_was_built_since_and_spills_what_is_in_the_way),
        cmocka_unit_test(what_is_cut_short_can_be_undone_and_so_can_the_rest_of_an_undo),
        cmocka_unit_test(a_rollback_ignores_the_history_from_before_and_undo_takes_the_last_first),
        cmocka_unit_test(nobody_is_buried_and_water_that_is_cut_off_drains),
        cmocka_unit_test(a_chest_that_was_looted_comes_back_empty),
        cmocka_unit_test(only_the_last_eight_are_kept_and_a_damaged_row_is_passed_over),
        cmocka_unit_test(a_stored_regeneration_that_makes_no_sense_is_not_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
