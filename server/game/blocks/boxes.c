#include "server/game/blocks/boxes.h"

#include "base/text.h"

enum { READS_PER_CELL = 8 }; /* of the allowance */

static const BlockPos one_cell = {1, 1, 1};

const Template *template_named(const Content *content, const char *name,
                               const Multiblock **multiblock) {
    ARRAY_EACH (i, &content->structures) {
        if (strcmp(content->structures.items[i].name, name) == 0) {
            return &content->structures.items[i].template;
        }
    }
    *multiblock = multiblocks_find(&content->multiblocks, name);
    return *multiblock ? &(*multiblock)->template : NULL;
}

BlockPos volume_lay_out(Volume *volume, const Template *template, Transform transform,
                        const BlockTable *blocks) {
    BlockPos zero = {0}, far = offset_transformed(block_minus(template->size, one_cell), transform);
    BlockPos origin = block_minus(zero, block_lowest(zero, far));
    volume->size = block_plus(block_plus(origin, block_highest(zero, far)), one_cell);
    for (int32_t cell = 0; cell < (int32_t)structure_volume(volume->size); cell++) {
        BlockPos offset = template_cell_offset(template->size, cell);
        const TemplateKey *key = template_at(template, offset);
        if (key) {
            BlockPos at = block_plus(origin, offset_transformed(offset, transform));
            volume->cells[structure_cell_index(volume->size, at)] =
                (uint16_t)(block_transformed(blocks, key->block, transform) + 1);
        }
    }
    return origin;
}

void blocks_mark(const BlockTable *blocks, const BlockName *pattern, bool *marks) {
    ARRAY_EACH (id, blocks) {
        const char *text = blocks->items[id].text;
        BlockName name;
        Error unused; /* the table's own texts are valid */
        marks[id] |= text_starts_with(text, pattern->name) &&
                     block_name_parse(text, &name, &unused) &&
                     strcmp(name.name, pattern->name) == 0 && block_name_has_states(&name, pattern);
    }
}

/* The part of the box in the chunk that `progress` counts. False after the last. */
static bool next_part(const BoxWork *work, BlockPos *low, BlockPos *high) {
    ChunkPos first = chunk_containing(work->low), last = chunk_containing(work->high);
    int64_t width = last.x - first.x + 1;
    ChunkPos chunk = {first.x + (int32_t)(work->progress % width),
                      first.z + (int32_t)(work->progress / width)};
    *low = block_highest(work->low, block_of_cell(chunk, 0));
    *high = block_lowest(work->high, block_of_cell(chunk, CHUNK_CELLS - 1));
    return chunk.z <= last.z;
}

static int64_t cells_between(BlockPos low, BlockPos high) {
    return (int64_t)structure_volume(block_plus(block_minus(high, low), one_cell));
}

/* A chunk at a time. */
bool box_fill(Sim *sim, BoxWork *work, BlockId block, const bool *is_replaced, int64_t *allowance) {
    for (BlockPos low, high; next_part(work, &low, &high); work->progress++) {
        if (*allowance <= 0) {
            return false;
        }
        BulkChange bulk = {sim, work->cause};
        for (BlockPos at = low; at.y <= high.y; at.y++) {
            for (at.z = low.z; at.z <= high.z; at.z++) {
                for (at.x = low.x; at.x <= high.x; at.x++) {
                    work->changed += (!is_replaced || is_replaced[sim_block(sim, at)]) &&
                                     bulk_set_block(&bulk, at, block);
                }
            }
        }
        bulk_finish(&bulk);
        *allowance -= cells_between(low, high);
    }
    return true;
}

/* A layer at a time, so that a pool has its sides before its water can flow. */
bool box_write(Sim *sim, BoxWork *work, const Volume *volume, int64_t *allowance) {
    int64_t count = (int64_t)structure_volume(volume->size);
    BulkChange bulk = {sim, work->cause};
    for (; work->progress<count && * allowance> 0; work->progress++) {
        uint16_t cell = volume->cells[work->progress];
        if (cell != CELL_UNSET) {
            BlockPos at =
                block_plus(work->low, template_cell_offset(volume->size, (int32_t)work->progress));
            work->changed += bulk_set_block(&bulk, at, (BlockId)(cell - 1));
        }
        *allowance -= cell != CELL_UNSET || work->progress % READS_PER_CELL == 0;
    }
    bulk_finish(&bulk);
    return work->progress == count;
}

bool box_read(const Sim *sim, BoxWork *work, Volume *volume, int64_t *allowance) {
    for (BlockPos low, high; next_part(work, &low, &high); work->progress++) {
        if (*allowance <= 0) {
            return false;
        }
        const Chunk *chunk = world_chunk(sim->world, chunk_containing(low));
        for (BlockPos at = low; at.y <= high.y; at.y++) {
            for (at.z = low.z; at.z <= high.z; at.z++) {
                for (at.x = low.x; at.x <= high.x; at.x++) {
                    volume->cells[structure_cell_index(volume->size, block_minus(at, work->low))] =
                        (uint16_t)(chunk_get(chunk, cell_of(at)) + 1);
                }
            }
        }
        *allowance -= cells_between(low, high) / READS_PER_CELL + 1;
    }
    return true;
}
