/* A world of format 1 is migrated with a fault at each call that changes the disk. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "storage/db/folder.h"
#include "storage/db/migration.h"
#include "storage/db/seal.h"
#include "storage/repair/salvage.h"
#include "storage/tables/chunk_rows.h"
#include "tests/unit/storage/old_world.h"

typedef enum { KILLED, KILLED_IN_A_WRITE, FULL_FROM_THEN_ON, FAILS_ONCE, FAULT_COUNT } Fault;
enum { WET_CHUNKS = 3, WET_X = 50, DAMAGED_X = 60, AGE = 123456 };
enum { OPENED, REFUSED, NO_FAULT_MET };

static const int wet_cells[] = {0, 9, CHUNK_CELLS - 1};

static Fault fault;
static long calls_left = -1; /* before the fault; less than 0 for none */
static bool has_struck;
static Buffer *trace; /* a line for each call, if it is set */

static bool call_fails(const char *call, int file, bool needs_room) {
    if (trace) {
        char link[32], path[256] = "", line[300];
        text_print(link, sizeof link, "/proc/self/fd/%d", file);
        (void)!readlink(link, path, sizeof path - 1);
        text_print(line, sizeof line, "%s %s\n", call, *path ? strrchr(path, '/') + 1 : "");
        buffer_append_text(trace, line);
    }
    bool strikes = calls_left >= 0 && calls_left-- == 0;
    has_struck |= strikes;
    if (strikes && fault <= KILLED_IN_A_WRITE) {
        (void)raise(SIGKILL);
    }
    bool fails = fault == FULL_FROM_THEN_ON ? has_struck && needs_room : strikes;
    errno = !fails ? errno : fault == FAILS_ONCE ? EIO : ENOSPC;
    return fails;
}

/* These take the place of the C library's, for SQLite too. */
#define IN_PLACE_OF(name) __asm__(name) __attribute__((visibility("default")))
ssize_t test_pwrite(int file, const void *data, size_t size, off_t offset) IN_PLACE_OF("pwrite");
ssize_t test_pwrite64(int file, const void *data, size_t size, off_t offset)
    IN_PLACE_OF("pwrite64");
int test_ftruncate(int file, off_t size) IN_PLACE_OF("ftruncate");
int test_ftruncate64(int file, off_t size) IN_PLACE_OF("ftruncate64");
int test_fsync(int file) IN_PLACE_OF("fsync");
int test_fdatasync(int file) IN_PLACE_OF("fdatasync");
int test_unlink(const char *path) IN_PLACE_OF("unlink");
int test_renameat(int from, const char *old, int to, const char *new) IN_PLACE_OF("renameat");

ssize_t test_pwrite(int file, const void *data, size_t size, off_t offset) {
    if (fault == KILLED_IN_A_WRITE && calls_left == 0) {
        syscall(SYS_pwrite64, file, data, size / 2, offset);
    }
    return call_fails("write", file, true) ? -1 : syscall(SYS_pwrite64, file, data, size, offset);
}

ssize_t test_pwrite64(int file, const void *data, size_t size, off_t offset) {
    return test_pwrite(file, data, size, offset);
}

int test_ftruncate(int file, off_t size) {
    return call_fails("cut", file, false) ? -1 : (int)syscall(SYS_ftruncate, file, size);
}

int test_ftruncate64(int file, off_t size) {
    return test_ftruncate(file, size);
}

/* No power is cut here, so the disk need not be waited for. */
int test_fsync(int file) {
    return call_fails("sync", file, true) ? -1 : 0;
}

int test_fdatasync(int file) {
    return test_fsync(file);
}

int test_unlink(const char *path) {
    return call_fails("unlink", -1, false) ? -1 : (int)syscall(SYS_unlinkat, AT_FDCWD, path, 0);
}

int test_renameat(int from, const char *old, int to, const char *new) {
    return call_fails("rename", -1, true) ? -1 : (int)syscall(SYS_renameat2, from, old, to, new, 0);
}

static void add_wet_chunk(Database *database, int x) {
    Chunk *chunk = chunk_create();
    chunk_set(chunk, 9, 1);
    Buffer raw = {0}, blob = {0};
    chunk_encode_blocks(chunk, &raw);
    chunk_encode_drops(chunk, &raw);
    buffer_number(&raw, 1, 1);
    uint8_t *marks = memset(buffer_extend(&raw, CHUNK_CELLS / 8), 0, CHUNK_CELLS / 8);
    for (size_t i = 0; i < COUNT_OF(wet_cells); i++) {
        marks[wet_cells[i] / 8] |= (uint8_t)(1 << wet_cells[i] % 8);
    }
    Bytes frame = compress_bytes(&database->compressor, buffer_bytes(&raw));
    buffer_append(&blob, frame.data, frame.size);
    int64_t key = (int64_t)chunk_key((ChunkPos){x, 0});
    seal_blob(&blob, key);
    blob.data[blob.size - 1] ^= x == DAMAGED_X;
    Query query = query_start(database, "INSERT INTO chunks VALUES (?, ?)");
    query_integer(&query, key);
    query_blob(&query, buffer_bytes(&blob));
    query_run(&query);
    buffer_free(&raw);
    buffer_free(&blob);
    chunk_release(chunk);
}

/* As a crash of 0.1.0 leaves it: flowing water and a damaged row, which only the log has. */
static OldWorld crashed_world(void) {
    OldWorld world = old_world_copy();
    Error error;
    Database *database = database_open(world.path, true, &error);
    ASSERT_OK(database, &error);
    assert_int_equal(sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL),
                     SQLITE_OK);
    database_run_format(database, "PRAGMA journal_mode = WAL; BEGIN; UPDATE state SET age = %d",
                        AGE);
    for (int i = 0; i < WET_CHUNKS; i++) {
        add_wet_chunk(database, WET_X + i);
    }
    add_wet_chunk(database, DAMAGED_X);
    commit(database);
    database_close(database);
    char *lock = text_format("%s/" LOCK_FILE, world.folder);
    int note = open(lock, O_WRONLY | O_CREAT, 0600);
    assert_true(write(note, "000000000000123456", 18) == 18 && close(note) == 0);
    free(lock);
    return world;
}

/* Of every row of every table, as it is stored. */
static uint64_t digest_of(const char *path) {
    Database *database = open_world(path, false);
    uint64_t digest = (uint64_t)database->format;
    EACH_TABLE (table, &world_schema) {
        for (Query query =
                 query_start_format(database, table, "SELECT * FROM %s NOT INDEXED", table->name);
             query_next(&query);) {
            while (query.read < sqlite3_column_count(query.statement)) {
                digest = checksum_of(row_blob(&query), digest);
            }
        }
    }
    commit(database);
    database_close(database);
    return digest;
}

static void assert_water_is_due(const char *path) {
    Database *database = open_world(path, false);
    for (int x = WET_X; x < WET_X + WET_CHUNKS; x++) {
        StoredChunk stored;
        Error error;
        ASSERT_OK(chunk_row_read(database, (ChunkPos){x, 0}, (IdCounts){2, 1}, &stored, &error),
                  &error);
        assert_int_equal(chunk_get(stored.chunk, 9), 1);
        Reader timers = {chunk_attachment(stored.chunk, "timers water")};
        for (size_t i = 0; i < COUNT_OF(wet_cells); i++) {
            assert_int_equal(read_number(&timers, 8), 0);
            assert_int_equal(read_number(&timers, 8), wet_cells[i]);
        }
        assert_true(reader_finished(&timers));
        stored_chunk_free(&stored);
    }
    database_close(database);
}

#define THE_DAMAGE "chunk 60,0: its checksum is wrong\n"

TEST(it_keeps_the_old_file_and_converts_only_sound_rows) {
    OldWorld world = crashed_world();
    uint64_t before = digest_of(world.path);
    database_close(open_world(world.path, true));
    assert_int_equal(number_in(world.path, "PRAGMA user_version"), 2);
    assert_int_equal(number_in(world.path, "SELECT age FROM state"), AGE);
    assert_water_is_due(world.path);
    assert_string_equal(problems_in(world.path), THE_DAMAGE);

    char *copy = migration_copy_path(world.path, 1);
    assert_int_equal(digest_of(copy), before);
    struct stat status;
    assert_true(stat(copy, &status) == 0 && (status.st_mode & 0007) == 0);
    Database *database = open_world(world.path, false);
    database_run_format(database, "ATTACH '%s' AS old", copy);
    assert_int_equal(database_number(database, "SELECT count(*) FROM (SELECT * FROM main.chunks"
                                               " EXCEPT SELECT * FROM old.chunks)"),
                     WET_CHUNKS);
    database_close(database);

    assert_int_equal(unlink(copy), 0);
    database_close(open_world(world.path, true));
    assert_int_not_equal(access(copy, F_OK), 0);
    free(copy);
    old_world_remove(&world);
}

TEST(reading_and_repairing_take_the_old_format_as_it_is) {
    OldWorld world = crashed_world();
    uint64_t before = digest_of(world.path);
    assert_water_is_due(world.path);
    assert_string_equal(problems_in(world.path), THE_DAMAGE);
    assert_int_equal(digest_of(world.path), before);

    /* Whichever format a damaged header has come to name. */
    for (int format = 1; format <= 2; format++) {
        run_sql(world.path, format == 1 ? "" : "PRAGMA user_version = 2");
        char *salvaged = text_format("%s/%d.db", world.top, format);
        Problems problems = {0};
        Error error;
        ASSERT_OK(salvage_world(world.path, salvaged, &problems, &error), &error);
        assert_string_equal(problem_lines(&problems), "");
        assert_int_equal(number_in(salvaged, "PRAGMA user_version"), 2);
        assert_water_is_due(salvaged);
        assert_string_equal(problems_in(salvaged), THE_DAMAGE);
        free(salvaged);
    }
    old_world_remove(&world);
}

TEST(a_world_that_has_lost_its_log_is_not_migrated) {
    OldWorld world = crashed_world();
    char *log = text_format("%s-wal", world.path), *copy = migration_copy_path(world.path, 1);
    assert_int_equal(unlink(log), 0);
    Error error;
    assert_null(schema_open(&world_schema, world.path, true, &error));
    assert_contains(error.message, "it lacks what a server confirmed");
    assert_int_equal(number_in(world.path, "PRAGMA user_version"), 1);
    assert_int_not_equal(access(copy, F_OK), 0);
    free(log);
    free(copy);
    old_world_remove(&world);
}

TEST(the_copy_is_on_disk_before_the_world_is_written) {
    OldWorld world = crashed_world();
    Buffer calls = {0};
    trace = &calls;
    database_close(open_world(world.path, true));
    trace = NULL;
    buffer_number(&calls, 0, 1);
    const char *text = (const char *)calls.data,
               *kept = strstr(text, "sync .unfinished-world.db\nrename \nsync world\n");
    assert_non_null(kept);
    assert_null(strstr(kept, "write .unfinished"));
    assert_true(strstr(text, "write world.db-wal\n") > kept);
    assert_true(strstr(text, "write world.db\n") > strstr(kept, "sync world.db-wal\n"));
    buffer_free(&calls);
    old_world_remove(&world);
}

/* In a process of its own. Returns false if it was done in fewer calls. */
static bool migrate_with_fault(const OldWorld *world, Fault kind, long call, int *refusals) {
    pid_t child = fork();
    if (child == 0) {
        fault = kind;
        calls_left = call;
        Database *database = schema_open(&world_schema, world->path, true, &(Error){""});
        int outcome = database ? OPENED : REFUSED;
        database_close(database);
        _exit(has_struck ? outcome : NO_FAULT_MET);
    }
    int status = 0;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status)) {
        assert_true(kind <= KILLED_IN_A_WRITE && WTERMSIG(status) == SIGKILL);
        return true;
    }
    *refusals += WEXITSTATUS(status) == REFUSED;
    assert_true(WEXITSTATUS(status) != OPENED ||
                number_in(world->path, "PRAGMA user_version") == 2);
    return WEXITSTATUS(status) != NO_FAULT_MET;
}

TEST(after_any_fault_the_world_is_whole_in_one_format_and_the_next_start_finishes) {
    OldWorld model = crashed_world();
    uint64_t old = digest_of(model.path);
    database_close(open_world(model.path, true));
    uint64_t new = digest_of(model.path);
    old_world_remove(&model);
    for (Fault kind = 0; kind < FAULT_COUNT; kind++) {
        int left_old = 0, left_new = 0, refusals = 0;
        for (bool struck = true; struck;) {
            OldWorld world = crashed_world();
            if (kind == KILLED) { /* as a restored backup is, it is then without a log */
                run_sql(world.path, "PRAGMA journal_mode = DELETE");
            }
            char *copy = migration_copy_path(world.path, 1);
            struck = migrate_with_fault(&world, kind, left_old + left_new, &refusals);
            uint64_t found = digest_of(world.path);
            bool has_copy = access(copy, F_OK) == 0;
            if ((found != old && found != new) ||
                (has_copy ? digest_of(copy) != old : found != old)) {
                fail_msg("fault %d at call %d leaves %s wrong", kind, left_old + left_new,
                         world.folder);
            }
            ++*(found == old ? &left_old : &left_new);
            database_close(open_world(world.path, true));
            assert_int_equal(digest_of(world.path), new);
            assert_int_equal(digest_of(copy), old);
            free(copy);
            old_world_remove(&world);
        }
        print_message("fault %d: %d left format 1, %d format 2; %d starts refused\n", kind,
                      left_old, left_new, refusals);
        assert_true(left_old > 40 && left_new > 10 &&
                    (refusals > 40) == (kind > KILLED_IN_A_WRITE));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_the_old_file_and_converts_only_sound_rows),
        cmocka_unit_test(reading_and_repairing_take_the_old_format_as_it_is),
        cmocka_unit_test(a_world_that_has_lost_its_log_is_not_migrated),
        cmocka_unit_test(the_copy_is_on_disk_before_the_world_is_written),
        cmocka_unit_test(
            after_any_fault_the_world_is_whole_in_one_format_and_the_next_start_finishes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
