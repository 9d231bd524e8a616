/* A chunk as it is seen from above, and how that enters a far tile. */
#pragma once

#include "protocol/voxel/chunk.h"
#include "protocol/voxel/far_tile.h"
#include "server/worldgen/area.h"

/* Columns are at z * 16 + x. */
typedef struct {
    FarSample columns[CHUNK_COLUMNS];
    bool is_changed[CHUNK_COLUMNS]; /* from the land on which it was drawn or built */
} Overview;

/* How `chunk` looks, which was built on `natural`. Returns whether the two look different. */
bool overview_of_chunk(const BlockTable *blocks, const Chunk *chunk, const Chunk *natural,
                       Overview *overview);

/* For drawing on one as on a chunk. Whatever is under the top counts as the top's block. */
BlockId overview_get(const Overview *overview, int column, int y);
void overview_put(Overview *overview, const BlockTable *blocks, int column, int y, BlockId block);
/* Takes away all from `y` up, if nothing is over `top`. */
void overview_cut(Overview *overview, int column, int y, int top);

/* A tile while it is made. */
typedef struct {
    FarKey key;
    FarTile tile;
    bool is_built_on[FAR_SAMPLES];
} FarDraft;

static inline Area area_of_far_tile(FarKey key) {
    return area_of_square((GridPos){key.x, key.z}, far_span(key.level));
}

/* The sample whose square holds the column, which is in the tile. */
static inline int far_index(FarKey key, Column column) {
    Column corner = area_of_far_tile(key).min;
    return ((column.z - corner.z) >> key.level) * FAR_EDGE + ((column.x - corner.x) >> key.level);
}

/* A sample shows the middle of its square; or what is built higher in it, unless that is too thin
 * to stand for the square. The chunk is in the tile. */
void far_draft_add(FarDraft *draft, ChunkPos position, const Overview *overview);
