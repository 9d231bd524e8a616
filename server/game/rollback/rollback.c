#include "server/game/rollback/rollback.h"

#include "server/game/blocks/actions.h"
#include "server/game/rollback/reversal.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/ticking.h"

enum { ENTRY_COST_IN_CELLS = 32, CELLS_PER_TICK_UNATTENDED = 1 << 15 };

typedef enum {
    STAGE_NONE,
    STAGE_SAVING,
    STAGE_READING,
    STAGE_LOADING,
    STAGE_REVERSING
} RollbackStage;

typedef struct {
    RollbackStage stage;
    bool is_unattended; /* it was cut short, so no command waits for it */
    bool is_cancelled;
    uint64_t ticket; /* of the commit that has all that was done before it */
    Reversal reversal;
    ChunkList held;
    size_t loaded, done; /* of those chunks, and of the entries */
} Rollback;

extern const Feature rollback_feature;

static Rollback *rollback_of(const Sim *sim) {
    return sim_state(sim, &rollback_feature);
}

bool rollback_is_under_way(const Sim *sim) {
    return rollback_of(sim)->stage != STAGE_NONE;
}

static HistoryFilter filter_of(const Ledger *ledger) {
    const RollbackScope *scope = &ledger->scope;
    return ledger->state == LEDGER_UNDOING
               ? (HistoryFilter){-ledger->number, INT64_MIN, .skips_undone = true}
               : (HistoryFilter){scope->player,
                                 scope->since,
                                 {scope->area.min.x, 0, scope->area.min.z},
                                 {scope->area.max.x, 0, scope->area.max.z},
                                 .has_area = scope->has_area,
                                 .skips_undone = true};
}

static bool is_spared(const Sim *sim, const RollbackScope *scope, const Account *account) {
    return scope->player ? account->id != scope->player
                         : account_role(sim, account) >= scope->spared_role;
}

/* Takes the ledger. */
static void begin(Sim *sim, Ledger ledger, bool is_preview) {
    Rollback *rollback = rollback_of(sim);
    Cause cause = {ledger.state == LEDGER_UNDOING ? BY_UNDO : BY_ROLLBACK,
                   .rollback = ledger.number};
    falling_land_all(sim);
    history_close_rows(sim);
    commit_soon(sim);
    *rollback =
        (Rollback){STAGE_SAVING, .ticket = commit_ticket(sim),
                   .reversal = {{sim, cause, is_preview}, ledger, {.filter = filter_of(&ledger)}}};
    size_t cursor = 0;
    for (const Account *account; !ledger.scope.player && (account = accounts_next(sim, &cursor));) {
        if (is_spared(sim, &ledger.scope, account)) {
            ARRAY_PUSH(&rollback->reversal.evidence.spared, account->id);
        }
    }
    ticking_pause(sim, !is_preview);
}

void rollback_begin(Sim *sim, RollbackScope scope, bool is_preview) {
    Ledger last = ledger_load(sim);
    begin(sim,
          (Ledger){MAX_OF(last.number, (int64_t)sim->tick) + 1, LEDGER_ROLLING_BACK, scope,
                   .loose_ends = loose_ends_copy(&last.loose_ends),
                   .loose_ends_before = loose_ends_copy(&last.loose_ends)},
          is_preview);
    ledger_free(&last);
}

int64_t rollback_to_undo(const Sim *sim) {
    Ledger last = ledger_load(sim);
    int64_t number = last.balances.count && last.state != LEDGER_UNDONE ? last.number : 0;
    ledger_free(&last);
    return number;
}

void rollback_begin_undo(Sim *sim) {
    Ledger last = ledger_load(sim);
    last.state = LEDGER_UNDOING;
    ARRAY_FREE(&last.loose_ends);
    last.loose_ends = loose_ends_copy(&last.loose_ends_before);
    begin(sim, last, false);
}

bool rollback_cancel(Sim *sim) {
    Rollback *rollback = rollback_of(sim);
    bool is_possible = rollback_is_under_way(sim) && !reversal_is_undo(&rollback->reversal);
    rollback->is_cancelled = is_possible;
    rollback->reversal.evidence.is_cancelled = is_possible;
    return is_possible;
}

static void free_rollback(void *state) {
    Rollback *rollback = state;
    Reversal *reversal = &rollback->reversal;
    scene_free(&reversal->scene);
    ledger_free(&reversal->ledger);
    evidence_free(&reversal->evidence);
    MAP_FREE_WITH(&reversal->first_blocks, free);
    map_free(&reversal->left_alone);
    ARRAY_FREE(&reversal->stuck);
    ARRAY_FREE(&reversal->formings);
    ARRAY_FREE(&reversal->carried_off);
    ARRAY_FREE(&reversal->piles);
    livestock_free(&reversal->livestock);
    ARRAY_FREE(&rollback->held);
}

static void release_chunks(Sim *sim) {
    ChunkList *held = &rollback_of(sim)->held;
    for (; held->count; held->count--) {
        world_release(sim->world, held->items[held->count - 1], NEED_AREA);
    }
}

/* Returns `reply`. */
static json_t *end(Sim *sim, json_t *reply) {
    release_chunks(sim);
    free_rollback(rollback_of(sim));
    *rollback_of(sim) = (Rollback){0};
    ticking_pause(sim, false);
    return reply;
}

/* False if that would be more than `most`. */
static bool hold_chunk(Sim *sim, Map *held, BlockPos cell, size_t most) {
    ChunkPos position = chunk_containing(cell);
    if (!block_in_world(cell) || map_get(held, chunk_key(position))) {
        return true;
    }
    if (held->count >= most) {
        return false;
    }
    map_put(held, chunk_key(position), held);
    world_hold(sim->world, position, NEED_AREA, PRIORITY_FIRST);
    ARRAY_PUSH(&rollback_of(sim)->held, position);
    return true;
}

/* Those of the entries, and as many again for the latest stashes. */
static bool hold_chunks(Sim *sim, const Reversal *reversal) {
    const Evidence *evidence = &reversal->evidence;
    Map held = {0};
    bool fits = true;
    for (size_t i = 0; i < evidence->entries.count && fits; i++) {
        fits = hold_chunk(sim, &held, evidence->entries.items[i].block,
                          reversal_is_undo(reversal) ? SIZE_MAX : ROLLBACK_CHUNKS_MAX);
    }
    for (size_t i = 0, most = held.count + ROLLBACK_CHUNKS_MAX; i < evidence->stashes.count && fits;
         i++) {
        const HistoryEntry *stash = &evidence->stashes.items[i];
        hold_chunk(sim, &held, stash->block, most);
        hold_chunk(sim, &held,
                   stash->kind == HISTORY_ITEMS && stash->through[0] ? stash->partner
                                                                     : stash->block,
                   most);
    }
    map_free(&held);
    return fits;
}

/* Reports the damage that it met. Returns the refusal, or NULL. */
static json_t *take_evidence(Sim *sim, Reversal *reversal) {
    Evidence *evidence = &reversal->evidence;
    Damage *damage = world_damage(sim->world);
    if (evidence->found_damage) {
        damage_report(damage, "the history cannot be read: %s", evidence->error.message);
    }
    if (evidence->has_failed) {
        return reply_error("unreadable", "%s", evidence->error.message);
    }
    Map reversed = {0};
    ARRAY_EACH (i, &evidence->entries) {
        const HistoryEntry *entry = &evidence->entries.items[i];
        map_put(&reversed, (uint64_t)entry->id, &reversed);
        if (entry->is_damaged) {
            damage_report(damage,
                          "row %lld of the history is damaged, so a rollback leaves %d %d %d alone",
                          (long long)entry->id, entry->block.x, entry->block.y, entry->block.z);
        }
    }
    ARRAY_EACH (i, &evidence->stashes) {
        evidence->stashes.items[i].undone |=
            map_get(&reversed, (uint64_t)evidence->stashes.items[i].id) != NULL;
    }
    map_free(&reversed);
    reversal_discount_takings(reversal);
    return !evidence->is_too_large && hold_chunks(sim, reversal)
               ? NULL
               : reply_error("too_large",
                             "a rollback takes at most %d changes in %d chunks; name a shorter "
                             "time, or a place",
                             ROLLBACK_ENTRIES_MAX, ROLLBACK_CHUNKS_MAX);
}

static bool is_loaded(const Sim *sim, Rollback *rollback) {
    for (; rollback->loaded < rollback->held.count; rollback->loaded++) {
        ChunkPos position = rollback->held.items[rollback->loaded];
        if (!world_area_ready(sim->world, position) && !world_area_failure(sim->world, position)) {
            return false;
        }
    }
    return true;
}

static json_t *conclude(Sim *sim, Rollback *rollback) {
    Reversal *reversal = &rollback->reversal;
    Ledger *ledger = &reversal->ledger, shown = *ledger;
    if (rollback->stage != STAGE_REVERSING) {
        outcome_note_piles(reversal, &rollback->held);
    }
    settle_left_alone(reversal);
    if (reversal_is_undo(reversal)) {
        settle_undo(reversal);
        ARRAY_EACH (i, &ledger->balances) {
            history_rows_unmark(commit_rows(sim), ledger->balances.items[i].player, ledger->number);
        }
        shown.balances.items = ledger_balance(ledger, 0);
        shown.balances.count = 1;
    } else {
        settle_with_players(reversal);
        settle_machines(reversal);
        shown = *ledger;
    }
    json_t *reply = outcome_reply(reversal, &shown, &rollback->held);
    reply_put(reply, "cancelled", json_boolean(rollback->is_cancelled));
    ledger->state = reversal_is_undo(reversal) ? LEDGER_UNDONE : LEDGER_DONE;
    if (!reversal->scene.is_preview && (reversal->has_changed || reversal_is_undo(reversal))) {
        ledger_store(sim, ledger);
    }
    return reply;
}

/* Returns whether all is done. */
static bool reverse_some(Sim *sim, Rollback *rollback, int64_t *cell_allowance) {
    Reversal *reversal = &rollback->reversal;
    size_t before = rollback->done, count = reversal->evidence.entries.count;
    const HistoryEntry *entries = reversal->evidence.entries.items;
    /* No block waits a tick for mods' data, which may be its lock. */
    while (rollback->done < count &&
           (*cell_allowance > 0 || entries[rollback->done].kind == HISTORY_DATA)) {
        size_t taken = reverse_entry(reversal, rollback->done);
        rollback->done += taken;
        *cell_allowance -= (int64_t)taken * ENTRY_COST_IN_CELLS;
    }
    if (rollback->done > before && reversal->has_changed && !reversal->scene.is_preview) {
        ledger_store(sim, &reversal->ledger);
    }
    return rollback->done == count;
}

json_t *rollback_advance(Sim *sim, int64_t *cell_allowance) {
    Rollback *rollback = rollback_of(sim);
    Reversal *reversal = &rollback->reversal;
    if (rollback->stage == STAGE_SAVING && commit_failure(sim) && !rollback->is_unattended) {
        return end(sim, reply_error("cannot_save", "the history is not up to date: %s",
                                    commit_failure(sim)));
    }
    if (rollback->stage == STAGE_SAVING && commit_is_done(sim, rollback->ticket)) {
        evidence_gather(sim, &reversal->evidence);
        rollback->stage = STAGE_READING;
    }
    if (rollback->stage == STAGE_READING && reversal->evidence.is_finished) {
        json_t *refusal = rollback->is_cancelled ? NULL : take_evidence(sim, reversal);
        if (refusal && reversal->has_changed) { /* what was done before a crash is still settled */
            json_decref(refusal);
            return end(sim, conclude(sim, rollback));
        }
        if (refusal) {
            return end(sim, refusal);
        }
        rollback->stage = STAGE_LOADING;
    }
    if (rollback->stage == STAGE_LOADING && is_loaded(sim, rollback)) {
        outcome_note_piles(reversal, &rollback->held);
        rollback->stage = STAGE_REVERSING;
    }
    bool is_over = rollback->is_cancelled ? rollback->stage != STAGE_READING
                                          : rollback->stage == STAGE_REVERSING &&
                                                reverse_some(sim, rollback, cell_allowance);
    return is_over ? end(sim, conclude(sim, rollback)) : NULL;
}

static void resume(Sim *sim, Database *database) {
    (void)database;
    Ledger last = ledger_load(sim);
    if (last.state == LEDGER_ROLLING_BACK || last.state == LEDGER_UNDOING) {
        begin(sim, last, false);
        rollback_of(sim)->is_unattended = rollback_of(sim)->reversal.has_changed = true;
    } else {
        ledger_free(&last);
    }
}

static void tick(Sim *sim) {
    int64_t cell_allowance = CELLS_PER_TICK_UNATTENDED;
    json_t *reply = rollback_of(sim)->is_unattended ? rollback_advance(sim, &cell_allowance) : NULL;
    if (reply) {
        char *text = reply_text(reply);
        log_line(LOG_INFO, "finished the rollback or undo that was cut short: %s", text);
        free(text);
    }
}

/* Or they could move the goods on before those are taken back. */
static bool check_change(const Change *change, Verdict *refusal) {
    const Rollback *rollback = rollback_of(change->sim);
    if (rollback->stage == STAGE_NONE || rollback->reversal.scene.is_preview ||
        !cause_is_handiwork(change->cause) ||
        change->cause.player != rollback->reversal.ledger.scope.player) {
        return true;
    }
    return REFUSE(refusal, "busy", "your changes are being rolled back; try again in a moment");
}

static void stop(Sim *sim) {
    rollback_of(sim)->reversal.evidence.is_cancelled = true;
    release_chunks(sim);
}

const Feature rollback_feature = {sizeof(Rollback),  resume,
                                  .real_tick = tick, .check_change = check_change,
                                  .stop = stop,      .free = free_rollback};
