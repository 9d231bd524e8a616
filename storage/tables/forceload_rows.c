#include "storage/tables/forceload_rows.h"

static ChunkPos take_position(Query *row) {
    ChunkPos position;
    position.x = (int32_t)row_integer(row, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
    position.z = (int32_t)row_integer(row, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
    return position;
}

static void check_forceload(Audit *audit, Query *row) {
    (void)audit;
    take_position(row);
}

const Table forceloads_table = {
    "forceloads",
    "x INTEGER, z INTEGER, PRIMARY KEY (x, z)",
    "x, z",
    .witnesses = {{"sqlite_autoindex_forceloads_1", "x, z"}},
    .since_format = 1,
    .check = check_forceload,
};

void forceload_rows_read(Database *database, ChunkList *chunks) {
    for (Query query = query_table(database, &forceloads_table); query_next(&query);) {
        ARRAY_PUSH(chunks, take_position(&query));
    }
}

void forceload_row_set(RowChanges *changes, ChunkPos position, bool forced) {
    row_changes_add(changes,
                    forced ? "INSERT INTO forceloads VALUES (?, ?)"
                           : "DELETE FROM forceloads WHERE x = ? AND z = ?",
                    "ii", (int64_t)position.x, (int64_t)position.z);
}
