/* A player who walks and tunnels about the 3x3 chunks where it began. It knows only what its client
 * holds, and seeks only blocks that touch air, as a player would see them. Whatever it cannot do
 * fails the test. */
#pragma once

#include "tests/unit/play/handling.h"

typedef struct {
    Actor *actor;
    BlockPos corner; /* of its range */
    /* A box that it neither digs in nor plans to. */
    BlockPos spared_low, spared_high;
    int dug;
} Miner;

Miner miner_start(Actor *actor);

/* With the pickaxe that does it best, if one is of use. The block is in sight. */
void miner_dig(Miner *miner, BlockPos block);
/* To a cell next to the feet, which may be one higher or lower. */
void miner_step(Miner *miner, BlockPos to);
void miner_go(Miner *miner, BlockPos feet);
/* Digs until it has that many of the item, or with "#tag" of all that have the tag. */
void miner_gather(Miner *miner, const char *item, int count);
/* The nearest place to stand from which the box, at the height of the feet, is level ground with
 * only plants on it and 4 blocks of room. */
BlockPos miner_find_clearing(const Miner *miner, BlockPos low, BlockPos high);
