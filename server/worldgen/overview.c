#include "server/worldgen/overview.h"

/* A block that is no higher over the land rests on it; so many columns make a wall. */
enum { HEADROOM = 2, WALL_COLUMNS = 8 };

/* Plants, torches and the like are too small. */
static bool is_seen(const Block *block) {
    return block->collides || block->shape == SHAPE_CUBE || block->shape == SHAPE_LIQUID;
}

typedef struct {
    const Block *blocks;
    const Chunk *chunk;
    int top; /* all above is air */
} Lookout;

static Lookout lookout_over(const BlockTable *blocks, const Chunk *chunk) {
    int sections = CHUNK_SECTIONS;
    while (sections > 0 && chunk->sections[sections - 1].bits == 0 &&
           chunk->sections[sections - 1].uniform == BLOCK_AIR) {
        sections--;
    }
    return (Lookout){blocks->items, chunk, sections * CHUNK_EDGE - 1};
}

static BlockId block_at(const Lookout *lookout, int column, int y) {
    return chunk_get(lookout->chunk, y * CHUNK_COLUMNS + column);
}

/* The first solid block, and any liquid over it. */
static FarSample look_down(const Lookout *lookout, int column) {
    FarSample sample = {0};
    for (int y = lookout->top; y >= 0 && !sample.ground; y--) {
        BlockId id = block_at(lookout, column, y);
        if (lookout->blocks[id].shape == SHAPE_LIQUID) {
            sample.cover_y = sample.cover ? sample.cover_y : (uint8_t)y;
            sample.cover = sample.cover ? sample.cover : id;
            sample.cover_bottom = (uint8_t)y;
        } else if (is_seen(&lookout->blocks[id])) {
            sample.ground = id;
            sample.ground_y = (uint8_t)y;
        }
    }
    return sample;
}

static bool floats_over(FarSample under, int bottom) {
    return far_top_y(under) < 0 || bottom - far_top_y(under) > FAR_FLOATING_GAP;
}

static FarSample afloat(FarSample under, BlockId block, int bottom, int top) {
    return (FarSample){far_top_block(under), block, (uint8_t)MAX_OF(far_top_y(under), 0),
                       (uint8_t)top, (uint8_t)bottom};
}

static bool is_filled(const Lookout *lookout, int column, int y) {
    return is_seen(&lookout->blocks[block_at(lookout, column, y)]);
}

/* The lowest of the blocks from `y` down that are all filled, or all not, and are over `floor`. */
static int end_of_run(const Lookout *lookout, int column, int y, int floor) {
    bool filled = is_filled(lookout, column, y);
    while (y - 1 > floor && is_filled(lookout, column, y - 1) == filled) {
        y--;
    }
    return y;
}

/* What is under something that floats is not seen from above. So the natural land stands in for it,
 * unless it is tall enough to be seen from afar. */
static FarSample with_underside(const Lookout *lookout, int column, FarSample seen,
                                FarSample natural) {
    int floor = far_top_y(natural), bottom = seen.ground_y;
    if (!seen.ground || bottom <= floor) {
        return seen;
    }
    bottom = end_of_run(lookout, column, bottom, floor);
    if (floor < 0) { /* in the void, all that floats in a column is one piece */
        for (bottom = 0; !is_filled(lookout, column, bottom); bottom++) {
        }
    } else if (bottom - floor <= HEADROOM) {
        return seen;
    } else {
        int under = end_of_run(lookout, column, bottom - 1, floor) - 1;
        if (floats_over(natural, under)) {
            natural = (FarSample){block_at(lookout, column, under), .ground_y = (uint8_t)under};
        }
    }
    return afloat(natural, far_top_block(seen), bottom, far_top_y(seen));
}

static int highest_first(const void *a, const void *b) {
    return COMPARE(*(const int *)b, *(const int *)a);
}

/* A sample may miss a wall, and would then show the inside. So a roof that has walls in its chunk
 * is solid down to the ground. */
static void close_roofs(const Block *blocks, Overview *overview) {
    int walls[CHUNK_COLUMNS], wall_count = 0, roofs[CHUNK_COLUMNS], roof_count = 0;
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        FarSample sample = overview->columns[at];
        if (overview->is_changed[at] && !sample.cover) {
            walls[wall_count++] = sample.ground_y;
        } else if (overview->is_changed[at] && sample.ground &&
                   blocks[sample.cover].shape != SHAPE_LIQUID) {
            roofs[roof_count++] = at;
        }
    }
    int needed = MIN_OF(roof_count, WALL_COLUMNS);
    qsort(walls, (size_t)wall_count, sizeof *walls, highest_first);
    for (int i = 0; i < roof_count && wall_count >= needed; i++) {
        FarSample *roof = &overview->columns[roofs[i]];
        if (roof->cover_bottom - walls[needed - 1] <= FAR_FLOATING_GAP) {
            *roof = (FarSample){roof->cover, .ground_y = roof->cover_y};
        }
    }
}

static bool look_alike(const Block *blocks, FarSample a, FarSample b) {
    return a.ground_y == b.ground_y && a.cover_y == b.cover_y &&
           blocks[a.ground].family == blocks[b.ground].family &&
           blocks[a.cover].family == blocks[b.cover].family;
}

bool overview_of_chunk(const BlockTable *blocks, const Chunk *chunk, const Chunk *natural,
                       Overview *overview) {
    Lookout now = lookout_over(blocks, chunk), before = lookout_over(blocks, natural);
    bool differs = false;
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        FarSample seen = look_down(&now, at), old = look_down(&before, at);
        overview->is_changed[at] = !look_alike(blocks->items, seen, old);
        overview->columns[at] =
            overview->is_changed[at] ? with_underside(&now, at, seen, old) : old;
        differs |= overview->is_changed[at];
    }
    close_roofs(blocks->items, overview);
    return differs;
}

BlockId overview_get(const Overview *overview, int column, int y) {
    FarSample sample = overview->columns[column];
    return y > far_top_y(sample) ? BLOCK_AIR : far_top_block(sample);
}

void overview_put(Overview *overview, const BlockTable *blocks, int column, int y, BlockId block) {
    FarSample *sample = &overview->columns[column];
    if (y < far_top_y(*sample) || !is_seen(&blocks->items[block])) {
        return;
    }
    overview->is_changed[column] = true;
    if (sample->cover && blocks->items[sample->cover].shape != SHAPE_LIQUID) {
        sample->cover = block;
        sample->cover_y = (uint8_t)y;
    } else if (floats_over(*sample, y)) {
        *sample = afloat(*sample, block, y, y);
    } else if (blocks->items[block].shape == SHAPE_LIQUID) {
        *sample = (FarSample){sample->ground, block, (uint8_t)(sample->ground ? y - 1 : 0),
                              (uint8_t)y, (uint8_t)y};
    } else {
        *sample = (FarSample){block, .ground_y = (uint8_t)y};
    }
}

void overview_cut(Overview *overview, int column, int y, int top) {
    FarSample *sample = &overview->columns[column];
    if (y > 0 && y <= sample->ground_y && top >= far_top_y(*sample)) {
        *sample = (FarSample){sample->ground, .ground_y = (uint8_t)(y - 1)};
    }
}

/* Of the changed columns of the part, the one that is `rank`th in height; or -1. */
static int changed_column(const Overview *overview, Area part, int rank) {
    int found[CHUNK_COLUMNS], count = 0;
    EACH_BETWEEN (Column, column, part.min, part.max) {
        int at = column_index(column);
        if (overview->is_changed[at]) {
            found[count++] = (far_top_y(overview->columns[at]) + 1) * CHUNK_COLUMNS + at;
        }
    }
    if (count < rank) {
        return -1;
    }
    qsort(found, (size_t)count, sizeof *found, highest_first);
    return found[rank - 1] % CHUNK_COLUMNS;
}

void far_draft_add(FarDraft *draft, ChunkPos position, const Overview *overview) {
    int32_t edge = 1 << draft->key.level;
    Area area = area_of_chunk(position);
    Grid squares = grid_over(area, edge);
    EACH_BETWEEN (GridPos, square, squares.first, squares.last) {
        Area whole = area_of_square(square, edge);
        Column middle = {whole.min.x + edge / 2, whole.min.z + edge / 2};
        int at = far_index(draft->key, middle);
        FarSample *sample = &draft->tile.samples[at];
        if (area_holds(area, middle) && !draft->is_built_on[at]) {
            *sample = overview->columns[column_index(middle)];
        }
        int built = changed_column(overview, area_shared(whole, area), MAX_OF(edge / 2, 1));
        if (built >= 0 && far_top_y(overview->columns[built]) >= far_top_y(*sample)) {
            *sample = overview->columns[built];
            draft->is_built_on[at] = true;
        }
    }
}
