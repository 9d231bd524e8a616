/* Where trees and plants grow. They keep off villages and deposits. */
#pragma once

#include "server/worldgen/canvas.h"
#include "server/worldgen/deposits.h"

/* `deposits` are those within twice FEATURE_REACH of the chunk. */
void plant_trees(const Canvas *canvas, const Deposits *deposits);
/* Grass, flowers and reeds, where the ground is still as the terrain made it. */
void plant_undergrowth(const Canvas *canvas);
