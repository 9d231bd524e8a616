#include "server/mesh/traits.h"

/* Whether an opaque box spans the cell as seen from above, as in stairs and slabs. */
static bool is_roofing(const Block *block) {
    bool spans = false;
    for (const BlockBox *box = block->boxes; box < block->boxes + block->box_count; box++) {
        spans |= box->min[0] == 0 && box->min[2] == 0 && box->max[0] == 16 && box->max[2] == 16;
    }
    return spans && block->shape == SHAPE_BOXES && block->layer == LAYER_OPAQUE;
}

uint8_t traits_of(const Block *block) {
    bool cube = block->shape == SHAPE_CUBE, liquid = block->shape == SHAPE_LIQUID;
    bool shape = block->shape == SHAPE_BOXES || block->shape == SHAPE_CROSS;
    bool fills = cube || (liquid && block->boxes[0].max[1] == 16);
    bool roofs = is_roofing(block);
    bool shades = !block->hides && (roofs || liquid || block_has_tag(block, "leaves"));
    return (uint8_t)(cube * TRAIT_CUBE | liquid * TRAIT_LIQUID | shape * TRAIT_SHAPE |
                     fills * TRAIT_FILLS | block->hides * TRAIT_HIDES | roofs * TRAIT_ROOFS |
                     shades * TRAIT_SHADES | (block->light > 0) * TRAIT_GLOWS);
}
