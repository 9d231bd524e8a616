/* What the history says for one rollback. It is gathered on a worker, from one moment. */
#pragma once

#include <stdatomic.h>

#include "server/game/rollback/ledger.h"

enum { ROLLBACK_ENTRIES_MAX = 100000 };

typedef ARRAY(uint32_t) PlayerIds;

typedef struct {
    Job job;
    HistoryFilter filter;
    PlayerIds spared; /* whose changes count as others', where the filter is for everyone */
    atomic_bool is_cancelled;

    /* The rest is the worker's until this is set. */
    bool is_finished;
    /* Newest first. One is `overtaken` if another has since built, dug or formed there. */
    HistoryEntries entries;
    /* What others took from the columns where the entries or stashes left items; see
     * evidence_takings. */
    HistoryEntries takings;
    HistoryEntries stashes; /* anywhere: where the same players put items, or placed containers */
    bool is_too_large, has_failed, found_damage;
    Error error;
} Evidence;

/* With the filter and `spared` set in a zeroed one. It must stay until it is finished. */
void evidence_gather(Sim *sim, Evidence *evidence);
/* The first of the takings that came after the entry, of its item and in its column, and how many
 * there are; only the earliest few. */
HistoryEntry *evidence_takings(Evidence *evidence, const HistoryEntry *entry, size_t *count);
void evidence_free(Evidence *evidence);
