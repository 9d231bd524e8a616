/* What players have changed, for `history` and `rollback`. A row commits with its change. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "storage/row_changes.h"

typedef enum {
    DEED_BLOCK,   /* `before` became `after` */
    DEED_ITEMS,   /* were taken from the station there, or put in */
    DEED_SPILL,   /* items fell out of what was broken there */
    DEED_FORMING, /* the block became part of a machine */
    DEED_COUNT
} DeedKind;

typedef struct {
    int64_t id, time;
    int64_t author; /* a player's id, or less than 0 a rollback's number */
    BlockPos block;
    DeedKind kind;
    BlockId before, after;
    ItemId item;
    uint16_t wear;
    int32_t count;   /* that the author gained; less than 0, gave up */
    bool undone;     /* by a rollback */
    bool overtaken;  /* another player has done something there since */
    bool is_damaged; /* then only its id, time, author, block and the two above are known */
} Deed;

typedef ARRAY(Deed) Deeds;

typedef struct {
    int64_t author, since;
    BlockPos low, high; /* in x and z */
    int64_t most;
} DeedFilter;

/* Inside a transaction. Newest first. The second leaves out what is undone. */
void history_rows_at(Database *database, BlockPos block, int64_t most, Deeds *deeds);
void history_rows_by(Database *database, const DeedFilter *filter, Deeds *deeds);

void history_row_add(RowChanges *changes, const Deed *deed);
void history_row_mark_undone(RowChanges *changes, int64_t id, int64_t rollback);
void history_rows_unmark(RowChanges *changes, int64_t player, int64_t rollback);
/* Removes a bounded number of the rows from before that time, or beyond the newest `most`. */
void history_rows_expire(RowChanges *changes, int64_t before, int64_t now, int64_t most);

/* From the next columns of a query: these, whether it was overtaken, and its record. */
#define HISTORY_COLUMNS "id, time, author, key, undone"
Deed history_row_take(Query *query);
