/* The one way to change blocks, whoever does it. A change is planned, checked whole, and applied
 * whole; features such as areas, the history and machines see it through their hooks. */
#pragma once

#include "server/sim/behaviours.h"
#include "server/sim/cause.h"
#include "server/sim/events.h"

enum { EDITED_SLOTS_MAX = MAX_OF((int)INVENTORY_SLOTS, (int)STATION_SLOTS_MAX) };

/* A player's inventory; or, without a player, the station at that cell. */
typedef struct {
    uint32_t player;
    BlockPos station;
} SlotsOwner;

typedef struct {
    SlotsOwner owner;
    Stack *slots;
    int count;
    Stack before[EDITED_SLOTS_MAX], after[EDITED_SLOTS_MAX];
} SlotsEdit;

typedef struct {
    BlockPos cell;
    const Behaviour *behaviour;
    uint64_t due_tick;
} TimerEdit;

typedef struct {
    BlockPos cell;
    Buffer data;
} DataEdit;

typedef struct {
    BlockPos cell;
    ItemId item;
    int32_t count;
} Gain;

/* Set the first two in a zeroed one. */
struct Change {
    Sim *sim;
    Cause cause;
    ARRAY(CellEdit) cells;
    ARRAY(SlotsEdit) slots;
    ARRAY(TimerEdit) timers;
    ARRAY(DataEdit) data;
    ARRAY(Gain) gains;
    bool only_records_gains; /* whoever makes the change sees to the items */
    bool uses_items_up;      /* what leaves its slots goes nowhere else */
    bool has_chosen_drops;   /* by a plugin */
    uint64_t overdue_ticks;  /* for a timer: how long it has waited for its chunk to tick */
    /* What the action itself needs, such as an item in hand. May be NULL. */
    bool (*condition)(const Change *change, Verdict *refusal);
    const void *context;
    /* What plugins are asked first, or NULL. They are then asked about every other cell that a
     * player's doing replaces. Never with slots, which a plugin might take away. */
    const Event *event;
};

/* Planning. These change nothing in the world, and the cell's chunk is loaded. */

/* What the cell will hold. Air outside the world. */
BlockId change_block(const Change *change, BlockPos cell);
/* A machine that has this part comes apart, even if the block stays the same. What the machine or
 * the block held drops there. */
void change_set_block(Change *change, BlockPos cell, BlockId block);
/* For a block that only turns or opens. */
void change_restate_block(Change *change, BlockPos cell, BlockId block);
/* That the edit of that cell gains items, or with a count below 0 costs them. A hand pays and
 * receives them; what anything else gains drops there. */
void change_add_gain(Change *change, BlockPos cell, ItemId item, int count);
/* `slots` outlive the change. */
void change_set_slots(Change *change, SlotsOwner owner, Stack *slots, const Stack *wanted,
                      int count);
/* A cell has one timer for each behaviour. `ticks` is at least 1. */
void change_set_timer(Change *change, BlockPos cell, const Behaviour *behaviour, int ticks);
/* See block_data.h. Empty data removes it. */
void change_set_data(Change *change, BlockPos cell, Bytes data);

static inline bool change_is_empty(const Change *change) {
    return !change->cells.count && !change->slots.count && !change->timers.count &&
           !change->data.count;
}

/* Whether all of it may be done: the land, the disk, every feature, its condition, and last the
 * plugins. Since they may change anything, the rest is checked again after them. They may also
 * replace what a dig gains. */
bool change_check(Change *change, Verdict *refusal);
/* Does all of it, and then its consequences. Frees it. */
void change_apply(Change *change);
void change_free(Change *change);
/* Applies it if it passes its check. Frees it either way. */
bool change_commit(Change *change, Verdict *refusal);

typedef ARRAY(BlockPos) CellList;

/* Many changes of one cell each, whose neighbours hear of them only once all are made. Set the
 * first two in a zeroed one, and finish it before the world next advances. */
typedef struct {
    Sim *sim;
    Cause cause;
    CellList changed;
} BulkChange;

/* Returns whether anything changed. */
bool bulk_set_block(BulkChange *bulk, BlockPos cell, BlockId block);
void bulk_finish(BulkChange *bulk);
