#include "storage/tables/history_rows.h"

#include "storage/db/audit.h"
#include "storage/db/record.h"
#include "storage/db/seal.h"
#include "storage/tables/successors.h"

enum { EXTRA_THROUGH = 1, EXTRA_PARTNER, EXTRA_OWNER, EXTRA_MACHINE };

#define HISTORY_COLUMNS "id, time, author, key, undone"

static void read_word(Reader *value, char word[BLOCK_WORD_MAX + 1]) {
    char *text = read_text(value, BLOCK_WORD_MAX);
    text_print(word, BLOCK_WORD_MAX + 1, "%s", text);
    free(text);
}

static void read_extra(uint8_t tag, Reader *value, HistoryEntry *entry) {
    if (tag == EXTRA_THROUGH) {
        read_word(value, entry->through);
    } else if (tag == EXTRA_PARTNER) {
        entry->partner = block_of_key((int64_t)read_at_most(value, 8, INT64_MAX));
    } else if (tag == EXTRA_OWNER) {
        entry->owner = (uint32_t)read_number(value, 4);
    } else if (tag == EXTRA_MACHINE) {
        BrokenMachine *machine = &entry->machine;
        read_word(value, machine->name);
        machine->origin.x = entry->block.x + (int8_t)read_number(value, 1);
        machine->origin.y = entry->block.y + (int8_t)read_number(value, 1);
        machine->origin.z = entry->block.z + (int8_t)read_number(value, 1);
        machine->side = (Face)read_at_most(value, 1, FACE_UP - 1);
        machine->mirrored = read_at_most(value, 1, 1);
        machine->switched_ports = (uint16_t)read_number(value, 2);
    }
}

static void write_machine(const HistoryEntry *entry, Buffer *record) {
    const BrokenMachine *machine = &entry->machine;
    BlockPos offset = block_minus(machine->origin, entry->block);
    const int32_t bytes[] = {offset.x, offset.y, offset.z, (int32_t)machine->side,
                             machine->mirrored};
    record_begin_extra(record, EXTRA_MACHINE, 2 + strlen(machine->name) + COUNT_OF(bytes) + 2);
    buffer_text(record, machine->name);
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        buffer_number(record, (uint64_t)bytes[i], 1);
    }
    buffer_number(record, machine->switched_ports, 2);
}

/* From the next columns of a query: those, whether it was overtaken, and its record. */
static HistoryEntry history_row_take(Query *query) {
    HistoryEntry entry = {row_integer(query, 0, INT64_MAX)};
    entry.time = row_integer(query, INT64_MIN, INT64_MAX);
    entry.author = row_integer(query, INT64_MIN, INT64_MAX);
    int64_t key = row_integer(query, 0, INT64_MAX);
    entry.block = block_of_key(key);
    entry.undone = row_integer(query, 0, INT64_MAX);
    entry.overtaken = row_integer(query, 0, 1);
    Reader record = unseal_blob(row_blob(query), key ^ entry.author);
    entry.kind = (HistoryKind)read_at_most(&record, 1, HISTORY_KIND_COUNT - 1);
    entry.before = block_successor(query->database, (BlockId)read_number(&record, 2));
    entry.after = block_successor(query->database, (BlockId)read_number(&record, 2));
    entry.item = item_successor(query->database, (ItemId)read_number(&record, 2));
    entry.wear = (uint16_t)read_number(&record, 2);
    entry.count = (int32_t)read_number(&record, 4);
    for (Extra extra = {0}; record_next_extra(&record, &extra);) {
        read_extra(extra.tag, &extra.value, &entry);
    }
    entry.is_damaged = record.failed || !block_in_world(entry.block);
    return entry;
}

static void read_rows(Query *query, HistoryEntries *entries) {
    while (query_next(query)) {
        ARRAY_PUSH(entries, history_row_take(query));
    }
}

#define ROWS_AT(more, index)                                                                       \
    "SELECT " HISTORY_COLUMNS ", 0" more " FROM history INDEXED BY " index                         \
    " WHERE key = ? ORDER BY id DESC LIMIT ?"

void history_rows_at(Database *database, BlockPos block, int64_t most, HistoryEntries *entries) {
    Query query = query_start_witnessed(database, ROWS_AT(", record", "history_by_key"),
                                        ROWS_AT("", "history_witness_by_key"));
    query_integer(&query, block_key(block));
    query_integer(&query, most);
    read_rows(&query, entries);
}

/* The arithmetic on `key` undoes block_key, for x and then z. */
#define ROWS_BY(more, by_author, by_key)                                                           \
    "SELECT " HISTORY_COLUMNS ", EXISTS (SELECT 1 FROM history AS later INDEXED BY " by_key        \
    "   WHERE later.key = own.key AND later.id > own.id AND later.author > 0"                      \
    "   AND later.author != own.author AND later.undone = 0)" more                                 \
    " FROM history AS own INDEXED BY " by_author " WHERE author = ? AND time >= ? AND undone = 0"  \
    "   AND ((key >> 38) - 2097152) * 16 + (key & 15) BETWEEN ? AND ?"                             \
    "   AND ((key >> 16 & 4194303) - 2097152) * 16 + (key >> 4 & 15) BETWEEN ? AND ?"              \
    " ORDER BY time DESC, id DESC LIMIT ?"

void history_rows_by(Database *database, const HistoryFilter *filter, HistoryEntries *entries) {
    Query query =
        query_start_witnessed(database, ROWS_BY(", record", "history_by_author", "history_by_key"),
                              ROWS_BY("", "history_witness_by_author", "history_witness_by_key"));
    const int64_t values[] = {filter->author, filter->since,  filter->low.x, filter->high.x,
                              filter->low.z,  filter->high.z, filter->most};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        query_integer(&query, values[i]);
    }
    read_rows(&query, entries);
}

static Buffer encode(const HistoryEntry *entry) {
    Buffer record = {0};
    buffer_number(&record, entry->kind, 1);
    buffer_number(&record, entry->before | (uint32_t)entry->after << 16, 4);
    buffer_number(&record, entry->item | (uint32_t)entry->wear << 16, 4);
    buffer_number(&record, (uint32_t)entry->count, 4);
    if (entry->through[0]) {
        record_begin_extra(&record, EXTRA_THROUGH, 2 + strlen(entry->through));
        buffer_text(&record, entry->through);
    }
    if (entry->through[0] && entry->kind == HISTORY_ITEMS) {
        record_begin_extra(&record, EXTRA_PARTNER, 8);
        buffer_number(&record, (uint64_t)block_key(entry->partner), 8);
    }
    if (entry->owner) {
        record_begin_extra(&record, EXTRA_OWNER, 4);
        buffer_number(&record, entry->owner, 4);
    }
    if (entry->kind == HISTORY_BREAKING) {
        write_machine(entry, &record);
    }
    seal_blob(&record, block_key(entry->block) ^ entry->author);
    return record;
}

void history_row_add(RowChanges *changes, const HistoryEntry *entry) {
    Buffer record = encode(entry);
    row_changes_add(changes, "INSERT INTO history (time, author, key, record) VALUES (?, ?, ?, ?)",
                    "iiib", entry->time, entry->author, block_key(entry->block),
                    buffer_bytes(&record));
    buffer_free(&record);
}

void history_row_rewrite(RowChanges *changes, const HistoryEntry *entry) {
    Buffer record = encode(entry);
    row_changes_add(
        changes,
        "UPDATE history SET record = ?4 WHERE id = (SELECT max(id) FROM history WHERE key = ?3)"
        " AND time = ?1 AND author = ?2",
        "iiib", entry->time, entry->author, block_key(entry->block), buffer_bytes(&record));
    buffer_free(&record);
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
    row_changes_add(changes,
                    "DELETE FROM history WHERE id < (SELECT min(id) + 20000 FROM history)"
                    " AND (id <= (SELECT max(id) FROM history) - ?3 OR (time < ?1 AND id < ifnull("
                    "   (SELECT id FROM history NOT INDEXED WHERE time BETWEEN ?1 AND ?2"
                    "     AND id < (SELECT min(id) + 20000 FROM history) ORDER BY id), 1 << 62)))",
                    "iii", before, now, most);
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
    HISTORY_COLUMNS ", 0, record",
    "CREATE INDEX history_by_key ON history (key);"
    "CREATE INDEX history_by_author ON history (author, time);",
    .witnesses = {{"history_witness_by_key", "key, id, time, author, undone"},
                  {"history_witness_by_author", "author, time, id, key, undone"}},
    .since_format = 1,
    .check = check_entry,
};
