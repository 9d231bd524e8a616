#include "server/game/players/movement.h"
#include "tests/unit/play/rig.h"

/* Only while the writer is idle. */
static void run_sql(Rig *rig, const char *sql) {
    Error error;
    database_run(rig->setup.database, sql);
    ASSERT_OK(database_end(rig->setup.database, &error), &error);
}

static int64_t send_dig(Actor *actor, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(actor->client, &aim, false));
    int64_t request = hamlet_dig(actor->client, &aim);
    rig_exchange(actor->rig);
    frame_tick(&actor->rig->frame);
    rig_exchange(actor->rig);
    return request;
}

TEST(viewers_see_a_change_at_once_and_it_is_confirmed_after_its_commit) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    Error error;
    Database *stall = database_open(rig->setup.path, true, &error);
    database_run(stall, "BEGIN IMMEDIATE");
    int64_t first = send_dig(ada, AT(1, 3, 1)), second = send_dig(ada, AT(2, 3, 2));
    assert_int_equal(ada->verdict.request, second);
    assert_string_equal(actor_block(bo, AT(2, 3, 2)), "air");
    assert_true(ada->saved < first);
    assert_int_equal(rig_stored_block(rig, AT(1, 3, 1)), BLOCK_IDS_MAX);

    /* The commit in flight holds the first dig alone, and must not pass for the second. */
    database_close(stall);
    while (ada->saved < first) {
        rig_exchange(rig);
    }
    assert_int_equal(ada->saved, first);
    assert_int_equal(rig_stored_block(rig, AT(1, 3, 1)), BLOCK_AIR);
    actor_leave(ada);
    actor_leave(bo);
    rig_settle(rig);
    assert_int_equal(rig_stored_block(rig, AT(2, 3, 2)), BLOCK_AIR);
    assert_contains(rig_ask(rig, "status"), "\"chunks_stored\":1");
    rig_finish(rig);
}

TEST(a_failed_commit_confirms_nothing_loses_nothing_and_is_tried_again) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    run_sql(rig, "CREATE TEMP TRIGGER full BEFORE INSERT ON chunks BEGIN SELECT raise(ABORT, 'disk "
                 "full'); END");
    int64_t request = send_dig(ada, AT(1, 3, 1));
    rig_ticks(rig, 50);
    assert_true(ada->saved < request);
    assert_string_equal(actor_dig(ada, AT(2, 3, 2)), "cannot_save");
    assert_contains(rig_ask(rig, "setblock 0 9 0 stone"), "disk full");
    movement_teleport(rig->sim, ada->session->player->account, (Vector){{9000 * UNIT, 4 * UNIT}});
    rig_ticks(rig, 5);

    run_sql(rig, "DROP TRIGGER full");
    rig_ticks(rig, 25);
    assert_int_equal(ada->saved, request);
    assert_int_equal(rig_stored_block(rig, AT(1, 3, 1)), BLOCK_AIR);
    rig_do(rig, "setblock 0 9 0 stone");
    rig_finish(rig);
}

TEST(a_failed_read_never_means_absent_and_is_tried_again) {
    Rig *rig = rig_start(FLAT, NULL);
    rig_do(rig, "setblock 80 9 0 glass");
    rig_restart(rig);
    run_sql(rig, "ALTER TABLE stations RENAME TO hidden");
    assert_contains(rig_ask(rig, "getblock 80 9 0"), "unreadable");
    assert_contains(rig_ask(rig, "setblock 80 9 0 stone"), "unreadable");
    assert_string_equal(rig_block(rig, AT(79, 3, 0)), "grass");
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 7, 0);
    assert_string_equal(actor_block(ada, AT(80, 9, 0)), "not held");
    assert_int_equal(ada->client->status.unreadable, 9);
    assert_string_equal(actor_block(ada, AT(112, 3, 0)), "grass");

    run_sql(rig, "ALTER TABLE hidden RENAME TO stations");
    rig_ticks(rig, 101);
    assert_string_equal(actor_block(ada, AT(80, 9, 0)), "glass");
    rig_finish(rig);
}

static int64_t number_of(Rig *rig, const char *sql) {
    return database_number(rig->setup.database, sql);
}

TEST(a_damaged_chunk_is_set_aside_and_never_written_over) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill -1 4 -6 1 6 -4 coke_brick");
    assert_string_equal(actor_hammer(ada, AT(0, 5, -4), FACE_SOUTH), "");
    rig_restart(rig);
    /* Another chunk's row: whole in itself, and wrong only in its place. */
    run_sql(rig, "CREATE TABLE kept AS SELECT * FROM chunks ORDER BY key;"
                 "UPDATE chunks SET blocks = (SELECT blocks FROM kept WHERE rowid = 2) WHERE key = "
                 "(SELECT min(key) FROM kept)");
    ada = rig_join(rig, "ada");
    assert_string_equal(actor_block(ada, AT(-1, 9, -1)), "bedrock");
    assert_contains(rig_ask(rig, "getblock -1 9 -1"), "chunk -1,-1 is damaged");
    assert_contains(rig_ask(rig, "fill -3 9 -3 3 9 3 air"), "chunk -1,-1 is damaged");
    assert_contains(rig_ask(rig, "status"), "\"damaged_rows\":1");
    assert_string_equal(actor_dig(ada, AT(-1, 5, -1)), "unreadable");
    assert_string_equal(actor_dig(ada, AT(1, 5, -4)), "unreadable");
    assert_string_equal(actor_place(ada, AT(0, 4, -1), "water"), "");
    rig_ticks(rig, 120);
    rig_restart(rig);
    assert_int_equal(number_of(rig,
                               "SELECT count(*) FROM chunks WHERE key = (SELECT min(key) FROM kept)"
                               " AND blocks = (SELECT blocks FROM kept WHERE rowid = 2)"),
                     1);
    run_sql(rig, "UPDATE chunks SET blocks = (SELECT blocks FROM kept WHERE rowid = 1) WHERE key = "
                 "(SELECT min(key) FROM kept)");
    assert_contains(rig_ask(rig, "machine -1 4 -6"), "coke_oven");
    rig_finish(rig);
}

TEST(a_damaged_machine_station_or_player_is_kept_and_the_rest_goes_on) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_join(rig, "bo");
    rig_do(rig, "fill 1 4 -6 3 6 -4 coke_brick");
    assert_string_equal(actor_hammer(ada, AT(2, 5, -4), FACE_SOUTH), "");
    rig_restart(rig);
    run_sql(rig, "UPDATE machines SET record = x'00'; UPDATE stations SET record = x'01';"
                 "UPDATE players SET record = x'02' WHERE name = 'bo'");
    rig_restart(rig);
    assert_string_equal(actor_await(rig_connect(rig, "bo", "bo"), HAMLET_JOIN_REQUEST),
                        "unreadable");
    assert_string_equal(actor_await(rig_connect(rig, "bo", "thief"), HAMLET_JOIN_REQUEST),
                        "name_taken");
    assert_contains(rig_ask(rig, "give bo dirt"), "damaged");
    assert_contains(rig_ask(rig, "machine 2 5 -4"), "no_machine");
    assert_string_equal(actor_hammer(rig_join(rig, "ada"), AT(2, 5, -4), FACE_SOUTH), "");
    rig_restart(rig);
    assert_contains(rig_ask(rig, "machine 2 5 -4"), "\"inert\":false");
    assert_int_equal(
        number_of(rig, "SELECT count(*) FROM set_aside WHERE record IN (x'00', x'01')"), 2);
    assert_int_equal(number_of(rig, "SELECT count(*) FROM players WHERE record = x'02'"), 1);
    rig_finish(rig);
}

TEST(a_walkers_position_is_on_disk_within_five_seconds) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int step = 0; step < 30; step++) {
        hamlet_step(ada->client, step < 20 ? HAMLET_FORWARD : 0, 90, 0);
        rig_ticks(rig, 1);
    }
    rig_ticks(rig, 5 * TICKS_PER_SECOND);
    PlayerRows rows = {0};
    player_rows_read(rig->setup.database, ITEM_IDS_MAX, &rows);
    int64_t stored = rows.count ? rows.items[0].feet.axis[AXIS_X] : 0;
    ARRAY_FREE(&rows);
    assert_int_equal(stored, ada->session->player->entity.motion.feet.axis[AXIS_X]);
    assert_true(stored > 4 * UNIT);
    rig_finish(rig);
}

TEST(the_time_of_day_starts_in_daylight_runs_and_is_kept) {
    Rig *rig = rig_start(FLAT, NULL);
    assert_contains(rig_ask(rig, "time"), "\"time\":1000");
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "time 23990");
    assert_int_equal(ada->client->status.time_of_day, 23990);
    rig_ticks(rig, 25);
    rig_restart(rig);
    assert_contains(rig_ask(rig, "time"), "\"time\":15}");
    assert_contains(rig_ask(rig, "time teatime"), "usage");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(viewers_see_a_change_at_once_and_it_is_confirmed_after_its_commit),
        cmocka_unit_test(a_failed_commit_confirms_nothing_loses_nothing_and_is_tried_again),
        cmocka_unit_test(a_failed_read_never_means_absent_and_is_tried_again),
        cmocka_unit_test(a_damaged_chunk_is_set_aside_and_never_written_over),
        cmocka_unit_test(a_damaged_machine_station_or_player_is_kept_and_the_rest_goes_on),
        cmocka_unit_test(a_walkers_position_is_on_disk_within_five_seconds),
        cmocka_unit_test(the_time_of_day_starts_in_daylight_runs_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
