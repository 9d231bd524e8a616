/* What blocks do. A block's definition chooses its behaviours, and players, commands, plugins and
 * rollbacks all trigger the same hooks. A hook reads the world and adds to the change that it is
 * given; it changes nothing itself. It may read up to 15 blocks from the cell that it is given. */
#pragma once

#include "server/sim/sim.h"

typedef struct {
    BlockPos cell;
    BlockId before, after;
    bool is_restating; /* the block only turns or opens, so it keeps its contents and its data */
} CellEdit;

/* Each hook may be NULL. */
struct Behaviour {
    const char *name; /* timers are stored under it, so it never changes */
    /* Whether a block has it. Without this, those have it that have the tag `name`. */
    bool (*is_chosen)(const Block *block, const BlockRules *rules);
    /* While a change is planned: what these add is checked and applied with it. */
    void (*placed)(Change *change, CellEdit edit);
    void (*removed)(Change *change, CellEdit edit);
    /* A player uses the block. If nothing is added, it has no use. */
    void (*used)(Change *change, BlockPos cell);
    /* Once `changed` has its new block: for that cell, and for the six beside it. What this adds is
     * a consequence, with a check of its own. If it changes cells but must wait, as in a rollback,
     * and the behaviour has a `timer`, one is set in its place. */
    void (*neighbour_changed)(Change *change, BlockPos cell, BlockPos changed);
    /* A timer that was set for this behaviour is due, whatever block is there now. All that are due
     * in a chunk are planned before any is applied. */
    void (*timer)(Change *change, BlockPos cell);
    /* About once a minute, where such a block has been placed nearby. */
    void (*random_tick)(Change *change, BlockPos cell);
    bool restarts_timer; /* a cell keeps the timer that was set last, not the earliest */
    int retry_ticks;     /* after which a timer whose change was refused runs again; 0 for never */
    /* For a block that concerns the player rather than the land. Each takes the place of the whole
     * action, once reach and rights are checked, and unlike the hooks above changes things itself.
     */
    Verdict (*used_by)(Sim *sim, uint32_t player, BlockPos cell);
    Verdict (*dug_by)(Sim *sim, uint32_t player, BlockPos cell);
};

/* Ends with NULL. */
const Behaviour *const *behaviours_of(const Sim *sim, BlockId block);
