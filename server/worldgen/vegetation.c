/* Where trees and plants grow. They keep off villages and deposits. */
#include "server/worldgen/populate.h"

#include "server/worldgen/villages.h"

enum { FLOWERS_A_PATCH = 9, PATCH_RADIUS = 3 };

static bool is_clear(const Canvas *canvas, const Deposits *deposits, Column root) {
    Area crown = area_around(root, FEATURE_REACH);
    bool clear = !pieces_overlap(&canvas->pieces, crown);
    ARRAY_EACH (i, deposits) {
        clear = clear && !deposit_reaches(&deposits->items[i], crown);
    }
    return clear;
}

/* Its last row and column are left free, so that trunks do not touch. */
Seedling seedling_of(const Generator *generator, GridPos cell) {
    Dice dice = dice_for(generator->land.seed, PURPOSE_TREES, cell);
    int spot = dice_below(&dice, 9);
    return (Seedling){NULL, {cell.x * BIOME_CELL + spot % 3, cell.z * BIOME_CELL + spot / 3}, dice};
}

void seedling_sprout(Seedling *tree, const WorldgenRules *rules, int scenery, int lushness) {
    const uint16_t *kind = dice_pick(&tree->dice, &rules->biomes[scenery].trees, lushness);
    tree->rules = kind ? &rules->trees[*kind] : NULL;
}

/* `surface` is the cell's. */
static Seedling seedling_in(const Generator *generator, const Surface *surface, GridPos cell) {
    Seedling tree = seedling_of(generator, cell);
    int at = column_index(tree.root);
    if (surface->flags[at] & COLUMN_FERTILE) {
        seedling_sprout(&tree, rules_of(generator), surface->scenery[at],
                        surface->lushness[biome_cell_of(at)]);
    }
    return tree;
}

void plant_trees(const Canvas *canvas, const Deposits *deposits) {
    Grid cells = grid_over(area_grown(canvas->area, FEATURE_REACH), BIOME_CELL);
    EACH_BETWEEN (GridPos, cell, cells.first, cells.last) {
        const Surface *surface = canvas_surface_at(canvas, area_of_square(cell, BIOME_CELL).min);
        Seedling tree = seedling_in(canvas->generator, surface, cell);
        if (!tree.rules || !is_clear(canvas, deposits, tree.root)) {
            continue;
        }
        int y = surface->height[column_index(tree.root)] + 1;
        if (tree.rules->structure[0]) {
            const Generator *generator = canvas->generator;
            draw_template_tree(canvas,
                               &generator->tree_templates[tree.rules - rules_of(generator)->trees],
                               tree.root, y, tree.dice);
        } else {
            draw_tree(canvas, tree.rules, tree.root, y, tree.dice);
        }
    }
}

bool trees_may_shade(const Generator *generator, const Surface *surface, Column column) {
    Area roots = area_around(column, FEATURE_REACH);
    Grid cells = grid_over(roots, BIOME_CELL);
    EACH_BETWEEN (GridPos, cell, cells.first, cells.last) {
        Seedling tree = seedling_in(generator, surface, cell);
        if (tree.rules && area_holds(roots, tree.root)) {
            return true;
        }
    }
    return false;
}

static void sow(const Canvas *canvas, int at, BlockId plant, int height) {
    Column column = column_at(canvas->position, at);
    int ground = canvas->surface->height[at];
    if (canvas_get(canvas, column, ground) != canvas->surface->top[at] ||
        pieces_overlap(&canvas->pieces, area_around(column, 0))) {
        return;
    }
    for (int y = ground + 1; y <= ground + height && canvas_get(canvas, column, y) == BLOCK_AIR;
         y++) {
        canvas_put(canvas, column, y, plant);
    }
}

static void plant_flowers(const Canvas *canvas, Dice *dice) {
    const Range centres = {PATCH_RADIUS, CHUNK_EDGE - 1 - PATCH_RADIUS};
    const Range spread = {-PATCH_RADIUS, PATCH_RADIUS};
    const Surface *surface = canvas->surface;
    int centre = dice_within(dice, centres);
    centre += dice_within(dice, centres) * CHUNK_EDGE;
    const BiomeRules *biome = &rules_of(canvas->generator)->biomes[surface->scenery[centre]];
    const uint16_t *flower =
        dice_pick(dice, &biome->flowers, surface->lushness[biome_cell_of(centre)]);
    for (int i = 0; flower && i < FLOWERS_A_PATCH; i++) {
        int at = centre + dice_within(dice, spread);
        at += dice_within(dice, spread) * CHUNK_EDGE;
        if (surface->flags[at] & COLUMN_FERTILE &&
            surface->scenery[at] == surface->scenery[centre]) {
            sow(canvas, at, *flower, 1);
        }
    }
}

void plant_undergrowth(const Canvas *canvas) {
    const WorldgenRules *rules = rules_of(canvas->generator);
    const Surface *surface = canvas->surface;
    Dice dice = dice_for(canvas->generator->land.seed, PURPOSE_PLANTS,
                         (GridPos){canvas->position.x, canvas->position.z});
    plant_flowers(canvas, &dice);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        const BiomeRules *biome = &rules->biomes[surface->scenery[at]];
        int lushness = surface->lushness[biome_cell_of(at)];
        if (surface->flags[at] & COLUMN_FERTILE) {
            const uint16_t *plant = dice_pick(&dice, &biome->plants, lushness);
            if (plant) {
                sow(canvas, at, *plant, 1);
            }
        } else if (surface->flags[at] & COLUMN_SHORE && surface->height[at] == rules->sea_level &&
                   dice_chance(&dice, biome->reeds * (Chance)MAX_OF(lushness - 96, 0) / 48)) {
            sow(canvas, at, rules->common.reeds, dice_within(&dice, (Range){2, 3}));
        }
    }
}
