/* Recipes: those that players craft, from the files in recipes/, and those of machines. */
#pragma once

#include "protocol/wire/trades.h"
#include "server/content/creatures/creature_kinds.h"

enum { RECIPE_TAKES_MAX = 6, RECIPE_TICKS_MAX = 20 * 60 * 60 * 24, RECIPES_MAX = 4096 };

/* An item, or with ITEM_NONE any that has the tag. */
typedef struct {
    ItemId item;
    char tag[BLOCK_WORD_MAX + 1];
    int32_t count; /* of a fuel, the ticks that one lasts */
} Ingredient;

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    Ingredient takes[RECIPE_TAKES_MAX];
    int take_count;
    Stack gives[OUTPUT_SLOTS];
    int give_count;
    int32_t ticks;               /* in a machine */
    char at[BLOCK_WORD_MAX + 1]; /* the block that a crafter needs within reach; may be empty */
} Recipe;

typedef ARRAY(Recipe) Recipes;

/* Appends it, even if it fails. `blocks` is NULL for that of a machine. */
void recipes_add(Node key, Node definition, const ItemTable *items, const BlockTable *blocks,
                 Recipes *recipes);
bool crafting_load(const Definitions *definitions, const ItemTable *items, const BlockTable *blocks,
                   Recipes *recipes, Error *error);
/* In any letter case. */
const Recipe *recipes_find(const Recipes *recipes, const char *name);

/* One pair of a mapping such as {coal: 1, "#planks": 2}. */
Ingredient ingredient_read(Node mapping, size_t index, const ItemTable *items, int32_t count_max);
/* Fails for a comment such as "#planks: 2" in a file that may hold ingredients. */
bool ingredients_check_quotes(const Definitions *definitions, const ItemTable *items, Error *error);
bool ingredient_accepts(const Ingredient *ingredient, const ItemTable *items, ItemId item);
/* The most of it that one slot can hold; 0 if no item will do. */
int ingredient_stack(const Ingredient *ingredient, const ItemTable *items);
/* "coal" or "#planks". */
BlockText ingredient_text(const Ingredient *ingredient, const ItemTable *items);

/* In trades.c: what creatures trade, from the files in trades/. */

enum { EVERY_VARIANT = -1 };

typedef struct {
    Recipe recipe; /* it takes no tags, and gives one item */
    int stock;     /* how often one creature makes it in a day */
    int kind, variant;
} Trade;

/* The host's, and then the defaults. */
typedef ARRAY(Trade) Trades;

/* The caller frees them, on failure too. */
bool trades_load(const Definitions *definitions, const ItemTable *items, const CreatureKinds *kinds,
                 Trades *trades, Error *error);
/* Returns how many a creature of that kind and variant has. */
int trades_of(const Trades *trades, int kind, int variant, const Trade *found[TRADES_MAX]);
