/* A damaged world file's pages, as a repair reads them. */
#include "storage/db/seal.h"
#include "storage/repair/raw_pages.h"
#include "tests/fuzz/fuzz.h"

enum { ROWS = 24, TABLE_ROOT = 2 };

typedef struct {
    int rows, gaps;
} Tally;

static void take_row(void *tally, const RawRow *row) {
    assert_true(row->values.count > 0);
    ARRAY_EACH (i, &row->values) {
        checksum_of(row->values.items[i].bytes, 0);
    }
    ((Tally *)tally)->rows += !row->is_cut;
}

static void take_gap(void *tally, uint32_t page, KeyRange keys, const char *cause) {
    (void)page;
    assert_true(keys.first <= keys.last && cause[0]);
    ((Tally *)tally)->gaps++;
}

bool fuzz_one(Bytes input) {
    RawPages pages;
    Error error;
    ASSERT_OK(raw_pages_open(&pages, path_with(input), &error), &error);
    Tally tally = {0};
    RawVisitor visitor = {take_row, take_gap, &tally};
    for (uint32_t root = SCHEMA_ROOT; root <= TABLE_ROOT; root++) {
        raw_pages_walk(&pages, root, &visitor);
    }
    raw_pages_strays(&pages, &visitor);
    raw_pages_close(&pages);
    return tally.gaps == 0 && tally.rows == 1 + ROWS;
}

/* With the smallest pages, a short file has branches, overflow chains and free pages. */
void fuzz_seeds(Seeds *seeds) {
    char *sql = text_format(
        "PRAGMA page_size = 512; CREATE TABLE a (x, y);"
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i <= %d) INSERT INTO a "
        "SELECT -i * i * 9999, iif(i %% 12 = 1, zeroblob(1100), iif(i %% 2, 0.5, 'text')) FROM n;"
        "DELETE FROM a WHERE rowid = 1",
        ROWS);
    sqlite3 *database;
    assert_int_equal(sqlite3_open(":memory:", &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_int64 size;
    uint8_t *image = memory_checked(sqlite3_serialize(database, "main", &size, 0));
    ARRAY_PUSH(seeds, (Buffer){memory_copy(image, (size_t)size), (size_t)size, (size_t)size});
    sqlite3_free(image);
    assert_int_equal(sqlite3_close(database), SQLITE_OK);
    free(sql);
}
