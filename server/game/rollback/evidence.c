#include "server/game/rollback/evidence.h"

enum { PAGE_ROWS = 4096, TAKINGS_MAX = 256 };

static bool is_selected(const Evidence *evidence, int64_t author) {
    bool is_spared = false;
    ARRAY_EACH (i, &evidence->spared) {
        is_spared |= evidence->spared.items[i] == author;
    }
    return evidence->filter.author ? author == evidence->filter.author : author > 0 && !is_spared;
}

typedef bool (*EntryTest)(const Evidence *evidence, const Content *content,
                          const HistoryEntry *entry);

typedef struct {
    Evidence *evidence;
    const Content *content;
    Database *reader;
    const Map *columns; /* if it is set, only rows in these are found */
} Search;

/* False if there are over ROLLBACK_ENTRIES_MAX. */
static bool find(Search search, HistoryFilter filter, EntryTest is_wanted, HistoryEntries *found) {
    HistoryEntries page = {0};
    filter.most = PAGE_ROWS;
    for (bool has_more = true;
         has_more && found->count <= ROLLBACK_ENTRIES_MAX && !search.evidence->is_cancelled;) {
        page.count = 0;
        has_more = history_rows_find(search.reader, &filter, &page);
        ARRAY_EACH (i, &page) {
            if (is_wanted(search.evidence, search.content, &page.items[i]) &&
                (!search.columns || map_get(search.columns, column_key(page.items[i].block)))) {
                ARRAY_PUSH(found, page.items[i]);
            }
        }
    }
    ARRAY_FREE(&page);
    return found->count <= ROLLBACK_ENTRIES_MAX;
}

static bool is_own(const Evidence *evidence, const Content *content, const HistoryEntry *entry) {
    (void)content;
    return is_selected(evidence, entry->author);
}

static bool is_taking_by_another(const Evidence *evidence, const Content *content,
                                 const HistoryEntry *entry) {
    return history_entry_is_known(content, entry) && entry->count > 0 &&
           !is_selected(evidence, entry->author);
}

static bool is_stash(const Evidence *evidence, const Content *content, const HistoryEntry *entry) {
    return history_entry_is_known(content, entry) && is_selected(evidence, entry->author) &&
           (entry->kind == HISTORY_BLOCK ? content->stations.of_block[entry->after] != NULL
                                         : entry->count < 0 || entry->through[0]);
}

/* Using a chest or a door is not work, and neither is water that has run there. */
static bool is_others_work(Search search, const HistoryEntry *entry) {
    if (entry->author <= 0 || is_selected(search.evidence, entry->author)) {
        return false;
    }
    return !history_entry_is_known(search.content, entry) || entry->kind == HISTORY_FORMING ||
           entry->kind == HISTORY_TEXT ||
           (entry->kind == HISTORY_BLOCK && !history_entry_is_restating(search.content, entry) &&
            !(entry->through[0] &&
              search.content->blocks.items[entry->after].shape == SHAPE_LIQUID));
}

static int by_cell_then_id(const void *first, const void *second) {
    const HistoryEntry *a = *(HistoryEntry *const *)first, *b = *(HistoryEntry *const *)second;
    int order = COMPARE(block_key(a->block), block_key(b->block));
    return order ? order : COMPARE(a->id, b->id);
}

/* Reads each cell once. A damaged row of the players' own hides what came before it, too. */
static void mark_overtaken(Search search) {
    ARRAY(HistoryEntry *) sorted = {0};
    ARRAY_EACH (i, &search.evidence->entries) {
        ARRAY_PUSH(&sorted, &search.evidence->entries.items[i]);
    }
    ARRAY_SORT(&sorted, by_cell_then_id);
    HistoryEntries later = {0};
    int64_t last_work = 0;
    for (size_t i = 0; i < sorted.count && !search.evidence->is_cancelled; i++) {
        HistoryEntry *entry = sorted.items[i];
        if (i == 0 || !block_same(entry->block, sorted.items[i - 1]->block)) {
            later.count = 0;
            last_work = 0;
            history_rows_after(search.reader, entry->block, entry->id, &later);
            for (size_t at = 0; at < later.count && !last_work; at++) {
                bool blocks =
                    later.items[at].is_damaged || is_others_work(search, &later.items[at]);
                last_work = blocks ? later.items[at].id : 0;
            }
        }
        entry->overtaken = entry->id < last_work;
    }
    ARRAY_FREE(&later);
    ARRAY_FREE(&sorted);
}

static int by_column_and_item(const HistoryEntry *a, const HistoryEntry *b) {
    int order = COMPARE(column_key(a->block), column_key(b->block));
    return order ? order : COMPARE(a->item, b->item);
}

static int by_column_item_and_id(const void *first, const void *second) {
    const HistoryEntry *a = first, *b = second;
    int order = by_column_and_item(a, b);
    return order ? order : COMPARE(a->id, b->id);
}

static bool leaves_items(const HistoryEntry *entry) {
    return !entry->is_damaged &&
           (entry->kind == HISTORY_SPILL ||
            ((entry->kind == HISTORY_ITEMS || entry->kind == HISTORY_GROUND) && entry->count < 0));
}

/* Of those places where the entries or the stashes left items. */
static void find_takings(Search search) {
    Evidence *evidence = search.evidence;
    const HistoryEntries *lists[] = {&evidence->entries, &evidence->stashes};
    Map columns = {0}, earliest = {0}; /* the second has an entry for each chunk */
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        ARRAY_EACH (i, lists[list]) {
            HistoryEntry *entry = &lists[list]->items[i];
            uint64_t chunk = chunk_key(chunk_containing(entry->block));
            const HistoryEntry *known = map_get(&earliest, chunk);
            if (leaves_items(entry)) {
                map_put(&columns, column_key(entry->block), evidence);
                map_put(&earliest, chunk,
                        known && known->time < entry->time ? (void *)known : entry);
            }
        }
    }
    search.columns = &columns;
    size_t cursor = 0;
    for (const HistoryEntry *entry; (entry = map_next(&earliest, &cursor));) {
        ChunkPos chunk = chunk_containing(entry->block);
        HistoryFilter filter = {.since = entry->time,
                                .low = block_of_cell(chunk, 0),
                                .high = block_of_cell(chunk, CHUNK_COLUMNS - 1),
                                .has_area = true,
                                .skips_undone = true,
                                .kinds = 1U << HISTORY_GROUND | 1U << HISTORY_ITEMS};
        find(search, filter, is_taking_by_another, &evidence->takings);
    }
    ARRAY_SORT(&evidence->takings, by_column_item_and_id);
    map_free(&columns);
    map_free(&earliest);
}

HistoryEntry *evidence_takings(Evidence *evidence, const HistoryEntry *entry, size_t *count) {
    HistoryEntry *all = evidence->takings.items;
    size_t first = 0, total = evidence->takings.count;
    for (size_t end = total; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (by_column_item_and_id(&all[middle], entry) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    *count = 0;
    while (*count < MIN_OF(total - first, TAKINGS_MAX) &&
           by_column_and_item(&all[first + *count], entry) == 0) {
        ++*count;
    }
    return *count ? all + first : NULL;
}

static int newest_first(const void *a, const void *b) {
    return COMPARE(((const HistoryEntry *)b)->id, ((const HistoryEntry *)a)->id);
}

static void gather(Search search) {
    Evidence *evidence = search.evidence;
    /* An undo takes all that its rollback did, however much that came to. */
    HistoryFilter filter = evidence->filter;
    if (filter.author < 0) {
        for (filter.most = PAGE_ROWS;
             history_rows_find(search.reader, &filter, &evidence->entries) &&
             !evidence->is_cancelled;) {
        }
    } else if (!find(search, filter, is_own, &evidence->entries)) {
        evidence->is_too_large = true;
        return;
    }
    ARRAY_SORT(&evidence->entries, newest_first); /* whatever the clock did */
    mark_overtaken(search);
    if (filter.author >= 0) {
        /* Of everyone, only those at the place itself. */
        filter.has_area &= filter.author == 0;
        filter.skips_undone = false;
        filter.kinds = 1U << HISTORY_BLOCK | 1U << HISTORY_ITEMS | 1U << HISTORY_GROUND;
        find(search, filter, is_stash, &evidence->stashes);
        find_takings(search);
    }
}

static void run(Job *job, Worker *worker) {
    Evidence *evidence = (Evidence *)job;
    Database *reader = worker_reader(worker, &evidence->error);
    if (reader) {
        database_begin(reader);
        gather((Search){evidence, &worker->setup->content, reader});
    }
    evidence->has_failed = !reader || !database_end(reader, &evidence->error);
    evidence->found_damage = evidence->has_failed && reader && database_found_damage(reader);
}

static void finish(Job *job) {
    ((Evidence *)job)->is_finished = true;
}

void evidence_gather(Sim *sim, Evidence *evidence) {
    evidence->job = (Job){run, finish};
    world_submit(sim->world, &evidence->job);
}

void evidence_free(Evidence *evidence) {
    ARRAY_FREE(&evidence->spared);
    ARRAY_FREE(&evidence->entries);
    ARRAY_FREE(&evidence->takings);
    ARRAY_FREE(&evidence->stashes);
}
