/* Writes a box of blocks in the form that template_read takes. */
#pragma once

#include "protocol/voxel/block_table.h"

typedef struct {
    BlockId block;
    const char *note; /* a line of ASCII to stand beside it in the key, or NULL */
} DraftKind;

/* Borrows all that it points to. The size is within a structure's limits. */
typedef struct {
    BlockPos size;
    const DraftKind *kinds;
    size_t kind_count;
    const uint16_t *cells; /* in a template's order: 0 for ".", else 1 + the index of the kind */
    bool ascii_only;       /* as a multiblock is */
} Draft;

/* Appends `key` and `layers`. Each block in use gets a letter, and each kind with a note one of its
 * own; when letters run short, the rarest of those share one, and keep their notes. Fails if that
 * is not enough, or if `out` grows too long for a content file. */
bool template_write(const Draft *draft, const BlockTable *blocks, Buffer *out, Error *error);
