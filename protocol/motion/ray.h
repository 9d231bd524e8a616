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

/* Blows and arrows go along a line, of at most some hundred blocks. A place on it is a share of its
 * length, from 0 to ONE. */

/* How far it gets before a box that collides, or land that is not held. ONE if nothing stops it. */
int64_t line_free_share(const Space *space, Vector from, Vector to);
/* Where it first touches the bounds, or -1. */
int64_t line_entry_share(Vector from, Vector to, Bounds bounds);
Vector line_point(Vector from, Vector to, int64_t share);

static inline bool line_is_clear(const Space *space, Vector from, Vector to) {
    return line_free_share(space, from, to) == ONE;
}
