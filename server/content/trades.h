/* What creatures trade, from the files in trades/. */
#pragma once

#include "protocol/wire/trades.h"
#include "server/content/creatures/creature_kinds.h"
#include "server/content/recipes.h"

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
