/* Takes back entries, a cell at a time. A cell is left alone from where someone else has worked on
 * it, or its block is no longer what the entry left there. */
#pragma once

#include "server/access/accounts.h"
#include "server/access/history.h"
#include "server/report/reply.h"

/* Of one kind of item. */
typedef struct {
    int64_t count; /* what is in the world again, less what has left it */
    uint16_t wear; /* the most of any that has left it, so that a rollback repairs nothing */
} Debt;

typedef struct {
    Sim *sim;
    Account *account; /* whose items are set right */
    int64_t number;   /* of the rollback */
    bool is_preview, is_undo;

    int64_t blocks, items, left_alone;
    Debt *owed; /* by item id */
} Reversal;

/* There is one at a time. */
bool reversal_is_under_way(const Sim *sim);
void reversal_set_under_way(Sim *sim, bool is_under_way);

/* Whether the world has its blocks and its item. */
bool entry_is_known(const Sim *sim, const HistoryEntry *entry);
/* Orders entries by cell, and within a cell newest first. */
int entry_order(const void *a, const void *b);

/* The entries of one cell, in that order. Its area is ready. */
void reverse_cell(Reversal *reversal, const HistoryEntry *entries, size_t count);

/* Takes what is owed from the player, as far as they hold it, and hands back what they had put in,
 * each item up to its count in `most_returned` unless that is NULL. Adds `taken_back`, `created`
 * and `returned` to the reply. */
void reversal_settle(Reversal *reversal, json_t *most_returned, json_t *reply);
