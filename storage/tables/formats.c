/* The formats that a world file has had, and all the code that reads the older ones. A new table
 * or a new extra needs no new format. A change that an older server must not overlook does. */
#include "storage/db/seal.h"
#include "storage/tables/chunk_rows.h"
#include "storage/tables/registry.h"
#include "storage/tables/state_row.h"

enum { FORMAT = 2 };

/* In format 1, a chunk's blocks and drops are followed by a byte: 0, which is now padding; or 1,
 * and a bit for each cell whose water is due to move. Those are now timers. */
static bool convert_water_marks(Database *database, int64_t key, Bytes blob, Buffer *out) {
    enum { MARK_BYTES = CHUNK_CELLS / 8 };
    Reader frame = unseal_blob(blob, key), reader = {0};
    if (frame.failed ||
        !expand_bytes(&database->compressor, frame.rest, CHUNK_ENCODED_MAX, &reader.rest) ||
        reader.rest.size <= MARK_BYTES ||
        reader.rest.data[reader.rest.size - MARK_BYTES - 1] != 1) {
        return false;
    }
    Chunk *chunk = chunk_create();
    chunk_decode_blocks(chunk, &reader, BLOCK_IDS_MAX);
    chunk_decode_drops(chunk, &reader, ITEM_IDS_MAX);
    bool has_marks = read_number(&reader, 1) == 1;
    Bytes marks = read_bytes(&reader, MARK_BYTES);
    has_marks = has_marks && reader_finished(&reader);
    for (size_t cell = 0; has_marks && cell < CHUNK_CELLS; cell++) {
        if (marks.data[cell / 8] >> cell % 8 & 1) {
            Buffer *timers = chunk_change_attachment(chunk, "timers water");
            buffer_number(timers, 0, 8); /* when it is due */
            buffer_number(timers, cell, 2);
            buffer_number(timers, 0, 6); /* its cause */
        }
    }
    if (has_marks) {
        chunk_row_encode(&database->compressor, key, chunk, out);
    }
    chunk_release(chunk);
    return has_marks;
}

static const Conversion conversions[] = {{1, &chunks_table, convert_water_marks}, {0}};

static int64_t read_age(Database *database) {
    return state_read_clock(database).age;
}

const Schema world_schema = {FORMAT, world_tables, conversions, read_age};
