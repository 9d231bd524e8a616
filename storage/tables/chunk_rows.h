/* Stored chunks, with the machines and stations in them. A machine is one row, kept with its
 * master's chunk; every chunk that it reaches into is stored too. */
#pragma once

#include "base/text.h"
#include "protocol/voxel/chunk.h"
#include "storage/db/audit.h"
#include "storage/tables/station_rows.h"

typedef struct {
    Chunk *chunk;    /* NULL if none is stored, or it is damaged */
    bool is_damaged; /* its row is there and wrong. It must never be written over */
    StationRows stations;
    /* For damaged machines and stations, which are left out: what to report, and the changes that
     * move their rows to the table `set_aside`. Those must commit no later than any write to the
     * chunk. */
    TextList damage;
    RowChanges setting_aside;
} StoredChunk;

/* False means that the file could not be read, so nothing is known. The caller frees it either way.
 */
bool chunk_row_read(Database *database, ChunkPos position, IdCounts ids, StoredChunk *stored,
                    Error *error);
void stored_chunk_free(StoredChunk *stored);

/* Each checks one row's blob, and returns NULL if it is damaged. */
Chunk *chunk_row_decode(Compressor *compressor, int64_t key, Bytes blob, IdCounts ids);
Machine *machine_row_decode(int64_t key, Bytes blob);

/* Replaces what `blob` held. */
void chunk_row_encode(Compressor *compressor, int64_t key, const Chunk *chunk, Buffer *blob);

/* A chunk has one for each attachment: its name, and then its bytes. The tag 1 stays unused, so
 * that no record can be taken for one of format 1. */
enum { EXTRA_ATTACHMENT = 2 };

void chunk_row_write_attachments(const Chunk *chunk, Buffer *blob);
void chunk_row_read_attachment(Chunk *chunk, Reader *value);

/* Inside a transaction. */
void chunk_row_write(Database *database, ChunkPos position, const Chunk *chunk);
void chunk_row_remove(Database *database, ChunkPos position);
