#include "storage/tables/overview_rows.h"

#include "storage/db/migration.h"
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/successors.h"

static int64_t seal_key(int64_t key) {
    return (int64_t)checksum_of(bytes_of_text("overviews"), (uint64_t)key);
}

bool overview_rows_read(Database *database, ChunkRect rect, OverviewTaker *take, void *context,
                        ChunkList *lacking, Error *error) {
    database_begin(database);
    for (int32_t x = rect.low.x; x <= rect.high.x; x++) {
        int64_t first = (int64_t)chunk_key((ChunkPos){x, rect.low.z}),
                last = (int64_t)chunk_key((ChunkPos){x, rect.high.z});
        Query query = query_start(database, "SELECT key, CAST(ifnull(record, x'00') AS BLOB)"
                                            " FROM chunks LEFT JOIN overviews USING (key)"
                                            " WHERE key BETWEEN ? AND ?");
        query_integer(&query, first);
        query_integer(&query, last);
        while (query_next(&query)) {
            int64_t key = row_integer(&query, first, last);
            Reader record = unseal_blob(row_blob(&query), seal_key(key));
            ChunkPos position = chunk_of_key((uint64_t)key);
            if (!database->failed && (record.failed || !take(context, position, record.rest))) {
                ARRAY_PUSH(lacking, position);
            }
        }
    }
    return database_end(database, error);
}

bool overview_source_read(Database *database, ChunkPos position, IdCounts ids,
                          OverviewSource *source, Error *error) {
    *source = (OverviewSource){0};
    int64_t key = (int64_t)chunk_key(position);
    database_begin(database);
    Query query = query_start(database, "SELECT blocks FROM chunks NOT INDEXED WHERE key = ?");
    query_integer(&query, key);
    while (query_next(&query)) {
        Bytes blob = row_converted(&query, "chunks", key);
        chunk_release(source->chunk);
        source->chunk = chunk_row_decode(&database->compressor, key, blob, ids);
        if (source->chunk) {
            memcpy(source->seal, blob.data + blob.size - sizeof source->seal, sizeof source->seal);
            chunk_take_successors(database, source->chunk);
        }
    }
    return database_end(database, error);
}

void overview_row_put(RowChanges *changes, ChunkPos position, const OverviewSource *source,
                      Bytes record) {
    int64_t key = (int64_t)chunk_key(position);
    Buffer sealed = {0};
    buffer_append(&sealed, record.data, record.size);
    seal_blob(&sealed, seal_key(key));
    row_changes_add(changes,
                    "INSERT OR REPLACE INTO overviews SELECT key, ? FROM chunks"
                    " WHERE key = ? AND substr(blocks, -8) = ?",
                    "bib", buffer_bytes(&sealed), key, (Bytes){source->seal, sizeof source->seal});
    buffer_free(&sealed);
}

const Table overviews_table = {
    "overviews",         "key INTEGER PRIMARY KEY, record BLOB NOT NULL", "key, record",
    .audit = audit_skip, .loss = "it is made again when it is needed",
};
