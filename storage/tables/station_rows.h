/* The contents of chests, hoppers, furnaces and machines: a row each. Their chunks are stored too.
 */
#pragma once

#include "protocol/voxel/items.h"
#include "protocol/voxel/machine.h"
#include "storage/db/row_changes.h"

/* All zero for what no hand has placed, and for all of 0.1.0. */
typedef struct {
    uint32_t owner; /* who placed the block, or formed the machine */
    uint32_t aimer; /* who last decided where it passes items: the owner, or whoever turned it */
    uint64_t aimed_tick;
} Ownership;

typedef struct {
    BlockPos position;       /* its block, or its machine's master */
    uint64_t signature;      /* of the template that its machine was formed from; 0 for a block */
    uint16_t switched_ports; /* a bit for each of `ports` */
    int32_t fuel_ticks;      /* burnt, and not yet used */
    char recipe[BLOCK_WORD_MAX + 1]; /* under way, or empty */
    int64_t finish_tick;             /* of the recipe while it runs, else 0 */
    int32_t ticks_left;              /* of the recipe while it is paused */
    int slot_count;
    Stack slots[STATION_SLOTS_MAX];
    PortList ports; /* that the signature covers; 0.1.0 stored none */
    Ownership ownership;
} StationRow;

typedef ARRAY(StationRow) StationRows;

static inline bool station_row_holds_items(const StationRow *row) {
    for (int slot = 0; slot < row->slot_count; slot++) {
        if (row->slots[slot].count) {
            return true;
        }
    }
    return false;
}

/* False if the blob is damaged. */
bool station_row_decode(int64_t key, Bytes blob, size_t item_count, StationRow *row);
/* Inside a transaction. False if it is absent or damaged. */
bool station_row_read(Database *database, int64_t key, size_t item_count, StationRow *row);

/* The blob, which the caller frees. */
Buffer station_row_encode(const StationRow *row);
void station_row_put(RowChanges *changes, const StationRow *row);
void station_row_remove(RowChanges *changes, BlockPos position);
