/* Finds the nearest village, biome, deposit or structure to a column, inside the world. Each search
 * is bounded, makes no chunk and is safe on any thread. False means that there is none within its
 * range. */
#pragma once

#include "server/content/generation/worldgen_rules.h"
#include "server/worldgen/generator.h"

/* In blocks. */
enum { LOCATE_VILLAGE_RANGE = 16384, LOCATE_BIOME_RANGE = 8192, LOCATE_DEPOSIT_RANGE = 4096 };

/* `found` is the cell above the ground, or above the water, where a player can stand or swim. */

/* On the ring of its well. */
bool locate_village(const Generator *generator, Column from, BlockPos *found);
/* Biomes are sampled every 16 columns, so a sliver may be passed over. */
bool locate_biome(const Generator *generator, Column from, Biome biome, BlockPos *found);
/* On its centre. `kind` is its block, or BLOCK_AIR for any; *found_kind is the one found. */
bool locate_deposit(const Generator *generator, Column from, BlockId kind, BlockPos *found,
                    BlockId *found_kind);
/* In its middle, at the level of the ground or of its first layer. `kind` is a place in the rules.
 */
bool locate_landmark(const Generator *generator, Column from, int kind, BlockPos *found);
int locate_landmark_range(const Generator *generator, int kind);
/* Of the columns 16 apart, the nearest whose ground is level soil under the open sky. */
bool locate_dry_land(const Generator *generator, Column from, BlockPos *found);

/* The blocks that this world's deposits are made of. Returns how many. */
int deposit_kinds(const Generator *generator, BlockId kinds[PICKS_MAX + 1]);
