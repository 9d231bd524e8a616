/* The kinds of creature, from the files in creatures/. */
#pragma once

#include <jansson.h>

#include "protocol/motion/step.h"
#include "protocol/voxel/items.h"
#include "protocol/wire/creatures.h"
#include "server/content/files/definitions.h"
#include "server/content/generation/worldgen_rules.h"

enum { ADDED_BEHAVIOURS_MAX = 4 }; /* of one kind */

typedef enum {
    DOES_WANDER,
    DOES_FLEE,
    DOES_FOLLOW,
    DOES_GRAZE,
    DOES_HUNT,
    DOES_SCHEDULE,
    DOES_TRADE,
    DOES_ADDED, /* the first of the kind's own, which mods define */
    DOES_COUNT = DOES_ADDED + ADDED_BEHAVIOURS_MAX
} CreatureBehaviour;

/* Of the stock ones. Ends with NULL. */
extern const char *const behaviour_names[DOES_ADDED + 1];

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    char *where;      /* it is listed */
    json_t *settings; /* texts, numbers and booleans, by name */
} AddedBehaviour;

enum { HERD_MAX = 8, CREATURE_DROPS_MAX = 16 };

typedef enum { APPEARS_NEVER, APPEARS_IN_HERDS, APPEARS_IN_DARK, APPEARS_IN_VILLAGES } Appearing;

/* From `least` to `most` of an item. */
typedef struct {
    ItemId item;
    int least, most;
} Yield;

typedef ARRAY(ItemId) ItemList;

/* Such as a sheep's colour, or a villager's trade. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1]; /* empty for the only one of a kind that lists none */
    int weight;
    Yield fleece;    /* what shears take; no item if nothing */
    char *buildings; /* in which it lives or works, separated by spaces */
} CreatureVariant;

/* Lengths are in 1/UNIT of a block, but for ranges, which are in blocks. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1], model[BLOCK_WORD_MAX + 1];
    int index;
    BodySize size;
    int health;
    bool is_invulnerable;      /* nor can players name it */
    bool is_fixed;             /* it takes no step, and does not fall */
    int walk_speed, run_speed; /* a tick */
    ARRAY(Yield) drops;
    ARRAY(CreatureVariant) variants; /* at least one */
    ItemList feed;                   /* with which it breeds */

    Appearing appearing;
    int weight, herd_least, herd_most;
    char *biomes; /* separated by spaces; NULL for all */

    CreatureBehaviour behaviours[DOES_COUNT]; /* the most pressing first */
    int behaviour_count;
    ARRAY(AddedBehaviour) added;
    int ranges[DOES_COUNT];
    ItemList lures;         /* that it follows */
    ARRAY(BlockId) pasture; /* the families that it grazes on */
    int damage, strike_ticks;
    bool shoots, leaps;
} CreatureKind;

typedef ARRAY(CreatureKind) CreatureKinds;

/* What a definition may name. The two lists end with NULL. */
typedef struct {
    const BlockTable *blocks;
    const ItemTable *items;
    const char *const *biomes, *const *buildings;
} CreatureNames;

/* The caller frees the kinds, on failure too. */
bool creature_kinds_load(const Definitions *all, const CreatureNames *names, CreatureKinds *kinds,
                         Error *error);
void creature_kinds_free(CreatureKinds *kinds);

/* In any letter case. NULL, or -1, if there is none. */
const CreatureKind *creature_kind_named(const CreatureKinds *kinds, const char *name);
int creature_variant_named(const CreatureKind *kind, const char *name);

/* A stock biome stands for those within it too. */
bool creature_kind_lives_in(const CreatureKind *kind, const BiomeRules *biome);

/* By their weights. The first is NULL if none appears so in that biome. */
const CreatureKind *creature_kind_pick(const CreatureKinds *kinds, Appearing appearing,
                                       const BiomeRules *biome, uint64_t *random);
int creature_variant_pick(const CreatureKind *kind, uint64_t *random);

static inline int yield_roll(Yield yield, uint64_t *random) {
    return yield.least + (int)(next_random(random) % (uint64_t)(yield.most - yield.least + 1));
}

static inline bool item_is_among(const ItemList *items, ItemId item) {
    ARRAY_EACH (i, items) {
        if (items->items[i] == item) {
            return true;
        }
    }
    return false;
}

static inline bool kind_does(const CreatureKind *kind, CreatureBehaviour behaviour) {
    for (int i = 0; i < kind->behaviour_count; i++) {
        if (kind->behaviours[i] == behaviour) {
            return true;
        }
    }
    return false;
}

static inline bool kind_is_monster(const CreatureKind *kind) {
    return kind->damage > 0;
}
