/* One rollback, preview or undo at work: it takes entries back, newest first, and then settles with
 * the players. */
#pragma once

#include "server/game/rollback/evidence.h"

typedef struct {
    uint64_t column;
    ItemId item;
    int64_t count;
} Pile;

typedef ARRAY(Pile) Piles;

/* The creatures, as a rollback has dealt with them. */
typedef struct {
    Map known; /* those that have a serial, by it, once one was looked for */
    bool is_known;
    Map added;            /* by a preview: of an int, for each chunk */
    HistoryEntries gone;  /* an undo's revivals whose creatures no longer live */
    int64_t unworn_leads; /* that were taken off those that it has removed */
    int64_t count, renamed, without_room, undefined;
} Livestock;

typedef struct {
    Scene scene;
    Ledger ledger;
    Evidence evidence;
    bool has_changed;           /* anything, so that its ledger must be stored */
    int64_t items;              /* that were put back, or taken out again */
    int64_t machines;           /* times that one was taken apart, or a port switched back */
    Map first_blocks;           /* of BlockId, for each cell that it has set */
    Map left_alone;             /* of the newest HistoryEntry that was, by cell */
    HistoryEntries stuck;       /* those of them that gained or cost an item */
    HistoryEntries carried_off; /* counted at the end, since after a crash they are met again */
    HistoryEntries formings;    /* which are marked as undone only at the end */
    Piles piles;                /* as they were at its start, with counts below 0 */
    Livestock livestock;
} Reversal;

static inline bool reversal_is_undo(const Reversal *reversal) {
    return reversal->scene.cause.origin == BY_UNDO;
}

/* Whether the entry is of a block that came down by itself, or of where it came to rest. Such a
 * block is put back only if it has been found. */
static inline bool reversal_is_of_fall(const Reversal *reversal, const HistoryEntry *entry) {
    return entry->count && (reversal_is_undo(reversal) ? entry->through[0] != '\0'
                                                       : strcmp(entry->through, "falling") == 0);
}

/* In reversal.c. */

/* That the entry's author owes that many more, or with fewer than 0 is owed them. */
void reversal_charge(Reversal *reversal, const HistoryEntry *entry, Goods goods);
int64_t *reversal_tallies(Reversal *reversal, const HistoryEntry *entry);
void reversal_mark_undone(Reversal *reversal, const HistoryEntry *entry);
/* Whether the cell's land is there to be changed. */
bool reversal_reaches(const Reversal *reversal, BlockPos cell);
/* Returns what is left of goods that the entry's place is to get back, once loose ends are allowed
 * for. The author is charged for all of them by the caller. */
Goods reversal_tie_loose_ends(Reversal *reversal, const HistoryEntry *entry, Goods goods);
/* Once the evidence is there: leaves out of its takings what has been traced to them before. */
void reversal_discount_takings(Reversal *reversal);
/* Of items that the entry left and that are gone: returns how many are known to be with others, and
 * keeps them as loose ends. Each taking is counted once. */
int64_t reversal_trace_missing(Reversal *reversal, const HistoryEntry *entry, int64_t missing);
/* Takes back a spill, or what was put in or taken from a container or the ground. */
void reverse_items(Reversal *reversal, const HistoryEntry *entry);

/* In entries.c. */

/* Takes back the entry at `index`, and those that go with it, such as a door's other half. Returns
 * how many. */
size_t reverse_entry(Reversal *reversal, size_t index);

/* In livestock.c. */

/* Takes back a kill, a revival or a naming. One that cannot be is left for a later rollback. */
void reverse_deed(Reversal *reversal, const HistoryEntry *entry);
/* At the end of an undo: the kill of one that could not be removed stays rolled back, and what it
 * dropped stays out of the world. */
void settle_livestock(Reversal *reversal, Balance *pool);
void livestock_report(const Livestock *livestock, json_t *reply);
void livestock_free(Livestock *livestock);

/* In settling.c. */

/* Leaves the items of blocks that could not be put back where those were. */
void settle_left_alone(Reversal *reversal);
/* Takes what the players owe from their inventories, and then from wherever they put it, or from
 * what they made of it; and hands back what they are owed. */
void settle_with_players(Reversal *reversal);
/* After that: the machines that they formed come apart if they are now empty, or else become
 * nobody's. */
void settle_machines(Reversal *reversal);
/* For an undo: sets each inventory right, as far as the items have left the world again. */
void settle_undo(Reversal *reversal);

/* In unmaking.c. */

/* Where items are owed, charges instead what can have been made of them, in a few steps, and
 * credits the other ingredients. `held` has a count for each item that can be collected. */
void unmake_owed(const Content *content, Balance *balance, const int64_t *held);

/* In outcome.c. */

/* Before the first change, so that the reply can say what has been left on the ground. */
void outcome_note_piles(Reversal *reversal, const ChunkList *chunks);
/* The reply, with the tallies of `shown`. */
json_t *outcome_reply(Reversal *reversal, const Ledger *shown, const ChunkList *chunks);
