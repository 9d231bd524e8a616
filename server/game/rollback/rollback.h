/* Rollbacks, their previews and undo. One runs at a time, a slice in each tick. While a real one
 * does, water and machines rest, and its players can change nothing. One that a crash or a stop
 * cuts short goes on at the next start. */
#pragma once

#include "server/game/rollback/ledger.h"

enum { ROLLBACK_CHUNKS_MAX = 1024 };

bool rollback_is_under_way(const Sim *sim);
/* The number of the last one, if it can be undone; else 0. */
int64_t rollback_to_undo(const Sim *sim);
/* For these, none is under way. The caller then calls rollback_advance until that replies. */
void rollback_begin(Sim *sim, RollbackScope scope, bool is_preview);
void rollback_begin_undo(Sim *sim);
/* Spends from `cell_allowance`. Returns the reply once it is over, or NULL. */
json_t *rollback_advance(Sim *sim, int64_t *cell_allowance);
/* What is done stays done, and is settled. False if none is under way, or it is an undo, half of
 * which could be neither finished nor taken back. */
bool rollback_cancel(Sim *sim);
