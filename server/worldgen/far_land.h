/* Far tiles of untouched land. Safe on any thread; no chunk is made. */
#pragma once

#include "server/worldgen/generator.h"
#include "server/worldgen/overview.h"

/* Past this level, a sample is wider than a house. */
enum { FAR_VILLAGE_LEVEL_MAX = 3 };

/* Fills a draft that has only its key. At level 0, ground, trees and buildings are where a chunk
 * has them. There is no ore, no cave, and nothing past the world's edge. */
void generate_far_tile(Generator *generator, FarDraft *draft);
