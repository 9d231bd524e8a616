/* Reading and setting whole boxes of blocks, over as many ticks as that takes. */
#pragma once

#include "server/sim/change.h"

/* A cell of a volume is 1 more than its block, or this, which leaves the world as it is. */
enum { CELL_UNSET = 0 };

/* Blocks that are not in the world. The cells are in a template's order. */
typedef struct {
    BlockPos size;
    uint16_t *cells;
} Volume;

/* A structure's or a multiblock's, for which it sets *multiblock; or NULL. */
const Template *template_named(const Content *content, const char *name,
                               const Multiblock **multiblock);
/* Sets the size, and the cells, which are unset and as many as the template's. Returns where the
 * template's cell 0,0,0 has gone. Any thread may call it. */
BlockPos volume_lay_out(Volume *volume, const Template *template, Transform transform,
                        const BlockTable *blocks);

/* Sets `marks`, by block id, for those of that name which have the states that it names. */
void blocks_mark(const BlockTable *blocks, const BlockName *pattern, bool *marks);

/* Work on a box that is loaded, and stays so. Set the first three in a zeroed one. */
typedef struct {
    Cause cause;
    BlockPos low, high;
    int64_t progress, changed;
} BoxWork;

/* Each goes on while there is an allowance of cells, spends from that, and returns whether it has
 * finished. A volume has the size of the box. `is_replaced` is by block id, or NULL for all. */
bool box_fill(Sim *sim, BoxWork *work, BlockId block, const bool *is_replaced, int64_t *allowance);
bool box_write(Sim *sim, BoxWork *work, const Volume *volume, int64_t *allowance);
bool box_read(const Sim *sim, BoxWork *work, Volume *volume, int64_t *allowance);
