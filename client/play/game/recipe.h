/* Recipes and machines as the server's guide gives them. Its JSON is not trusted: what is missing
 * is empty, and what is past a limit is left out. */
#pragma once

#include <jansson.h>

#include "client/play/game/session.h"
#include "client/play/game/typed.h"

enum { AMOUNTS_MAX = 16, MACHINE_RECIPES_MAX = 64, BLUEPRINT_EDGE_MAX = 16, NAME_BYTES = 64 };

typedef struct {
    char name[NAME_BYTES]; /* of an item or block, or "#tag" */
    int32_t id;            /* of the first that fits; 0 if none does */
    int32_t count;
} Amount;

typedef struct {
    Amount items[AMOUNTS_MAX];
    int count;
} Amounts;

typedef struct {
    char name[NAME_BYTES], at[NAME_BYTES];
    Amounts takes, gives;
    int32_t ticks;
    /* As of recipes_assess. */
    int32_t times; /* that it could be crafted now */
    bool lacks_bench;
} Recipe;

typedef ARRAY(Recipe) Recipes;

typedef struct {
    char name[NAME_BYTES];
    int size[3], trigger[3];
    /* Blocks by y, z and x; -1 is no part. */
    int16_t cells[BLUEPRINT_EDGE_MAX][BLUEPRINT_EDGE_MAX][BLUEPRINT_EDGE_MAX];
    Amounts parts; /* of blocks */
    Amounts fuels;
    Recipes recipes; /* owned */
} Blueprint;

/* "" unless it is a string. */
const char *json_text(const json_t *value);
void recipe_read(Recipe *recipe, const json_t *object, const HamletClient *client);
void blueprint_read(Blueprint *blueprint, const json_t *object, const HamletClient *client);

/* How many of it the inventory holds. */
int32_t amount_carried(const Amount *amount, const HamletClient *client);
/* How often the inventory could pay for it. */
int32_t recipe_affordable(const Recipe *recipe, const HamletClient *client);
/* Finds which are ready, and brings those forward. The first `in_front` keep their places, so that
 * no click goes astray; it returns how many should next time. */
size_t recipes_assess(Recipes *recipes, size_t in_front, const HamletClient *client);
/* How often to craft it for as much of a stack as can be had; at least 1. */
int32_t recipe_times_for_stack(const Recipe *recipe, const HamletClient *client);
/* By the names of what it gives. */
bool recipe_matches(const HamletClient *client, const Recipe *recipe, const Typed *search);
/* By its name, or its display name in the source or the player's language. */
bool item_matches(const HamletClient *client, const char *item, const Typed *search);

/* How many of the item the inventory holds. */
int32_t item_carried(const HamletClient *client, int32_t item);
/* How often the trade can be made at once: by the inventory, by the stock, and for at most a stack
 * of what it gives. */
int32_t trade_times_possible(const HamletTrade *trade, const HamletClient *client);
