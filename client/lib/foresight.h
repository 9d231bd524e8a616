/* The player's own edits, foreseen until the server's word on them has come. The server applies
 * each between the same two inputs, so walking over one's own work needs no correction. */
#pragma once

#include "protocol/motion/space.h"
#include "protocol/voxel/items.h"

/* Further edits are not foreseen until there is room. */
enum { FORESEEN_MAX = 64 };

typedef struct {
    BlockPos cell;
    BlockId before, after;
    int64_t input; /* the last one before it */
    int64_t request;
    bool arrived; /* in the client's copy */
} ForeseenEdit;

/* A zeroed one is empty. */
typedef struct {
    ForeseenEdit edits[FORESEEN_MAX]; /* oldest first */
    size_t count;
} Foresight;

/* The space as input number `input` finds it. It uses `overrides`, and lasts as long. */
Space foresight_space(const Foresight *foresight, Space space, int64_t input,
                      BlockOverride overrides[FORESEEN_MAX]);

/* Also foresees the other half of a door. `space` is that of the next input. */
void foresight_add(Foresight *foresight, const Space *space, BlockPos cell, BlockId block,
                   int64_t input, int64_t request);
void foresight_drop(Foresight *foresight, int64_t request);
/* The changes of every request up to this one are in the copy. */
void foresight_arrived(Foresight *foresight, int64_t request);
/* No input up to this one will be repeated. */
void foresight_acknowledged(Foresight *foresight, int64_t input);
