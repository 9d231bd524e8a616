/* Stamps the village pieces that reach into a chunk. */
#pragma once

#include "server/worldgen/canvas.h"

/* Call before anything is planted: it clears ground, not plants. */
void draw_villages(const Canvas *canvas);
