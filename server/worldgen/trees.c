/* The shapes of trees, bushes and boulders. */
#include "server/worldgen/populate.h"

typedef struct {
    const Canvas *canvas;
    const TreeRules *rules;
    Column root;
    int base, top; /* the y of the trunk's two ends */
    Dice dice;
} Tree;

static void put_wood(const Tree *tree, Column column, int y) {
    BlockId there = canvas_get(tree->canvas, column, y);
    if (there == BLOCK_AIR || there == tree->rules->leaves) {
        canvas_put(tree->canvas, column, y, tree->rules->trunk);
    }
}

/* It pushes through the crowns of other trees. */
static void raise_trunk(const Tree *tree, int top) {
    canvas_fill(tree->canvas, tree->root, tree->base, top, tree->rules->trunk);
}

static void put_leaves(const Tree *tree, Column column, int y) {
    canvas_put_in_air(tree->canvas, column, y, tree->rules->leaves);
}

/* Leaves out to a squared distance of `solid`, and by chance out to `ragged`, at most 15. */
static void put_disc(Tree *tree, Column centre, int y, int solid, int ragged) {
    int radius = ragged < 4 ? 1 : ragged < 9 ? 2 : 3;
    uint64_t kept = dice_bits(&tree->dice);
    Area part = area_shared(area_around(centre, radius), tree->canvas->area);
    EACH_BETWEEN (Column, column, part.min, part.max) {
        int64_t distance = distance_squared(column, centre);
        int bit = (column.z - centre.z + 3) * 7 + column.x - centre.x + 3;
        if (distance <= (kept >> bit & 1 ? ragged : solid)) {
            put_leaves(tree, column, y);
        }
    }
}

static void draw_round(Tree *tree) {
    raise_trunk(tree, tree->top);
    if (tree->top - tree->base >= 5) {
        put_disc(tree, tree->root, tree->top - 2, 2, 5);
    }
    put_disc(tree, tree->root, tree->top - 1, 5, 8);
    put_disc(tree, tree->root, tree->top, 5, 8);
    put_disc(tree, tree->root, tree->top + 1, 1, 2);
    put_disc(tree, tree->root, tree->top + 2, 1, 1);
}

/* A limb to each side with a clump at its end, under a dome. */
static void draw_spreading(Tree *tree) {
    raise_trunk(tree, tree->top);
    for (Face side = 0; side < FACE_UP; side++) {
        int y = tree->top - dice_within(&tree->dice, (Range){1, 3});
        Column end = column_moved(column_moved(tree->root, side, 2), (side + 1) % 4,
                                  dice_below(&tree->dice, 2));
        put_wood(tree, column_moved(tree->root, side, 1), y - 1);
        put_wood(tree, end, y);
        put_disc(tree, end, y, 4, 5);
        put_disc(tree, end, y + 1, 2, 5);
    }
    put_disc(tree, tree->root, tree->top, 8, 13);
    put_disc(tree, tree->root, tree->top + 1, 5, 10);
    put_disc(tree, tree->root, tree->top + 2, 2, 4);
}

/* Tiers that widen downward, with a narrower one between each two. */
static void draw_cone(Tree *tree) {
    static const int widths[] = {1, 0, 2, 1, 5, 1, 5, 2, 10, 4};
    raise_trunk(tree, tree->top);
    put_leaves(tree, tree->root, tree->top + 2);
    put_leaves(tree, tree->root, tree->top + 1);
    for (int tier = 0; tree->top + 1 - tier > tree->base + 1; tier++) {
        int width = widths[tier < (int)COUNT_OF(widths) ? tier : 8 + tier % 2];
        put_disc(tree, tree->root, tree->top + 1 - tier, width, width);
    }
}

/* The trunk forks toward two flat crowns. */
static void draw_umbrella(Tree *tree) {
    Face lean = dice_below(&tree->dice, 4);
    Column high = column_moved(tree->root, lean, 1), low = column_moved(tree->root, lean, -2);
    raise_trunk(tree, tree->top - 2);
    put_wood(tree, high, tree->top - 1);
    put_wood(tree, high, tree->top);
    put_disc(tree, high, tree->top, 10, 13);
    put_disc(tree, high, tree->top + 1, 2, 4);
    if (dice_below(&tree->dice, 3) && tree->top - 3 > tree->base) {
        put_wood(tree, column_moved(tree->root, lean, -1), tree->top - 3);
        put_wood(tree, low, tree->top - 2);
        put_disc(tree, low, tree->top - 2, 4, 5);
        put_disc(tree, low, tree->top - 1, 1, 1);
    }
}

/* A leaning trunk, and fronds that droop at their tips. */
static void draw_palm(Tree *tree) {
    Column head = column_moved(tree->root, dice_below(&tree->dice, 4), 1);
    int bend = (tree->base + tree->top) / 2;
    raise_trunk(tree, bend);
    for (int y = bend + 1; y <= tree->top; y++) {
        put_wood(tree, head, y);
    }
    put_disc(tree, head, tree->top + 1, 1, 1);
    put_disc(tree, head, tree->top, 2, 2);
    for (Face side = 0; side < FACE_UP; side++) {
        put_leaves(tree, column_moved(head, side, 2), tree->top + 1);
        put_leaves(tree, column_moved(head, side, 3), tree->top);
        put_leaves(tree, column_moved(column_moved(head, side, 2), (side + 1) % 4, 2),
                   tree->top - 1);
    }
}

static void draw_mound(Tree *tree) {
    raise_trunk(tree, tree->top);
    for (int y = tree->base - 1; y <= tree->top; y++) {
        put_disc(tree, tree->root, y, 1, y == tree->top ? 2 : 4);
    }
    put_disc(tree, tree->root, tree->top + 1, 0, 1);
}

static void draw_pole(Tree *tree) {
    raise_trunk(tree, tree->top);
}

void draw_tree(const Canvas *canvas, const TreeRules *rules, Column root, int y, Dice dice) {
    static void (*const shapes[])(Tree *) = {
        [TREE_ROUND] = draw_round, [TREE_SPREADING] = draw_spreading,
        [TREE_CONE] = draw_cone,   [TREE_UMBRELLA] = draw_umbrella,
        [TREE_PALM] = draw_palm,   [TREE_MOUND] = draw_mound,
        [TREE_POLE] = draw_pole};
    int height = dice_within(&dice, rules->height);
    shapes[rules->shape](&(Tree){canvas, rules, root, y, y + height - 1, dice});
}
