/* The commands that show what players did. */
#include "server/command/arguments.h"
#include "server/game/reversal.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"

enum { SHOWN_MAX = 30, ROLLBACK_ENTRIES_MAX = 100000, ENTRY_COST_IN_CELLS = 32 };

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

static json_t *entry_json(const Sim *sim, const HistoryEntry *entry) {
    const Content *content = sim->content;
    const Account *author = entry->author > 0 ? account_by_id(sim, (uint32_t)entry->author) : NULL;
    json_t *what = entry->is_damaged             ? json_string("something whose record is damaged")
                   : !entry_is_known(sim, entry) ? json_string("?")
                   : entry->kind == HISTORY_FORMING ? json_string("formed a machine")
                   : entry->kind == HISTORY_BREAKING
                       ? json_sprintf("broke a %s", entry->machine.name)
                   : entry->kind == HISTORY_BLOCK
                       ? json_sprintf("changed %s to %s", content->blocks.items[entry->before].text,
                                      content->blocks.items[entry->after].text)
                       : json_sprintf("%s %d %s",
                                      entry->kind == HISTORY_SPILL ? "spilled"
                                      : entry->count > 0           ? "took"
                                                                   : "put in",
                                      abs(entry->count), content->items.items[entry->item].name);
    return json_pack("{s:s,s:s*,s:o,s:b}", "time", time_text(entry->time).text, "player",
                     author ? author->name : NULL, "did", what, "undone", entry->undone);
}

static json_t *run_history(Call *call) {
    Lookup *it = (Lookup *)call->job;
    if (!it) {
        return start_lookup(call,
                            (Lookup){.filter = {.low = call->values[0].cell, .most = SHOWN_MAX}});
    }
    json_t *refusal = check_lookup(call->sim, it), *list = refusal ? NULL : json_array();
    for (size_t i = 0; i < it->entries.count && !refusal; i++) {
        reply_append(list, entry_json(call->sim, &it->entries.items[i]));
    }
    ARRAY_FREE(&it->entries);
    return refusal ? refusal : reply_ok("{s:o}", "changes", list);
}

/* clang-format off */
const Command history_commands[] = {
    {"history", ROLE_MODERATOR, COMMAND_LOOKS, run_history,
     "Show who last changed a block, or its contents", "history 8 5 7",
     {{"X Y Z", &place_argument}},
     .says = "[{each changes}{time}: [{player}|a rollback] {did}[{?undone} (rolled "
             "back)].|Nobody has changed that block.]"},
    {0},
};
/* clang-format on */
