/* Villages as they stand on the land. Safe on any thread; no chunk is made. */
#pragma once

#include "protocol/motion/space.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/village_layout.h"

/* That of this world's villages: 1 if it is flat, else 0. */
int village_size(const Generator *generator);
const PieceKinds *village_kinds(const Generator *generator);
/* By this world's biomes. */
BiomeTest village_biome_test(const Generator *generator);

/* The region's village with the pieces that are drawn, and their levels. If it has none, `built` is
 * false. The caller frees the pieces. */
Village village_of_region(const Generator *generator, GridPos region);

/* These two are quick, since they lay nothing out. */
Grid village_regions_near(Area area);
bool village_may_reach(const Generator *generator, GridPos region, Area area);

typedef ARRAY(BlockOverride) BlockPlacements;

/* What the piece's template sets, which for a road is nothing. The caller frees them. */
BlockPlacements village_piece_blocks(const Generator *generator, const Piece *piece);

typedef ARRAY(Village) Villages;

/* Each village that has a drawn piece in the area, whole. */
Villages villages_in(const Generator *generator, Area area);
void villages_free(Villages *villages);

/* The drawn pieces, of any village, that reach into the area. The caller frees them. */
Pieces village_pieces_in(const Generator *generator, Area area);
/* Whether a drawn piece reaches into the area. */
bool village_covers(const Generator *generator, Area area);
