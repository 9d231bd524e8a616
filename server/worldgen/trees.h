/* The shapes of trees, bushes and boulders. */
#pragma once

#include "server/worldgen/canvas.h"
#include "server/worldgen/dice.h"

/* `y` is the first cell above the ground. It stays within FEATURE_REACH of the root, and draws the
 * same dice whichever part of it the canvas holds. */
void draw_tree(const Canvas *canvas, const TreeRules *rules, Column root, int y, Dice dice);
