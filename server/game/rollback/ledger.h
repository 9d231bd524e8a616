/* A rollback's accounts. They are stored in the same commit as each of its changes, so that after a
 * crash it goes on from where it was, and can be undone. */
#pragma once

#include "server/game/rollback/scene.h"
#include "server/report/reply.h"

typedef enum {
    OWED,       /* what is in the world again, less what has left it; 0 once it is settled */
    WEAR,       /* the most of any that has left it */
    TAKEN_BACK, /* from the inventory */
    FOLLOWED,   /* taken back from containers and the ground */
    UNMADE,     /* what taking things apart has added to OWED */
    CREATED,
    RETURNED,
    NO_ROOM_FOR,
    PICKED_UP_BY_OTHERS,
    MADE_GOOD, /* of what an earlier rollback had to create */
    RECOVERED, /* of what fell or dropped by itself, and is yet to be put back where it was */
    TALLY_COUNT
} Tally;

/* Of one kind of item. */
typedef struct {
    ItemId item;
    int64_t tallies[TALLY_COUNT];
} LedgerLine;

/* One for each player whose changes are taken back. That of an undo is player 0. */
typedef struct {
    uint32_t player;
    ARRAY(LedgerLine) lines;
} Balance;

/* Whose changes, when and where. */
typedef struct {
    uint32_t player; /* 0 for everyone below `spared_role` */
    Role spared_role;
    int64_t since;
    bool has_area;
    Area area;
} RollbackScope;

typedef enum {
    LOOSE_DEBT,     /* was made anew, since the player could not pay it */
    LOOSE_RESTORED, /* stays with the cell, since an undo could not take it away again */
    LOOSE_PASSED,   /* the player put it in the cell, and the holder took it */
    LOOSE_SPILLED,  /* fell out of the container in the cell, and the holder took it */
    LOOSE_KIND_COUNT
} LooseKind;

/* Items that could not be set right. Later steps and later rollbacks allow for them, so that the
 * order of rollbacks does not decide how many items there are. */
typedef struct {
    LooseKind kind;
    uint32_t player, holder;
    BlockPos cell;
    ItemId item;
    int64_t count;
    int64_t row, time; /* in the history: of the holder's taking, or of the restoring */
    int64_t traced;    /* how many of that taking it stands for */
} LooseEnd;

typedef ARRAY(LooseEnd) LooseEnds;

typedef enum { LEDGER_DONE, LEDGER_ROLLING_BACK, LEDGER_UNDOING, LEDGER_UNDONE } LedgerState;

typedef struct {
    int64_t number; /* of the rollback, which is also about the tick in which it began */
    LedgerState state;
    RollbackScope scope;
    ARRAY(Balance) balances;
    LooseEnds loose_ends, loose_ends_before; /* the second is what an undo returns to */
} Ledger;

/* Each adds it if it is absent. It lasts until the next is added. */
Balance *ledger_balance(Ledger *ledger, uint32_t player);
int64_t *balance_tallies(Balance *balance, ItemId item);
/* When there are too many, the oldest is forgotten. */
void ledger_add_loose_end(Ledger *ledger, LooseEnd end);
LooseEnds loose_ends_copy(const LooseEnds *ends);

/* That of the last rollback that changed anything; it has no balances if there was none. */
Ledger ledger_load(const Sim *sim);
void ledger_store(Sim *sim, const Ledger *ledger);
void ledger_free(Ledger *ledger);
/* Adds a list of items for each tally that is of interest, summed over the players. */
void ledger_report(const Sim *sim, const Ledger *ledger, json_t *reply);
