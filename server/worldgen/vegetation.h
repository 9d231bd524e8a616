/* Where trees and plants grow. They keep off villages and deposits. */
#pragma once

#include "server/worldgen/canvas.h"
#include "server/worldgen/deposits.h"

/* `deposits` are those within twice FEATURE_REACH of the chunk. */
void plant_trees(const Canvas *canvas, const Deposits *deposits);
/* The column lies at least FEATURE_REACH inside the chunk of `surface`. */
bool trees_may_shade(const Generator *generator, const Surface *surface, Column column);
/* Grass, flowers and reeds, where the ground is still as the terrain made it. */
void plant_undergrowth(const Canvas *canvas);
