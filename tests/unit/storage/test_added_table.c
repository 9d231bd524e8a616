/* A table is one file and one row. This is both, and nothing else in the program knows of it. */
#include <fcntl.h>
#include <sodium.h>
#include <unistd.h>

#include "server/tools/repair.h"
#include "storage/db/backup.h"
#include "storage/db/row_changes.h"
#include "storage/db/seal.h"
#include "tests/unit/storage/old_world.h"

/* The file. */

static int64_t seal_key(int64_t id) {
    return (int64_t)checksum_of(bytes_of_text("notes"), (uint64_t)id);
}

static void note_add(RowChanges *changes, int64_t id, const char *text) {
    Buffer record = {0};
    buffer_append_text(&record, text);
    seal_blob(&record, seal_key(id));
    row_changes_add(changes, "INSERT INTO notes VALUES (?, ?)", "ib", id, buffer_bytes(&record));
    buffer_free(&record);
}

static bool is_note(int64_t id, Bytes blob) {
    return !unseal_blob(blob, seal_key(id)).failed;
}

static void check_note(Audit *audit, Query *row) {
    int64_t id = row_integer(row, 1, INT64_MAX);
    Bytes blob = row_blob(row);
    if (!is_note(id, blob)) {
        audit_refuse(audit, PROBLEM_ROW, audit_blob_damage(blob, seal_key(id)));
    }
}

static const Table notes_table = {
    "notes",
    "id INTEGER PRIMARY KEY, record BLOB NOT NULL",
    "id, record",
    .witnesses = {{"notes_witness", "id", "x''"}},
    .check = check_note,
    .owns = is_note,
    .loss = "the note is lost",
};

/* The row. With this here, the linker leaves registry.c in its library. */
const Table *const world_tables[] = {WORLD_TABLES(TABLE_ADDRESS) TABLE_ADDRESS(notes) NULL};

enum { NOTES = 300, PAGE = 4096 };

/* The sound ones, or -1 if the read fails. */
static int count_notes(const char *path) {
    Database *database = open_world(path, false);
    int count = 0;
    for (Query query = query_table(database, &notes_table); query_next(&query);) {
        int64_t id = row_integer(&query, 1, INT64_MAX);
        count += is_note(id, row_blob(&query));
    }
    count = database_end(database, &(Error){""}) ? count : -1;
    database_close(database);
    return count;
}

static OldWorld world_with_notes(void) {
    OldWorld world = old_world_copy();
    Database *database = open_world(world.path, true);
    RowChanges changes = {0};
    for (int id = 1; id <= NOTES; id++) {
        note_add(&changes, id, "The well is behind the smithy.");
    }
    database_begin(database);
    row_changes_write(database, &changes);
    commit(database);
    row_changes_free(&changes);
    database_close(database);
    return world;
}

/* Returns what it says, and leaves `world` meaning the new one. */
static const char *repair(OldWorld *world) {
    char *target = text_format("%s/new", world->top);
    WorldChoice choice = {world->folder, .terrain = OPTION_UNSET, .villages = OPTION_UNSET,
                          .workers = 1};
    Problems problems = {0};
    Error error;
    ASSERT_OK(repair_world(&choice, target, &(RowCounts){0}, &problems, &error) == EXIT_DONE,
              &error);
    text_print(world->path, sizeof world->path, "%s/world.db", target);
    free(target);
    assert_string_equal(problems_in(world->path), "");
    return problem_lines(&problems);
}

static void write_over(const char *path, int64_t offset, uint8_t byte) {
    int file = open(path, O_WRONLY);
    assert_int_equal(pwrite(file, &byte, 1, offset), 1);
    assert_int_equal(close(file), 0);
}

TEST(a_world_that_lacks_it_reads_as_empty_and_gets_it_when_it_is_served) {
    OldWorld world = world_with_notes();
    run_sql(world.path, "DROP TABLE notes");
    assert_int_equal(number_in(world.path, "PRAGMA user_version"), 2);
    Buffer before = file_bytes(world.path);
    assert_int_equal(count_notes(world.path), 0);
    assert_string_equal(problems_in(world.path), "");
    OldWorld repaired = world;
    assert_string_equal(repair(&repaired), "");
    Buffer after = file_bytes(world.path);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);

    database_close(open_world(world.path, true));
    assert_int_equal(
        number_in(world.path, "SELECT count(*) FROM sqlite_schema WHERE tbl_name = 'notes'"), 2);
    buffer_free(&before);
    buffer_free(&after);
    old_world_remove(&world);
}

TEST(it_is_written_checked_and_copied_whole) {
    OldWorld world = world_with_notes();
    assert_int_equal(count_notes(world.path), NOTES);
    assert_string_equal(problems_in(world.path), "");
    assert_string_equal(repair(&world), "");
    assert_int_equal(count_notes(world.path), NOTES);
    old_world_remove(&world);
}

TEST(a_damaged_row_is_reported_by_a_check_and_a_backup_and_left_out_by_a_repair) {
    OldWorld world = world_with_notes();
    KeyPair key = key_pair_generate();
    BackupSource source = {open_world(world.path, true), &key};
    Error error;
    ASSERT_OK(backup_write(&source, world.top, "sound", false, &error) == BACKUP_MADE, &error);
    char *copy = text_format("%s/sound/world.db", world.top);
    assert_int_equal(count_notes(copy), NOTES);
    free(copy);

    database_run(source.world, "UPDATE notes SET record = x'00' WHERE id = 7");
    commit(source.world);
    assert_int_equal(backup_write(&source, world.top, "later", false, &error), BACKUP_DAMAGED);
    assert_contains(error.message, "row 7 of notes: its checksum is wrong");
    database_close(source.world);
    assert_string_equal(problems_in(world.path), "row 7 of notes: its checksum is wrong\n");
    assert_string_equal(repair(&world),
                        "row 7 of notes: its checksum is wrong: the note is lost\n");
    assert_int_equal(count_notes(world.path), NOTES - 1);
    old_world_remove(&world);
}

TEST(its_witness_notices_a_hidden_row) {
    OldWorld world = world_with_notes();
    int64_t leaf = number_in(world.path, "SELECT pageno * 256 + ncell FROM dbstat WHERE name = "
                                         "'notes' AND pagetype = 'leaf' ORDER BY path LIMIT 1");
    write_over(world.path, (leaf / 256 - 1) * PAGE + 4, (uint8_t)(leaf % 256 - 1));
    assert_int_equal(count_notes(world.path), -1);
    assert_contains(repair(&world), "of notes: its row is lost: the note is lost");
    assert_int_equal(count_notes(world.path), NOTES - 1);
    old_world_remove(&world);
}

TEST(its_rows_are_found_again_under_a_damaged_root) {
    OldWorld world = world_with_notes();
    int64_t root = number_in(world.path, "SELECT rootpage FROM sqlite_schema WHERE name = 'notes'");
    write_over(world.path, (root - 1) * PAGE, 0xA5);
    assert_contains(problems_in(world.path), "the table notes");
    assert_contains(repair(&world), "300 rows under it were found again");
    assert_int_equal(count_notes(world.path), NOTES);
    old_world_remove(&world);
}

/* The file is too large to be read whole at every start. */
TEST(a_table_that_damage_hides_is_not_taken_for_a_new_one) {
    static const char *const harms[] = {
        "PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE tbl_name = 'notes'",
        "DROP TABLE rules"};
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        OldWorld world = world_with_notes();
        run_sql(world.path, "CREATE TABLE ballast AS SELECT zeroblob(9000000)");
        run_sql(world.path, harms[i]);
        Error error;
        assert_null(schema_open(&world_schema, world.path, true, &error));
        assert_contains(error.message, "damaged: hamlet check --repair");
        old_world_remove(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_lacks_it_reads_as_empty_and_gets_it_when_it_is_served),
        cmocka_unit_test(it_is_written_checked_and_copied_whole),
        cmocka_unit_test(
            a_damaged_row_is_reported_by_a_check_and_a_backup_and_left_out_by_a_repair),
        cmocka_unit_test(its_witness_notices_a_hidden_row),
        cmocka_unit_test(its_rows_are_found_again_under_a_damaged_root),
        cmocka_unit_test(a_table_that_damage_hides_is_not_taken_for_a_new_one),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
