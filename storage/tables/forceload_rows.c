#include "storage/tables/forceload_rows.h"

void forceload_rows_read(Database *database, ChunkList *chunks) {
    for (Query query = query_start_witnessed(
             database, "SELECT x, z FROM forceloads NOT INDEXED",
             "SELECT x, z FROM forceloads INDEXED BY sqlite_autoindex_forceloads_1 ORDER BY rowid");
         query_next(&query);) {
        ChunkPos position;
        position.x = (int32_t)row_integer(&query, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
        position.z = (int32_t)row_integer(&query, -WORLD_EDGE_CHUNKS, WORLD_EDGE_CHUNKS - 1);
        ARRAY_PUSH(chunks, position);
    }
}

void forceload_row_set(RowChanges *changes, ChunkPos position, bool forced) {
    row_changes_add(changes,
                    forced ? "INSERT INTO forceloads VALUES (?, ?)"
                           : "DELETE FROM forceloads WHERE x = ? AND z = ?",
                    "ii", (int64_t)position.x, (int64_t)position.z);
}
