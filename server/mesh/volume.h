/* The nine chunks as one box of cells, with a bit mask for each trait.
 * Within it x and z run from 0 to 47, and the chunk being meshed starts at 16. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "server/mesh/section_mask.h"
#include "server/mesh/traits.h"

enum { VOLUME_EDGE = 3 * CHUNK_EDGE, VOLUME_CENTRE = CHUNK_EDGE };

/* Bit x is a cell. */
typedef uint64_t Row;

typedef struct {
    Row rows[VOLUME_EDGE]; /* by z */
} Slice;

/* A mask of the whole volume, worked out a storey of nine sections at a time when asked for. */
typedef struct {
    Trait trait;
    unsigned ready;                 /* a bit for each storey */
    Slice slices[CHUNK_HEIGHT + 2]; /* from y = -1 */
} Plane;

typedef struct {
    const BlockTable *blocks;
    uint8_t *traits; /* by block id */
    const Chunk *const *chunks;
    uint8_t present[CHUNK_SECTIONS][NEIGHBOURHOOD]; /* as section_traits gives them */
    uint8_t storeys[CHUNK_SECTIONS];                /* the same for nine sections together */
    Plane hides, roofs, shades, fills;
} Volume;

/* `volume` comes zeroed. */
void volume_init(Volume *volume, const BlockTable *blocks);
void volume_free(Volume *volume);
/* Borrows the chunks until the next call. */
void volume_load(Volume *volume, const Chunk *const chunks[NEIGHBOURHOOD]);

/* The plane's slices, indexed by y and valid from `low` to `high`. Y = -1 is solid and y = 256 is
 * air. */
const Slice *volume_slices(const Volume *volume, Plane *plane, int low, int high);

static inline bool slice_has(const Slice *slice, int x, int z) {
    return slice->rows[z] >> x & 1;
}

/* Air above the world. `cell.y` is not negative. */
static inline BlockId volume_block(const Volume *volume, BlockPos cell) {
    const Chunk *chunk = volume->chunks[(cell.z >> 4) * 3 + (cell.x >> 4)];
    return cell.y < CHUNK_HEIGHT ? chunk_get(chunk, cell_of(cell)) : BLOCK_AIR;
}
