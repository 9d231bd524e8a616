#include "storage/tables/history_rows.h"

#include "storage/db/audit.h"
#include "storage/tables/successors.h"

#define HISTORY_COLUMNS "id, time, author, key, undone"

/* From the next columns of a query: those, and its record. */
static HistoryEntry history_row_take(Query *query) {
    HistoryEntry entry;
    memset(&entry, 0, sizeof entry); /* all of its union */
    entry.id = row_integer(query, 0, INT64_MAX);
    entry.time = row_integer(query, INT64_MIN, INT64_MAX);
    entry.author = row_integer(query, INT64_MIN, INT64_MAX);
    int64_t key = row_integer(query, 0, INT64_MAX);
    entry.block = block_of_key(key);
    entry.undone = row_integer(query, 0, INT64_MAX);
    history_record_decode(row_blob(query), &entry);
    entry.is_damaged |= block_key(entry.block) != key;
    entry.before = block_successor(query->database, entry.before);
    entry.after = block_successor(query->database, entry.after);
    entry.item = item_successor(query->database, entry.item);
    for (int i = 0; i < DEED_DROPS_MAX && entry.kind == HISTORY_CREATURE; i++) {
        entry.deed.drops[i].item = item_successor(query->database, entry.deed.drops[i].item);
    }
    return entry;
}

static void read_rows(Query *query, HistoryEntries *entries) {
    while (query_next(query)) {
        ARRAY_PUSH(entries, history_row_take(query));
    }
}

#define ROWS_AT(more, index)                                                                       \
    "SELECT " HISTORY_COLUMNS more " FROM history INDEXED BY " index                               \
    " WHERE key = ? ORDER BY id DESC"

void history_rows_at(Database *database, BlockPos block, int64_t most, HistoryEntries *entries) {
    Query query = query_start_witnessed(database, ROWS_AT(", record", "history_by_key"),
                                        ROWS_AT("", "history_witness_by_key"));
    query_integer(&query, block_key(block));
    while (query_next(&query)) {
        if (most == 0) {
            query_stop(&query);
            break;
        }
        HistoryEntry entry = history_row_take(&query);
        if (entry.is_damaged || entry.kind != HISTORY_DATA) {
            ARRAY_PUSH(entries, entry);
            most--;
        }
    }
}

#define ROWS_AFTER(more, index)                                                                    \
    "SELECT " HISTORY_COLUMNS more " FROM history INDEXED BY " index                               \
    " WHERE key = ? AND id > ? AND undone = 0 ORDER BY id DESC"

void history_rows_after(Database *database, BlockPos block, int64_t id, HistoryEntries *entries) {
    Query query = query_start_witnessed(database, ROWS_AFTER(", record", "history_by_key"),
                                        ROWS_AFTER("", "history_witness_by_key"));
    query_integer(&query, block_key(block));
    query_integer(&query, id);
    read_rows(&query, entries);
}

/* Three indexes each hold the rows in runs that are ordered by time: a run for each author, chunk
 * or kind. A search merges the runs that its filter allows. Where several indexes apply they take
 * turns and move the same cursor, so the narrowest sets the pace. */
#define CHUNK_OF_ROW "key >> 16"
/* The record's first byte, as a number. */
#define KIND_OF_ROW "instr(x'0102030405060708090a0b0c0d0e0f', substr(record, 1, 1))"
#define KIND_VALUES                                                                                \
    "(VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), "     \
    "(15))"
_Static_assert(HISTORY_KIND_COUNT <= 16, "the index by kind has no room for more");

/* In two parts, since SQLite would seek to `(time, id) < (?, ?)` by the time alone. */
#define RUN_PART(columns, index, value)                                                            \
    "SELECT " columns " FROM history INDEXED BY " index " WHERE " value " = ?1 AND "
#define RUN(...)                                                                                   \
    RUN_PART(__VA_ARGS__)                                                                          \
    "time = ?3 AND id < ?4 AND ?3 >= ?2 UNION ALL " RUN_PART(                                      \
        __VA_ARGS__) "time >= ?2 AND time < ?3 ORDER BY time DESC, id DESC"
#define RUN_AND_WITNESS(name, value, witnessed)                                                    \
    RUN(HISTORY_COLUMNS ", record", "history_by_" name, value),                                    \
        RUN(witnessed, "history_witness_by_" name, value)

enum { ROWS_IN_A_TURN = 64, ROWS_IN_A_CALL = 4096 };

typedef struct {
    int64_t value;
    HistoryCursor next; /* no row that it has left is newer */
} Run;

typedef struct {
    const char *sql, *witness_sql;
    ARRAY(Run) runs; /* a heap, with the newest first */
    size_t work;
} Merge;

static const HistoryCursor before_all = {INT64_MAX, INT64_MAX};

static bool is_older(HistoryCursor a, HistoryCursor b) {
    return a.time != b.time ? a.time < b.time : a.id < b.id;
}

/* The newer of a run's children in the heap, or 0. */
static size_t newer_child(const Merge *merge, size_t parent) {
    const Run *runs = merge->runs.items;
    size_t left = 2 * parent + 1, count = merge->runs.count;
    return left >= count
               ? 0
               : left + (left + 1 < count && is_older(runs[left].next, runs[left + 1].next));
}

static void sink_first_run(Merge *merge) {
    Run *runs = merge->runs.items;
    for (size_t at = 0, child;
         (child = newer_child(merge, at)) && is_older(runs[at].next, runs[child].next);
         at = child) {
        Run sunk = runs[at];
        runs[at] = runs[child];
        runs[child] = sunk;
    }
}

static bool passes(const HistoryFilter *filter, const HistoryEntry *entry) {
    BlockPos at = entry->block, low = filter->low, high = filter->high;
    return (filter->author ? entry->author == filter->author : entry->author > 0) &&
           (!filter->has_area ||
            (at.x >= low.x && at.x <= high.x && at.z >= low.z && at.z <= high.z)) &&
           (!filter->kinds || entry->is_damaged || filter->kinds >> entry->kind & 1) &&
           !(filter->skips_undone && entry->undone);
}

/* Reads from the newest run until another may be newer, or `entries` has `full` rows. */
static void take_turn(Database *database, Merge *merge, HistoryFilter *filter,
                      HistoryEntries *entries, size_t full) {
    Run *run = merge->runs.items;
    size_t rival = newer_child(merge, 0), last = ++merge->work + ROWS_IN_A_TURN;
    Query query = query_start_witnessed(database, merge->sql, merge->witness_sql);
    const int64_t values[] = {run->value, filter->since, filter->cursor.time, filter->cursor.id};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        query_integer(&query, values[i]);
    }
    bool has_row;
    while ((has_row = query_next(&query))) {
        HistoryEntry entry = history_row_take(&query);
        run->next = (HistoryCursor){entry.time, entry.id};
        if (!is_older(run->next, filter->cursor)) {
            database_fail(database, "the history is out of order: " REPAIR_ADVICE);
        }
        if (entries->count == full || merge->work == last ||
            (rival && is_older(run->next, run[rival].next))) {
            query_stop(&query);
            break;
        }
        merge->work++;
        filter->cursor = run->next;
        if (passes(filter, &entry)) {
            ARRAY_PUSH(entries, entry);
        }
    }
    if (!has_row) {
        *run = run[--merge->runs.count];
    }
    sink_first_run(merge);
}

static void add_run(Merge *merge, int64_t value) {
    ARRAY_PUSH(&merge->runs, ((Run){value, before_all}));
}

static void add_chunk_runs(Merge *merge, const HistoryFilter *filter) {
    const int64_t side = 2 * HISTORY_INDEXED_RADIUS / CHUNK_EDGE + 1;
    ChunkPos low = chunk_containing(filter->low), high = chunk_containing(filter->high);
    if (chunk_rect_count((ChunkRect){low, high}) > side * side) {
        return;
    }
    for (ChunkPos at = low; at.x <= high.x && low.z <= high.z; at.x++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            if (chunk_in_world(at)) {
                add_run(merge, (int64_t)chunk_key(at));
            }
        }
    }
}

bool history_rows_find(Database *database, HistoryFilter *filter, HistoryEntries *entries) {
    Merge by_author = {RUN_AND_WITNESS("author", "author", HISTORY_COLUMNS)},
          by_chunk = {RUN_AND_WITNESS("chunk", CHUNK_OF_ROW, HISTORY_COLUMNS)},
          by_kind = {RUN_AND_WITNESS("kind", KIND_OF_ROW, "id, time")};
    Merge *merges[] = {&by_author, &by_chunk, &by_kind};
    if (filter->author) {
        add_run(&by_author, filter->author);
    }
    if (filter->has_area) {
        add_chunk_runs(&by_chunk, filter);
    }
    for (int kind = 0; kind < HISTORY_KIND_COUNT; kind++) {
        if (filter->kinds ? filter->kinds >> kind & 1 : !filter->author) {
            add_run(&by_kind, kind);
        }
    }
    filter->cursor = filter->cursor.id ? filter->cursor : before_all;
    size_t full = entries->count + (size_t)filter->most;
    size_t most_work = ROWS_IN_A_CALL + 2 * by_chunk.runs.count;
    bool has_more = true;
    while (has_more && entries->count < full) {
        Merge *idlest = NULL;
        for (size_t i = 0; i < COUNT_OF(merges); i++) {
            if (merges[i]->runs.count && (!idlest || merges[i]->work < idlest->work)) {
                idlest = merges[i];
            }
        }
        if (idlest && idlest->work >= most_work) {
            break;
        }
        if (idlest) {
            take_turn(database, idlest, filter, entries, full);
        }
        has_more = idlest && idlest->runs.count && !database->failed;
    }
    for (size_t i = 0; i < COUNT_OF(merges); i++) {
        ARRAY_FREE(&merges[i]->runs);
    }
    return has_more;
}

void history_row_add(RowChanges *changes, const HistoryEntry *entry) {
    Buffer record = history_record_encode(entry);
    row_changes_add(changes, "INSERT INTO history (time, author, key, record) VALUES (?, ?, ?, ?)",
                    "iiib", entry->time, entry->author, block_key(entry->block),
                    buffer_bytes(&record));
    buffer_free(&record);
}

void history_row_rewrite(RowChanges *changes, const HistoryEntry *entry) {
    Buffer record = history_record_encode(entry);
    row_changes_add(
        changes,
        "UPDATE history SET record = ?4 WHERE id = (SELECT max(id) FROM history WHERE key = ?3)"
        " AND time = ?1 AND author = ?2",
        "iiib", entry->time, entry->author, block_key(entry->block), buffer_bytes(&record));
    buffer_free(&record);
}

void history_rows_remark_chunk(RowChanges *changes, ChunkPos position, int64_t from, int64_t to) {
    row_changes_add(changes,
                    "UPDATE history SET undone = ? WHERE key BETWEEN ? AND ? AND undone = ?",
                    "iiii", to, cell_key(position, 0), cell_key(position, CHUNK_CELLS - 1), from);
}

void history_row_mark_undone(RowChanges *changes, int64_t id, int64_t rollback) {
    row_changes_add(changes, "UPDATE history SET undone = ? WHERE id = ?", "ii", rollback, id);
}

void history_rows_unmark(RowChanges *changes, int64_t player, int64_t rollback) {
    row_changes_add(changes, "UPDATE history SET undone = 0 WHERE author = ? AND undone = ?", "ii",
                    player, rollback);
}

/* Rows leave in the order in which they came, so those that a wrong clock dated too early wait
 * their turn. Those that it dated in the future hold up no others. */
void history_rows_expire(RowChanges *changes, int64_t before, int64_t now, int64_t most) {
    row_changes_add(
        changes,
        "DELETE FROM history WHERE id IN (SELECT id FROM history INDEXED BY history_by_kind"
        " WHERE " KIND_OF_ROW " IN " KIND_VALUES " AND time < ?1 AND id < (SELECT ifnull(min("
        "   (SELECT id FROM history INDEXED BY history_by_kind WHERE " KIND_OF_ROW " = column1"
        "     AND time BETWEEN ?1 AND ?2 ORDER BY time LIMIT 1)), 1 << 62) FROM " KIND_VALUES ")"
        " LIMIT ?3)",
        "iii", before, now, most);
}

void history_rows_trim(RowChanges *changes, int64_t author, int64_t before, int64_t most) {
    row_changes_add(changes,
                    "DELETE FROM history WHERE id IN (SELECT id FROM history INDEXED BY"
                    " history_by_author WHERE author = ? AND time < ? ORDER BY time LIMIT ?)",
                    "iii", author, before, most);
}

bool history_rows_count(Database *database, HistoryCensus *census) {
    enum { ROWS_IN_A_PART = 100000 };
    Query query = query_start(database, "SELECT author, time FROM history INDEXED BY"
                                        " history_by_author WHERE (author, time) > (?, ?)"
                                        " ORDER BY author, time");
    size_t known = census->authors.count;
    int64_t last_author = known ? census->authors.items[known - 1].author : INT64_MIN;
    query_integer(&query, last_author);
    query_integer(&query, census->last_time);
    for (int counted = 0; query_next(&query); counted++) {
        int64_t author = row_integer(&query, last_author, INT64_MAX);
        bool is_same = census->authors.count && author == last_author;
        int64_t time = row_integer(&query, is_same ? census->last_time : INT64_MIN, INT64_MAX);
        if (counted >= ROWS_IN_A_PART && !(is_same && time == census->last_time)) {
            query_stop(&query);
            return true;
        }
        if (!is_same) {
            ARRAY_PUSH(&census->authors, (AuthorCount){author});
        }
        AuthorCount *count = &census->authors.items[census->authors.count - 1];
        count->rows++;
        count->old_rows += time < census->old_before;
        last_author = author;
        census->last_time = time;
    }
    return false;
}

int64_t history_rows_at_most(Database *database) {
    return database_number(database, "SELECT ifnull((SELECT max(id) FROM history) -"
                                     " (SELECT min(id) FROM history) + 1, 0)");
}

bool history_rows_newest_time(Database *database, int64_t *time) {
    bool found = false;
    for (Query query = query_start(database, "SELECT time FROM history ORDER BY id DESC LIMIT 1");
         query_next(&query); found = true) {
        *time = row_integer(&query, INT64_MIN, INT64_MAX);
    }
    return found;
}

static void check_entry(Audit *audit, Query *query) {
    if (history_row_take(query).is_damaged) {
        database_fail(audit->database, "its checksum is wrong");
    }
}

const Table history_table = {
    "history",
    "id INTEGER PRIMARY KEY, time INTEGER NOT NULL, author INTEGER NOT NULL,"
    "  key INTEGER NOT NULL, record BLOB NOT NULL, undone INTEGER NOT NULL DEFAULT 0",
    HISTORY_COLUMNS ", record",
    "CREATE INDEX history_by_key ON history (key);"
    "CREATE INDEX history_by_author ON history (author, time);",
    .witnesses = {{"history_witness_by_key", "key, id, time, author, undone"},
                  {"history_witness_by_author", "author, time, id, key, undone"},
                  /* Of each pair, a world from before lacks both. */
                  {"history_by_chunk", CHUNK_OF_ROW ", time"},
                  {"history_witness_by_chunk", CHUNK_OF_ROW ", time, id, key, author, undone"},
                  {"history_by_kind", KIND_OF_ROW ", time"},
                  {"history_witness_by_kind", KIND_OF_ROW ", time"}},
    .since_format = 1,
    .check = check_entry,
};
