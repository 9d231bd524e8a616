/* The steps that draw on a chunk once its terrain, and its neighbours' surfaces, are made. */
#pragma once

#include "server/worldgen/canvas.h"
#include "server/worldgen/deposits.h"
#include "server/worldgen/dice.h"

/* village_drawing.c */

/* Call before anything is planted: it clears ground, not plants. */
void draw_villages(const Canvas *canvas);

/* vegetation.c */

/* Each biome cell may hold one tree. */
typedef struct {
    const TreeRules *rules; /* NULL if it holds none */
    Column root;
    Dice dice;
} Seedling;

/* Has no rules until it sprouts, as it may where the ground at its root is fertile. */
Seedling seedling_of(const Generator *generator, GridPos cell);
void seedling_sprout(Seedling *tree, const WorldgenRules *rules, int scenery, int lushness);

/* `deposits` are those within twice FEATURE_REACH of the chunk. */
void plant_trees(const Canvas *canvas, const Deposits *deposits);
/* The column lies at least FEATURE_REACH inside the chunk of `surface`. */
bool trees_may_shade(const Generator *generator, const Surface *surface, Column column);
/* Grass, flowers and reeds, where the ground is still as the terrain made it. */
void plant_undergrowth(const Canvas *canvas);

/* trees.c */

/* `y` is the first cell above the ground. It stays within FEATURE_REACH of the root, and draws the
 * same dice whichever part of it the canvas holds. */
void draw_tree(const Canvas *canvas, const TreeRules *rules, Column root, int y, Dice dice);

/* template_drawing.c */

/* Call before anything is planted. */
void draw_landmark(const Canvas *canvas, const Landmark *landmark);
/* As draw_tree. The root is the middle of the template's first layer. */
void draw_template_tree(const Canvas *canvas, const Template *template, Column root, int y,
                        Dice dice);
