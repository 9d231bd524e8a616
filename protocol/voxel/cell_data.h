/* Bytes for some of a chunk's cells, as they are stored and sent: records of a cell (2 bytes), a
 * size (2) and the data. Signs keep their text so. */
#pragma once

#include "protocol/voxel/block_table.h"

enum { CELL_DATA_HEAD_BYTES = 4 };

typedef struct {
    int cell;
    Bytes data;
} CellData;

/* False at the end, and if the reader fails. */
bool cell_data_next(Reader *reader, CellData *record);
/* Empty if the cell has none. */
Bytes cell_data_find(Bytes records, int cell);
void cell_data_append(Buffer *records, CellData record);
/* Replaces the cell's record. Empty data removes it. */
void cell_data_put(Buffer *records, CellData record);

enum {
    SIGN_LINES_MAX = 4,
    CHUNK_SIGNS_MAX = 256, /* that have a text */
    CHUNK_SIGN_BYTES_MAX = CHUNK_SIGNS_MAX * (CELL_DATA_HEAD_BYTES + SIGN_TEXT_MAX),
};

#define SIGN_TEXT_RULE                                                                             \
    "a sign takes up to 4 lines and 255 bytes of UTF-8, without control characters"

/* Whether it is printable lines with "\n" between them, within the limits. */
bool sign_text_is_valid(Bytes text);

static inline bool block_is_sign(const Block *block) {
    return block_has_tag(block, "signs");
}
