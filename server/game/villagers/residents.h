/* Who lives in a village, and where each sleeps and works. It follows from the generator and the
 * kinds of creature alone, so any thread may ask. */
#pragma once

#include "server/content/creatures/creature_kinds.h"
#include "server/worldgen/villages.h"

typedef struct {
    int64_t seed;
    const CreatureKind *kind;
    int variant;
    BlockPos bed; /* its foot */
    Piece house, work, well;
} Resident;

typedef ARRAY(Resident) Residents;

/* One for each bed that the generator puts in the region's village. The caller frees them. */
Residents residents_of_region(const Generator *generator, const BlockTable *blocks,
                              const CreatureKinds *kinds, GridPos region);

static inline bool block_is_bed_foot(const Block *block) {
    return block->other_side < FACE_UP && !block->is_second_half && block_has_tag(block, "beds");
}
