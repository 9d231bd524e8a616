/* What players have changed, for `history` and `rollback`. A row commits with its change. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "storage/db/row_changes.h"

typedef enum {
    HISTORY_BLOCK,    /* `before` became `after` */
    HISTORY_ITEMS,    /* were taken from the station there, or put in */
    HISTORY_SPILL,    /* items fell out of what was broken there */
    HISTORY_FORMING,  /* the block became part of a machine */
    HISTORY_GROUND,   /* items were picked up there, or dropped */
    HISTORY_BREAKING, /* the machine that had this part came apart */
    HISTORY_KIND_COUNT
} HistoryKind;

/* Enough to form it again. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    BlockPos origin;
    Face side;
    bool mirrored;
    uint16_t switched_ports;
} BrokenMachine;

typedef struct {
    int64_t id, time;
    int64_t author; /* a player's id, or less than 0 a rollback's number */
    BlockPos block;
    HistoryKind kind;
    BlockId before, after;
    ItemId item;
    uint16_t wear;
    int32_t count; /* that the author gained; less than 0, gave up */
    /* For a consequence, what it came through, such as "water" or "hopper"; else empty. */
    char through[BLOCK_WORD_MAX + 1];
    BlockPos partner; /* through a hopper: the container at the other end */
    uint32_t owner;   /* of the container or the machine that was broken; 0 for none */
    BrokenMachine machine;
    bool undone;     /* by a rollback */
    bool overtaken;  /* another player has done something there since */
    bool is_damaged; /* then only its id, time, author, block and the two above are known */
} HistoryEntry;

typedef ARRAY(HistoryEntry) HistoryEntries;

typedef struct {
    int64_t author, since;
    BlockPos low, high; /* in x and z */
    int64_t most;
} HistoryFilter;

/* Inside a transaction. Newest first. The second leaves out what is undone. */
void history_rows_at(Database *database, BlockPos block, int64_t most, HistoryEntries *entries);
void history_rows_by(Database *database, const HistoryFilter *filter, HistoryEntries *entries);

void history_row_add(RowChanges *changes, const HistoryEntry *entry);
/* Replaces the newest row of the entry's cell, which has its time and author. */
void history_row_rewrite(RowChanges *changes, const HistoryEntry *entry);
void history_row_mark_undone(RowChanges *changes, int64_t id, int64_t rollback);
void history_rows_unmark(RowChanges *changes, int64_t player, int64_t rollback);
/* Removes a bounded number of the rows from before that time, or beyond the newest `most`. */
void history_rows_expire(RowChanges *changes, int64_t before, int64_t now, int64_t most);
