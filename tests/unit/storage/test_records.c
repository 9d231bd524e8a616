/* What a later server adds to a record, this one skips. */
#include "server/world/setup.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/history_rows.h"
#include "storage/tables/player_rows.h"
#include "tests/unit/storage/old_world.h"

static const IdCounts any_ids = {BLOCK_IDS_MAX, ITEM_IDS_MAX};
static const BlockPos oven = {8, 77, 199}, chest = {4, 76, 201}, dug = {3, 75, 199};

/* Appends `more` to each record that `select` yields, with its rowid and seal key. */
static void grow_rows(Database *database, const char *select, const char *update, Bytes more) {
    RowChanges changes = {0};
    for (Query query = query_start(database, select); query_next(&query);) {
        int64_t rowid = row_integer(&query, 0, INT64_MAX), key = row_integer(&query, 0, INT64_MAX);
        Bytes old = unseal_blob(row_blob(&query), key).rest;
        bool is_chunk = strstr(select, "chunks");
        assert_true(!is_chunk || expand_bytes(&database->compressor, old, CHUNK_ENCODED_MAX, &old));
        Buffer record = {0};
        buffer_append(&record, old.data, old.size);
        buffer_append(&record, more.data, more.size);
        if (is_chunk) {
            Bytes frame = compress_bytes(&database->compressor, buffer_bytes(&record));
            record.size = 0;
            buffer_append(&record, frame.data, frame.size);
        }
        if (strstr(select, "players")) {
            PlayerRow row = {(uint32_t)rowid};
            text_print(row.name, sizeof row.name, "%s", row_text(&query));
            row_fixed(&query, row.key, sizeof row.key);
            key = player_row_seal_key(&row);
        }
        seal_blob(&record, key);
        row_changes_add(&changes, update, "bi", buffer_bytes(&record), rowid);
        buffer_free(&record);
    }
    assert_true(changes.count > 0);
    row_changes_write(database, &changes);
    row_changes_free(&changes);
}

static OldWorld world_grown_by(Bytes more) {
    static const char *const statements[][2] = {
        {"SELECT key, key, blocks FROM chunks", "UPDATE chunks SET blocks = ? WHERE rowid = ?"},
        {"SELECT key, key, record FROM machines", "UPDATE machines SET record = ? WHERE rowid = ?"},
        {"SELECT key, key, record FROM stations", "UPDATE stations SET record = ? WHERE rowid = ?"},
        {"SELECT id, (key | author) - (key & author), record FROM history",
         "UPDATE history SET record = ? WHERE rowid = ?"},
        {"SELECT id, 0, record, name, key FROM players",
         "UPDATE players SET record = ? WHERE rowid = ?"},
    };
    OldWorld world = old_world_copy();
    Database *database = open_world(world.path, true);
    database_begin(database);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        grow_rows(database, statements[i][0], statements[i][1], more);
    }
    commit(database);
    database_close(database);
    return world;
}

TEST(every_kind_of_record_is_read_past_extras_that_are_unknown) {
    Buffer more = {0};
    record_begin_extra(&more, 200, 300);
    memset(buffer_extend(&more, 300), 0xFF, 300);
    record_begin_extra(&more, 201, 0);
    OldWorld world = world_grown_by(buffer_bytes(&more));
    assert_string_equal(problems_in(world.path), "");

    Database *database = open_world(world.path, false);
    StoredChunk stored;
    Error error;
    ASSERT_OK(chunk_row_read(database, chunk_containing(oven), any_ids, &stored, &error), &error);
    assert_string_equal(chunk_machine_at(stored.chunk, oven)->name, "coke_oven");
    assert_int_equal(stored.damage.count, 0);
    StationRow station;
    assert_true(station_row_read(database, block_key(chest), ITEM_IDS_MAX, &station));
    assert_int_equal(station.slots[0].count, 4);
    PlayerRows players = {0};
    player_rows_read(database, ITEM_IDS_MAX, &players);
    assert_int_equal(players.items[0].role, ROLE_MODERATOR);
    HistoryEntries entries = {0};
    history_rows_at(database, dug, 1, &entries);
    assert_true(!entries.items[0].is_damaged && entries.items[0].before != BLOCK_AIR);
    commit(database);
    ARRAY_FREE(&entries);
    ARRAY_FREE(&players);
    stored_chunk_free(&stored);
    database_close(database);
    buffer_free(&more);
    old_world_remove(&world);
}

TEST(an_extra_that_is_cut_short_is_damage) {
    OldWorld world = world_grown_by((Bytes){(const uint8_t[]){200, 2, 0}, 3});
    const char *problems = problems_in(world.path);
    assert_contains(problems, "chunk 0,12: its checksum is right, but its contents are not");
    assert_contains(problems, "the machine at 8 77 199: its checksum is right, but");
    assert_contains(problems, "the station at 4 76 201: its checksum is right, but");
    assert_contains(problems, "the player ada: their row is damaged");
    assert_contains(problems, "row 1 of history");
    old_world_remove(&world);
}

TEST(extras_of_any_size_come_back_and_a_wrong_value_fails_the_record) {
    static const size_t sizes[] = {0, 1, 127, 128, 16383, 16384, CHUNK_ATTACHED_MAX};
    Buffer record = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        record_begin_extra(&record, (uint8_t)(i + 1), sizes[i]);
        buffer_extend(&record, sizes[i]);
        buffer_number(&record, 0, i % 3);
    }
    Reader reader = {buffer_bytes(&record)}, again = reader;
    size_t count = 0;
    for (Extra extra = {0}; record_next_extra(&reader, &extra); count++) {
        assert_int_equal(extra.tag, count + 1);
        assert_int_equal(extra.value.rest.size, sizes[count]);
    }
    assert_true(count == COUNT_OF(sizes) && !reader.failed);
    for (Extra extra = {0}; record_next_extra(&again, &extra);) {
        read_number(&extra.value, 1);
    }
    assert_true(again.failed);
    buffer_free(&record);
}

TEST(a_chunk_keeps_attachments_whatever_their_names) {
    Chunk *chunk = chunk_create();
    buffer_append_text(chunk_change_attachment(chunk, "timers water"), "due");
    buffer_append_text(chunk_change_attachment(chunk, "of a later server"), "kept");
    chunk_change_attachment(chunk, "emptied");
    Compressor compressor = {0};
    Buffer blob = {0};
    chunk_row_encode(&compressor, 5, chunk, &blob);
    Chunk *read = chunk_row_decode(&compressor, 5, buffer_bytes(&blob), any_ids);
    assert_int_equal(read->attachments.count, 2);
    assert_int_equal(chunk_attachment(read, "timers water").size, 3);
    assert_memory_equal(chunk_attachment(read, "of a later server").data, "kept", 4);
    chunk_release(read);
    chunk_release(chunk);
    buffer_free(&blob);
    compressor_free(&compressor);
}

TEST(the_header_may_have_rows_that_are_unknown) {
    OldWorld world = old_world_copy();
    Database *database = open_world(world.path, true);
    Header header;
    Error error;
    ASSERT_OK(header_read(database, &header, &error), &error);
    database_run(database, "INSERT INTO profile_files VALUES ('creatures', x'ff00')");
    ASSERT_OK(header_complete(database, &header, &(BlockTable){0}, &(ItemTable){0}, &error),
              &error);
    header_free(&header);
    database_close(database);
    assert_string_equal(problems_in(world.path), "");
    Setup setup;
    WorldChoice choice = {world.folder, .terrain = OPTION_UNSET, .villages = OPTION_UNSET};
    ASSERT_OK(setup_open(&setup, &choice, SETUP_SERVE, &error) == EXIT_DONE, &error);
    assert_int_equal(setup.profile.seed, 7);
    setup_close(&setup);
    old_world_remove(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_record_is_read_past_extras_that_are_unknown),
        cmocka_unit_test(an_extra_that_is_cut_short_is_damage),
        cmocka_unit_test(extras_of_any_size_come_back_and_a_wrong_value_fails_the_record),
        cmocka_unit_test(a_chunk_keeps_attachments_whatever_their_names),
        cmocka_unit_test(the_header_may_have_rows_that_are_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
