/* What a block's definition says for its behaviours to read. Clients are sent none of it. */
#pragma once

#include "server/content/blocks.h"
#include "server/content/generation/worldgen_rules.h"
#include "server/content/loot.h"

enum { DROP_LINES_MAX = 16, SAPLING_TREES_MAX = 16, JOIN_PATTERNS = 16 };

/* A flag for each block id; or NULL, for a key that is absent or empty. */
typedef bool *BlockSet;

/* It has one of the last three, or its ticks are 0. */
typedef struct {
    int32_t ticks;
    BlockId into;
    int32_t height;
    ARRAY(TreeRules) trees;
} Growth;

/* Each block that it names is air where the definition names none. */
typedef struct {
    Face support; /* the side on which it needs one; else FACE_COUNT */
    BlockSet stands_on, held_by;
    bool holds_leaves; /* it is in some block's `held_by` */
    Loot drops;        /* all that it may drop */
    int32_t damage;    /* to a player in its cell, each half second */
    BlockId placed_as, tilled_as, watered_as, dried_as;
    Growth growth;
    BlockId spreads_over;
    int32_t spread_ticks;
    bool is_overgrown; /* something spreads over it */
    bool is_fixed, falls, is_gate, is_door, is_open;
    bool is_fence; /* no creature enters its cell, or the one above */
    /* Of a block with the state "join": a bit for each side that it reaches; and in the first of a
     * family, the member for each such pattern. */
    bool joins;
    uint8_t sides;
    BlockId joined[JOIN_PATTERNS];
} BlockRules;

/* By block id. */
typedef ARRAY(BlockRules) RuleTable;

/* A block with `drops` gets the first of them as its `drop`. The caller frees the rules, on failure
 * too. */
bool block_rules_load(const Definitions *definitions, BlockTable *blocks, const ItemTable *items,
                      RuleTable *table, Error *error);
void block_rules_free(RuleTable *table);

/* Whether something can stand or hang on that face. */
bool block_face_is_firm(const BlockTable *blocks, const RuleTable *rules, BlockId block, Face face);
/* For a block that needs a support: whether that one will do. */
bool block_rests_on(const BlockTable *blocks, const RuleTable *rules, BlockId block,
                    BlockId support);
