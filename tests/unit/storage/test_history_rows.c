/* Searches of the history: what they find, and what they cost in steps of SQLite's machine. */
#include <sodium.h>

#include "storage/tables/history_rows.h"
#include "tests/unit/storage/old_world.h"

static OldWorld world;
static Database *database;
static int64_t steps;

static int count_steps(void *unused) {
    (void)unused;
    steps++;
    return 0;
}

static void open_empty(void) {
    world = old_world_copy();
    database = open_world(world.path, true);
    database_run(database, "DELETE FROM history");
    sqlite3_progress_handler(database->sqlite, 1, count_steps, NULL);
}

static void close_world(void) {
    commit(database);
    database_close(database);
    old_world_remove(&world);
}

static void write_changes(RowChanges *changes) {
    database_begin(database);
    row_changes_write(database, changes);
    commit(database);
    row_changes_free(changes);
}

static HistoryEntries find_all(HistoryFilter filter) {
    HistoryEntries found = {0};
    for (bool has_more = true; has_more;) {
        size_t before = found.count;
        has_more = history_rows_find(database, &filter, &found);
        assert_true(found.count - before <= (size_t)filter.most);
    }
    commit(database);
    return found;
}

static int newest_first(const void *a, const void *b) {
    const HistoryEntry *first = a, *second = b;
    return (int)(first->time != second->time ? second->time - first->time : second->id - first->id);
}

TEST(every_filter_finds_what_a_plain_scan_does) {
    open_empty();
    uint64_t seed = 15;
    RowChanges changes = {0};
    HistoryEntries all = {0};
    for (int id = 1; id <= 1500; id++) {
        HistoryEntry entry = {id, id / 40 + random_below(&seed, 3), random_below(&seed, 5) - 1};
        entry.author += entry.author >= 0;
        entry.block = (BlockPos){random_below(&seed, 90) - 45, 5, random_below(&seed, 90) - 45};
        entry.kind = (HistoryKind)random_below(&seed, HISTORY_KIND_COUNT);
        if (entry.kind == HISTORY_CREATURE) {
            entry.deed = (CreatureDeed){.creature = {.kind = "sheep", .state.health = 1}};
        }
        entry.undone = !random_below(&seed, 4);
        history_row_add(&changes, &entry);
        history_row_mark_undone(&changes, id, entry.undone);
        ARRAY_PUSH(&all, entry);
    }
    write_changes(&changes);
    ARRAY_SORT(&all, newest_first);
    for (int trial = 0; trial < 128; trial++) {
        int x = random_below(&seed, 100) - 50, z = random_below(&seed, 100) - 50;
        int radius = trial % 7 ? random_below(&seed, 40) : WORLD_EDGE;
        HistoryFilter filter = {.author = trial & 1 ? 1 + random_below(&seed, 5) : 0,
                                .since = trial & 2 ? random_below(&seed, 40) : 0,
                                .low = {x - radius, 0, z - radius},
                                .high = {x + radius, 0, z + radius},
                                .most = 1 + random_below(&seed, 200),
                                .has_area = trial & 4,
                                .skips_undone = trial & 8,
                                .kinds = trial & 16 ? (unsigned)random_below(&seed, 32) : 0};
        HistoryEntries found = find_all(filter);
        size_t count = 0;
        for (const HistoryEntry *it = all.items; it < all.items + all.count; it++) {
            bool is_near = abs(it->block.x - x) <= radius && abs(it->block.z - z) <= radius;
            if (it->author > 0 && (!filter.author || it->author == filter.author) &&
                it->time >= filter.since && (is_near || !filter.has_area) &&
                !(it->undone && filter.skips_undone) &&
                (!filter.kinds || filter.kinds >> it->kind & 1)) {
                assert_true(count < found.count);
                assert_int_equal(found.items[count++].id, it->id);
            }
        }
        assert_int_equal(found.count, count);
        ARRAY_FREE(&found);
    }
    ARRAY_FREE(&all);
    close_world();
}

TEST(the_later_rows_of_a_cell_leave_out_what_is_undone) {
    open_empty();
    RowChanges changes = {0};
    for (int id = 1; id <= 6; id++) {
        history_row_add(&changes, &(HistoryEntry){id, 9, 1, {id == 5, 4, 0}});
    }
    history_row_mark_undone(&changes, 4, 1);
    write_changes(&changes);
    HistoryEntries found = {0};
    history_rows_after(database, (BlockPos){0, 4, 0}, 2, &found);
    assert_int_equal(found.count, 2);
    assert_true(found.items[0].id == 6 && found.items[1].id == 3);
    ARRAY_FREE(&found);
    close_world();
}

/* One player works at one spot, all in the same second, after another's ten rows elsewhere. */
TEST(a_search_costs_what_it_finds_however_much_else_there_is) {
    enum { NOISE = 20000 };
    open_empty();
    RowChanges changes = {0};
    for (int id = 1; id <= 10; id++) {
        history_row_add(&changes, &(HistoryEntry){id, 5, 2, {500, 4, id}, HISTORY_ITEMS});
    }
    for (int id = 11; id <= 10 + NOISE; id++) {
        history_row_add(&changes, &(HistoryEntry){id, 6, 1, {0, 4, 0}});
    }
    write_changes(&changes);
    const BlockPos low = {490, 0, -10}, high = {510, 0, 10};
    const struct {
        HistoryFilter filter;
        size_t count;
    } cases[] = {
        {{.most = 10}, 10},
        {{.most = 10, .cursor = {6, 100}}, 10},
        {{.most = 10, .author = 1, .cursor = {6, 100}}, 10},
        {{.most = 10, .since = 7}, 0},
        {{.most = 99, .author = 2}, 10},
        {{.most = 99, .kinds = 1 << HISTORY_ITEMS}, 10},
        {{.most = 99, .author = 1, .kinds = 1 << HISTORY_ITEMS}, 0},
        {{.most = 99, .has_area = true, .low = low, .high = high}, 10},
        {{.most = 99, .has_area = true, .low = low, .high = high, .author = 1}, 0},
        {{.most = 99, .has_area = true, .author = 2}, 0},
        {{.most = 99, .has_area = true, .since = 7}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HistoryFilter filter = cases[i].filter;
        HistoryEntries found = {0};
        steps = 0;
        bool has_more = history_rows_find(database, &filter, &found);
        assert_int_equal(found.count, cases[i].count);
        assert_int_equal(has_more, found.count == (size_t)filter.most);
        assert_in_range(steps, 1, NOISE / 4);
        ARRAY_FREE(&found);
    }

    /* No index helps with an area this large, so the search comes in parts. */
    HistoryFilter far = {.low = {9, 0, 9}, .high = {99999, 0, 99999}, .most = 9, .has_area = true};
    HistoryEntries found = {0};
    assert_true(history_rows_find(database, &far, &found));
    assert_int_equal(found.count, 0);
    found = find_all(far);
    assert_int_equal(found.count, 2);
    ARRAY_FREE(&found);
    close_world();
}

/* Seven rows a second, so that a part ends within a second's rows. */
TEST(a_count_comes_in_parts_and_a_removal_costs_what_it_removes) {
    enum { ROWS = 105000 };
    open_empty();
    sqlite3_progress_handler(database->sqlite, 0, NULL, NULL);
    database_run_format(database,
                        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT %d)"
                        " INSERT INTO history (time, author, key, record)"
                        " SELECT 1 + i / 7, iif(i < 70, -1, 3), 0, x'00' FROM n",
                        ROWS);
    HistoryCensus census = {.old_before = 21};
    assert_true(history_rows_count(database, &census));
    assert_false(history_rows_count(database, &census));
    const AuthorCount wanted[] = {{-1, 70, 70}, {3, ROWS - 70, 70}};
    assert_int_equal(census.authors.count, COUNT_OF(wanted));
    assert_memory_equal(census.authors.items, wanted, sizeof wanted);
    ARRAY_FREE(&census.authors);

    sqlite3_progress_handler(database->sqlite, 1, count_steps, NULL);
    RowChanges changes = {0};
    history_rows_expire(&changes, 0, ROWS, ROWS);
    history_rows_expire(&changes, ROWS / 8, ROWS, 10);
    history_rows_trim(&changes, 3, ROWS, 10);
    steps = 0;
    write_changes(&changes);
    assert_in_range(steps, 1, 5000);
    assert_int_equal(database_number(database, "SELECT count(*) FROM history"), ROWS - 20);
    close_world();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_finds_what_a_plain_scan_does),
        cmocka_unit_test(the_later_rows_of_a_cell_leave_out_what_is_undone),
        cmocka_unit_test(a_search_costs_what_it_finds_however_much_else_there_is),
        cmocka_unit_test(a_count_comes_in_parts_and_a_removal_costs_what_it_removes),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
