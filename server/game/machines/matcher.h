/* Finds the machine that a hammer strike would form. It changes nothing. */
#pragma once

#include "protocol/motion/space.h"
#include "server/content/multiblocks.h"

typedef struct {
    const Multiblock *multiblock; /* NULL if no template has such a trigger */
    Face side;
    bool mirrored;
    BlockPos origin;
    int wrong_cells; /* 0 for a match; otherwise this is the closest miss */

    /* Of a miss. */
    BlockPos first_wrong;
    BlockText expected;
    bool taken; /* that cell is part of another machine */
} Match;

/* The side of the machine that a strike on this face means. */
Face struck_side(Face face, Look look);

/* Among the machines that the hammer's lists admit. */
Match match_strike(const Multiblocks *multiblocks, const Item *hammer, const Space *space,
                   BlockPos struck, Face side);

/* Whether all of its parts are in place. `free_block` gives NULL for a cell that cannot be one. */
bool match_holds(const Match *match, const Block *(*free_block)(const void *context, BlockPos cell),
                 const void *context);
/* The record of a match, with one reference. */
Machine *machine_of_match(const Match *match);
