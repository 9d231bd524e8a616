/* Whether any round of trades, recipes, and placing and digging makes a profit from nothing. What
 * takes land and time, such as growing and breeding, is meant to, and is left out. */
#pragma once

#include "server/content/content.h"
#include "server/tools/simplex.h"

/* A good is an item, any item with some tag, or the work that fuel does in some station. */
typedef struct {
    size_t good;
    double net; /* below 0 for what is taken */
} Flow;

typedef struct {
    char *name; /* NULL for one that only links others, such as an item to its tag */
    ARRAY(Flow) flows;
    double rate;      /* in the round that gains, if there is one */
    bool is_left_out; /* of the search for a shorter round */
} Exchange;

typedef struct {
    ARRAY(char *) goods; /* their names; the items come first, by id */
    ARRAY(Exchange) exchanges;
    GainFinding finding; /* unknown for content that is too large */
    double *values;      /* by good; with GAIN_NONE, no exchange adds value by these */
} Economy;

Economy economy_examine(const Content *content);
/* With GAIN_ENDLESS: the round, and what it gains. The caller frees the text. */
char *economy_round_text(const Economy *economy);
void economy_free(Economy *economy);
/* Logs a warning unless there is surely no such round. */
void economy_warn(const Content *content);
