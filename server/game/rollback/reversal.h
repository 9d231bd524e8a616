/* One rollback, preview or undo at work: it takes entries back, newest first, and then settles with
 * the players. */
#pragma once

#include "server/game/rollback/evidence.h"

typedef struct {
    Scene scene;
    Ledger ledger;
    Evidence evidence;
    bool has_changed;     /* anything, so that its ledger must be stored */
    int64_t items;        /* that were put back, or taken out again */
    Map first_blocks;     /* of BlockId, for each cell that it has set */
    Map left_alone;       /* of the newest HistoryEntry that was, by cell */
    HistoryEntries stuck; /* those of them that gained or cost an item */
} Reversal;

static inline bool reversal_is_undo(const Reversal *reversal) {
    return reversal->scene.cause.origin == BY_UNDO;
}

/* In reversal.c. */

/* Takes back the entry at `index`, and with a door's half the next one too. Returns how many. */
size_t reverse_entry(Reversal *reversal, size_t index);
void reversal_leave_alone(Reversal *reversal, const HistoryEntry *entry);
/* That the entry's author owes that many more, or with fewer than 0 is owed them. */
void reversal_charge(Reversal *reversal, const HistoryEntry *entry, Goods goods);
void reversal_mark_undone(Reversal *reversal, const HistoryEntry *entry);
/* Whether the cell's land is there to be changed. */
bool reversal_reaches(const Reversal *reversal, BlockPos cell);

/* In settling.c. */

/* Leaves the items of blocks that could not be put back where those were. */
void settle_left_alone(Reversal *reversal);
/* Takes what the players owe from their inventories, and then from wherever they put it, or from
 * what they made of it; and hands back what they are owed. */
void settle_with_players(Reversal *reversal);
/* For an undo: sets each inventory right, as far as the items have left the world again. */
void settle_undo(Reversal *reversal);
