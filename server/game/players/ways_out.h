/* Whether a player could get out of a place: by walking, jumping, swimming and climbing. No door
 * counts as open, since it can be shut, and land that is not loaded is a wall. */
#pragma once

#include "server/access/accounts.h"

/* Set the first two in a zeroed one. It can be used again for as long as it finds no way. Without a
 * digger it touches nothing but its space, and so can run on a worker. */
typedef struct {
    const Space *space;
    Area ground;           /* beyond which is out */
    const Account *digger; /* who also digs, where they may in `sim`; or NULL */
    const Sim *sim;
    bool (*is_out)(void *context, BlockPos feet); /* within the ground; or NULL */
    void *context;
    size_t more_visits; /* than usual, before it gives up */
    Map seen;
    ARRAY(BlockPos) to_visit;
} WayOut;

bool way_out_find(WayOut *search, Vector feet);
void way_out_free(WayOut *search);
/* For one place. */
bool way_out_exists(const Sim *sim, Vector feet, Area ground, const Account *digger);
