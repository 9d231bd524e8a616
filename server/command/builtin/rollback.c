/* The commands that take back what players did. */
#include "server/command/arguments.h"
#include "server/game/reversal.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"

enum { ROLLBACK_ENTRIES_MAX = 100000, ENTRY_COST_IN_CELLS = 32 };

typedef struct {
    CommandJob job;
    HistoryFilter filter; /* with author 0, all entries at `low` */
    HistoryEntries entries;
    bool failed, found_damage;
    Error error;

    /* Of a rollback. */
    Reversal reversal;
    ChunkList held;
    size_t done;
} Lookup;

static void look_up(Job *job, Worker *worker) {
    Lookup *it = (Lookup *)job;
    Database *reader = worker_reader(worker, &it->error);
    if (reader) {
        database_begin(reader);
        if (it->filter.author) {
            history_rows_by(reader, &it->filter, &it->entries);
        } else {
            history_rows_at(reader, it->filter.low, it->filter.most, &it->entries);
        }
    }
    it->failed = !reader || !database_end(reader, &it->error);
    it->found_damage = it->failed && reader && database_found_damage(reader);
    if (it->filter.author) {
        ARRAY_SORT(&it->entries, entry_order);
    }
}

/* Reports the damage that it met. Returns the refusal if it failed, or NULL. */
static json_t *check_lookup(const Sim *sim, const Lookup *it) {
    Damage *damage = world_damage(sim->world);
    if (it->found_damage) {
        damage_report(damage, "the history cannot be read: %s", it->error.message);
    }
    for (size_t i = 0; i < it->entries.count && !it->failed; i++) {
        const HistoryEntry *entry = &it->entries.items[i];
        if (entry->is_damaged) {
            damage_report(damage,
                          "row %lld of the history is damaged, so a rollback leaves %d %d %d alone",
                          (long long)entry->id, entry->block.x, entry->block.y, entry->block.z);
        }
    }
    return it->failed ? reply_error("unreadable", "%s", it->error.message) : NULL;
}

/* Starts once all that was done before the command is on disk, where the worker reads it. */
static json_t *start_lookup(Call *call, Lookup lookup) {
    const Sim *sim = call->sim;
    call->progress = call->progress ? call->progress : 1 + (int64_t)commit_ticket(sim);
    if (commit_failure(sim)) {
        return reply_error("cannot_save", "the history is not up to date: %s", commit_failure(sim));
    }
    if (commit_is_done(sim, (uint64_t)call->progress - 1)) {
        call_start_job(call, memory_copy(&lookup, sizeof lookup), look_up);
    }
    return NULL;
}

static json_t *hold_chunks(Sim *sim, Lookup *it) {
    json_t *refusal = check_lookup(sim, it);
    if (refusal) {
        return refusal;
    }
    ChunkList chunks = {0};
    ARRAY_EACH (i, &it->entries) {
        ChunkPos position = chunk_containing(it->entries.items[i].block);
        if (chunks.count == 0 || !chunk_same(position, chunks.items[chunks.count - 1])) {
            ARRAY_PUSH(&chunks, position);
        }
    }
    if (!it->reversal.is_undo &&
        (it->entries.count > ROLLBACK_ENTRIES_MAX || chunks.count > COMMAND_CHUNKS_MAX)) {
        ARRAY_FREE(&chunks);
        return reply_error(
            "too_large",
            "a rollback takes at most %d changes in %d chunks; name a shorter time, or a place",
            ROLLBACK_ENTRIES_MAX, COMMAND_CHUNKS_MAX);
    }
    ARRAY_EACH (i, &chunks) {
        world_hold(sim->world, chunks.items[i], NEED_AREA, PRIORITY_FIRST);
    }
    it->held = chunks;
    it->reversal.owed = memory_zeroed(sim->content->items.count, sizeof(Debt));
    return NULL;
}

/* Returns whether all is done. A cell that cannot be loaded is left alone. */
static bool reverse_some(Shell *shell, Lookup *it) {
    const World *world = shell->sim->world;
    while (it->done < it->entries.count && shell->cell_allowance > 0) {
        const HistoryEntry *first = &it->entries.items[it->done];
        size_t count = 1;
        while (it->done + count < it->entries.count &&
               block_same(first[count].block, first->block)) {
            count++;
        }
        if (world_area_ready(world, chunk_containing(first->block))) {
            reverse_cell(&it->reversal, first, count);
        } else if (world_area_failure(world, chunk_containing(first->block))) {
            it->reversal.left_alone++;
        } else {
            return false;
        }
        it->done += count;
        shell->cell_allowance -= (int64_t)count * ENTRY_COST_IN_CELLS;
    }
    return it->done == it->entries.count;
}

static json_t *conclude(Sim *sim, Reversal *reversal) {
    json_t *last = kv_option(sim, "rollback");
    json_t *reply = reply_ok("{s:I,s:I,s:I,s:b}", "blocks", (json_int_t)reversal->blocks, "items",
                             (json_int_t)reversal->items, "left_alone",
                             (json_int_t)reversal->left_alone, "preview", reversal->is_preview);
    reversal_settle(reversal, reversal->is_undo ? json_object_get(last, "taken_back") : NULL,
                    reply);
    if (reversal->is_undo) {
        history_rows_unmark(commit_rows(sim), reversal->account->id, reversal->number);
        kv_set_option(sim, "rollback", json_pack("{s:I}", "number", (json_int_t)reversal->number));
    } else if (!reversal->is_preview && (reversal->blocks || reversal->items)) {
        kv_set_option(sim, "rollback",
                      json_pack("{s:I,s:i,s:O}", "number", (json_int_t)reversal->number, "player",
                                (int)reversal->account->id, "taken_back",
                                json_object_get(reply, "taken_back")));
    }
    return reply;
}

static json_t *continue_reversal(Call *call) {
    Sim *sim = call->sim;
    Lookup *it = (Lookup *)call->job;
    json_t *reply = it->reversal.owed ? NULL : hold_chunks(sim, it);
    if (!reply && !reverse_some(call->shell, it)) {
        return NULL;
    }
    reply = reply ? reply : conclude(sim, &it->reversal);
    ARRAY_EACH (i, &it->held) {
        world_release(sim->world, it->held.items[i], NEED_AREA);
    }
    ARRAY_FREE(&it->held);
    ARRAY_FREE(&it->entries);
    free(it->reversal.owed);
    reversal_set_under_way(sim, false);
    return reply;
}

static json_t *start_reversal(Call *call, Lookup lookup) {
    json_t *refusal = reversal_is_under_way(call->sim)
                          ? reply_error("busy", "another rollback is under way")
                          : call_check_outranks(call, lookup.reversal.account);
    refusal = refusal ? refusal : start_lookup(call, lookup);
    if (call->job) {
        reversal_set_under_way(call->sim, true);
    }
    return refusal;
}

static json_t *run_rollback(Call *call) {
    if (call->job) {
        return continue_reversal(call);
    }
    Sim *sim = call->sim;
    /* Past the last one's, and past that of any that a crash cut short. */
    int64_t number =
        MAX_OF(json_integer_value(json_object_get(kv_option(sim, "rollback"), "number")) + 1,
               (int64_t)sim->tick + 1);
    const Value *values = call->values;
    Area area = values[2].is_given ? values[2].area : area_around((Column){0, 0}, WORLD_EDGE);
    HistoryFilter filter = {values[0].account->id,
                            sim->now - values[1].number,
                            {area.min.x, 0, area.min.z},
                            {area.max.x, 0, area.max.z},
                            ROLLBACK_ENTRIES_MAX + 1};
    return start_reversal(
        call, (Lookup){.filter = filter,
                       .reversal = {sim, values[0].account, number, values[3].is_given}});
}

static json_t *run_undo(Call *call) {
    if (call->job) {
        return continue_reversal(call);
    }
    Sim *sim = call->sim;
    json_t *last = kv_option(sim, "rollback");
    int64_t number = json_integer_value(json_object_get(last, "number"));
    Account *account =
        account_by_id(sim, (uint32_t)json_integer_value(json_object_get(last, "player")));
    if (!account) {
        return reply_error("nothing_to_undo",
                           "there has been no rollback, or the last is undone already");
    }
    return start_reversal(call, (Lookup){.filter = {-number,
                                                    INT64_MIN,
                                                    {-WORLD_EDGE, 0, -WORLD_EDGE},
                                                    {WORLD_EDGE, 0, WORLD_EDGE},
                                                    INT32_MAX},
                                         .reversal = {sim, account, number, .is_undo = true}});
}

/* clang-format off */
const Command rollback_commands[] = {
    {"rollback", ROLE_MODERATOR, COMMAND_SAVES, run_rollback,
     "Take back what a player did", "rollback ada 2h preview",
     {{"NAME", &player_argument}, {"DURATION", &duration_argument},
      {"X Z RADIUS", &square_argument, true}, {"preview", &flag_argument, true}},
     .says = "[{?preview}This would put|Put] back {blocks:block} and {items:item}.[\nLeft "
             "{left_alone:place} alone.][\nTaken back: {taken_back}.][\nNot found, and so made "
             "anew: {created}.][\nReturned: {returned}.][\nNo room for: {no_room_for}.]"},
    {"undo", ROLE_MODERATOR, COMMAND_SAVES, run_undo,
     "Take back the last rollback", "undo",
     .says = "Undid the rollback of {blocks:block} and {items:item}.[\nLeft {left_alone:place} "
             "alone.][\nTaken back: {taken_back}.][\nNot found, and so made anew: {created}.][\n"
             "Returned: {returned}.][\nNo room for: {no_room_for}.]"},
    {0},
};
/* clang-format on */
