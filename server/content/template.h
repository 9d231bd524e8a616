/* A box of blocks drawn as `layers` of letters with a `key`: the format of multiblocks and
 * buildings. Layers go bottom up, rows north to south, letters west to east. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "server/content/files/document.h"

/* A letter is any visible ASCII character but ".". A structure may also have Latin ones, from À on.
 */
enum { ASCII_LETTERS = 93, STRUCTURE_LETTERS = 512, FIRST_LATIN_LETTER = 0xC0 };

/* What a letter stands for: a block, or with `is_tag` any block that has the tag `wanted.name`.
 * States that it does not name may be anything. */
typedef struct {
    int letter; /* its code point */
    bool is_tag;
    BlockName wanted;
    BlockId block; /* the first that fits */
} TemplateKey;

typedef struct {
    BlockPos size;
    ARRAY(TemplateKey) keys;
    uint16_t *cells; /* 0 for ".", else 1 + the index of the key */
} Template;

/* Reads `key` and `layers` of `root`, with one of those two counts of letters. The caller frees the
 * template, on failure too. */
void template_read(Node root, const BlockTable *blocks, int edge_max, int letter_count,
                   Template *template);
void template_free(Template *template);

/* Cells are numbered in the order in which they are drawn. */
static inline BlockPos template_cell_offset(BlockPos size, int32_t cell) {
    return (BlockPos){cell % size.x, cell / size.x / size.z, cell / size.x % size.z};
}

/* NULL on a "." and outside the box. */
const TemplateKey *template_at(const Template *template, BlockPos offset);
/* Whether `block` will do for the key in a template that is turned and mirrored so. */
bool template_key_accepts(const TemplateKey *key, Transform transform, const Block *block);
/* The key as a builder of that template needs to hear it: "#planks", "chest[facing=east]". */
BlockText template_key_text(const TemplateKey *key, Transform transform);
