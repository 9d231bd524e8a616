/* Returns a chunk to untouched land, and takes that back. Each happens at once, and so in one
 * commit. No behaviour acts inside the chunk, since untouched land is at rest.
 * The chunk's area is ready, and none of it is set aside. */
#pragma once

#include "server/sim/cause.h"
#include "server/sim/sim.h"
#include "storage/tables/regenerated_rows.h"

/* What the chunk would lose by becoming `natural`. It changes nothing. */
ChunkLoss regeneration_survey(const Sim *sim, ChunkPos position, const Chunk *natural);
/* `loss` is the survey of this moment. The blocks just outside `all` hear of the change. */
void regeneration_apply(Sim *sim, Cause cause, ChunkRect all, ChunkPos position,
                        const ChunkLoss *loss);

typedef struct {
    int64_t overwritten; /* blocks that had been changed since */
    int64_t spilled;     /* containers and machines whose items are on the ground instead */
} Conflicts;

/* Puts back what was lost. What has been done there since stays, unless it is in the way. */
void regeneration_undo(Sim *sim, Cause cause, ChunkRect all, ChunkPos position,
                       const ChunkLoss *loss, Conflicts *conflicts);
