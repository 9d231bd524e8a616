/* The liquids that flow, from the key `flows` of their blocks. */
#pragma once

#include "server/content/files/definitions.h"
#include "server/content/files/fields.h"

enum { LIQUID_REACH_MAX = 7, MEETINGS_MAX = 16 };

/* How much of a liquid a cell holds. A source's strength is 1 more than the reach. */
enum {
    LEVEL_DRY = 0,                        /* none, but there is room */
    LEVEL_FLOWING = 0,                    /* plus a strength from 1 to the reach */
    LEVEL_FALLING = LIQUID_REACH_MAX + 1, /* plus a strength from 1 to a source's */
    LEVEL_SOURCE = 2 * LEVEL_FALLING + 1,
    LEVEL_SOLID,
};

/* What a cell of the liquid becomes where it touches another. Air where it stays. */
typedef struct {
    BlockId other; /* a family */
    BlockId of_source, of_flowing;
} LiquidMeeting;

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    int reach, ticks;
    bool renews;
    BlockId blocks[LEVEL_SOURCE + 1]; /* by level */
    ARRAY(LiquidMeeting) meetings;
} Liquid;

/* What a block is to liquids. One that does not flow is solid. */
typedef struct {
    const Liquid *liquid; /* NULL where it is dry or solid */
    int level;
} Wetness;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Liquid *) all;
    Wetness *by_block;
} Liquids;

/* The caller frees them, on failure too. */
bool liquids_load(const Definitions *definitions, const BlockTable *blocks, Liquids *liquids,
                  Error *error);
void liquids_free(Liquids *liquids);

static inline Wetness liquid_of(const Liquids *liquids, BlockId block) {
    return liquids->by_block[block];
}

/* The states that `flows` gives a block, numbered from 0, which is the source. */

typedef struct {
    BlockName name;
    int level;
    int height; /* in sixteenths */
} LiquidState;

int liquid_state_count(Node flows);
LiquidState liquid_state(const char *name, Node flows, int number);
