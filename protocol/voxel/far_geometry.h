/* Far tiles as triangles. Positions are in blocks from the tile's north-west corner, at y 0. */
#pragma once

#include "protocol/voxel/far_tile.h"
#include "protocol/voxel/mesh_geometry.h"

enum { FAR_QUARTERS = 4 };

/* Quarters go row by row from the north-west. Each is walled in down to y 0, so that it leaves no
 * gap beside any other, of whatever level. Liquids go into their layer, and all else is opaque. */
void geometry_add_far_quarter(Geometry *geometry, const FarTile *tile, int level, int quarter,
                              const BlockTable *blocks, GeometryStyle style);
