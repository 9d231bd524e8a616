/* What a player is looking at. Clients cast this ray to name a target, the server to verify it. */
#pragma once

#include "protocol/motion/space.h"

enum { REACH = 6 * UNIT };

typedef struct {
    BlockPos cell;
    Face face;
} RayHit;

/* The first block outline within REACH of the eye. Air and liquids are passed through. */
bool ray_cast(const Space *space, Vector eye, Look look, RayHit *hit);
/* The same for an empty bucket: it also stops at a source of a liquid. */
bool ray_cast_wet(const Space *space, Vector eye, Look look, RayHit *hit);

/* Whether a ray toward any of 27 points of the block hits it first, within REACH. */
bool cell_in_sight(const Space *space, Vector eye, BlockPos cell);
/* The same for any block of that name. */
bool block_in_sight(const Space *space, Vector eye, const char *name);

/* Whether any point of the cell is within REACH. */
bool cell_in_reach(Vector eye, BlockPos cell);
