/* Stamps the parts of scattered structures, and of trees that are templates, that lie in a chunk.
 */
#include "server/worldgen/populate.h"

/* The template's column that stands `east` and `south` of the north-west corner of its box. */
static BlockPos offset_under(BlockPos size, int turns, int east, int south) {
    const Column offsets[] = {{east, south},
                              {south, size.z - 1 - east},
                              {size.x - 1 - east, size.z - 1 - south},
                              {size.x - 1 - south, east}};
    return (BlockPos){offsets[turns].x, 0, offsets[turns].z};
}

static BlockId turned(const Canvas *canvas, const TemplateKey *key, uint8_t turns) {
    return block_transformed(canvas->generator->blocks, key->block, (Transform){turns, false});
}

static void level_ground(const Canvas *canvas, const Landmark *landmark, Column column,
                         const TemplateKey *base) {
    const ScatterRules *rules = landmark->kind->rules;
    int at = column_index(column), ground = canvas->surface->height[at];
    int level = landmark->bottom + rules->sunk - 1;
    if (rules->place == ON_SURFACE && ground > level) {
        canvas_fill(canvas, column, level + 1, ground, BLOCK_AIR);
        canvas_put(canvas, column, level, canvas->surface->top[at]);
    }
    if (base && base->block != BLOCK_AIR) {
        canvas_fill(canvas, column, ground + 1, landmark->bottom - 1, rules->foundation);
    }
}

void draw_landmark(const Canvas *canvas, const Landmark *landmark) {
    const Template *template = &landmark->kind->template;
    ScatterPlace place = landmark->kind->rules->place;
    Area part = area_shared(landmark->box, canvas->area);
    EACH_BETWEEN (Column, column, part.min, part.max) {
        BlockPos offset =
            offset_under(template->size, landmark->turns, column.x - landmark->box.min.x,
                         column.z - landmark->box.min.z);
        if (place == ON_SURFACE || place == ON_SEA_FLOOR) {
            level_ground(canvas, landmark, column, template_at(template, offset));
        }
        for (; offset.y < template->size.y; offset.y++) {
            const TemplateKey *key = template_at(template, offset);
            /* Air under the sea would not be at rest. */
            if (key && (key->block != BLOCK_AIR || place != ON_SEA_FLOOR)) {
                canvas_put(canvas, column, landmark->bottom + offset.y,
                           turned(canvas, key, landmark->turns));
            }
        }
    }
}

void draw_template_tree(const Canvas *canvas, const Template *template, Column root, int y,
                        Dice dice) {
    uint8_t turns = (uint8_t)dice_below(&dice, 4);
    for (int32_t cell = 0; cell < template->size.x * template->size.y * template->size.z; cell++) {
        BlockPos offset = template_cell_offset(template->size, cell);
        const TemplateKey *key = template_at(template, offset);
        BlockPos out = offset_transformed(
            (BlockPos){offset.x - template->size.x / 2, 0, offset.z - template->size.z / 2},
            (Transform){turns, false});
        if (key) { /* a trunk pushes through the crowns of other trees */
            (out.x || out.z ? canvas_put_in_air
                            : canvas_put)(canvas, (Column){root.x + out.x, root.z + out.z},
                                          y + offset.y, turned(canvas, key, turns));
        }
    }
}
