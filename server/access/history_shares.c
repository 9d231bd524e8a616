#include "server/access/history_shares.h"

#include "server/access/visits.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/events.h"
#include "storage/tables/history_rows.h"

enum {
    CENSUS_PAUSE_TICKS = 60 * TICKS_PER_SECOND,
    KEPT_PERCENT = 95,    /* of the limit, so that a census is seldom needed */
    FLOOD_PERCENT = 2,    /* of the limit: a household with less never has to wait */
    HARD_LIMIT_TIMES = 2, /* past it, recent rows go too */
};

typedef struct {
    uint64_t household;
    AuthorCount count;
} Share;

typedef struct {
    int64_t author, rows;
} Trim;

typedef struct {
    Job job;
    HistoryCensus census;
    bool is_counting, is_on_worker, has_more, failed;
    Error error;
    uint64_t next_census_tick;

    int64_t rows_at_most;
    int64_t added_in_census;
    ARRAY(Trim) trims; /* yet to be made */
    int64_t trim_before;
    Map waiting; /* the households that must, as keys */
} Shares;

extern const Feature history_shares_feature;

static Shares *shares_of(const Sim *sim) {
    return sim_state(sim, &history_shares_feature);
}

/* All rollbacks are one, and a name whose address is not known is its own. */
static uint64_t household_of(const Sim *sim, int64_t author) {
    const Account *account = author > 0 ? account_by_id(sim, (uint32_t)author) : NULL;
    uint64_t address;
    return account && visits_last_address(sim, account, &address) ? address
                                                                  : ~(uint64_t)MAX_OF(author, 0);
}

bool history_shares_check(const Sim *sim, const Account *account, Verdict *refusal) {
    const Map *waiting = &shares_of(sim)->waiting;
    return !waiting->count || account_is_staff(account) ||
           !map_get(waiting, household_of(sim, account->id)) ||
           REFUSE(refusal, "history_full",
                  "so much was changed from your address that the history is full; tell the host");
}

/* The highest that, if none kept more, would leave no more than `room` in all. */
static int64_t level_for(const Share *shares, size_t count, int64_t room) {
    int64_t low = 0, high = room;
    while (low < high) {
        int64_t level = (low + high + 1) / 2, kept = 0;
        for (size_t i = 0; i < count; i++) {
            kept += MIN_OF(shares[i].count.rows, level);
        }
        if (kept <= room) {
            low = level;
        } else {
            high = level - 1;
        }
    }
    return low;
}

/* Among a household's names, too, the heaviest lose first. Returns how many rows go. */
static int64_t plan_trims(Shares *shares, const Share *names, size_t count, int64_t room) {
    int64_t level = level_for(names, count, room), trimmed = 0;
    for (const Share *name = names; name < names + count; name++) {
        int64_t surplus = name->count.rows - level;
        Trim trim = {name->count.author, shares->trim_before == INT64_MAX
                                             ? surplus
                                             : MIN_OF(surplus, name->count.old_rows)};
        if (trim.rows > 0) {
            ARRAY_PUSH(&shares->trims, trim);
            trimmed += trim.rows;
        }
    }
    return trimmed;
}

static void report_flood(const Sim *sim, AuthorCount count) {
    const Account *account = account_by_id(sim, (uint32_t)count.author);
    char *text = text_format("The history is full, and %lld recent changes are from the address of "
                             "%s. Its players cannot build until there is room: see history_rows.",
                             (long long)count.rows, account ? account->name : "a player");
    log_line(LOG_WARNING, "%s", text);
    events_report(sim, (Event){EVENT_ALERT, .text = text}, NULL);
    free(text);
}

/* And then the heaviest first. */
static int by_household(const void *a, const void *b) {
    const Share *first = a, *second = b;
    return first->household != second->household ? COMPARE(first->household, second->household)
                                                 : COMPARE(second->count.rows, first->count.rows);
}

static void judge_census(Sim *sim, Shares *shares) {
    ARRAY(Share) names = {0}, households = {0};
    int64_t total = 0, limit = sim->settings->history_rows;
    ARRAY_EACH (i, &shares->census.authors) {
        AuthorCount count = shares->census.authors.items[i];
        ARRAY_PUSH(&names, ((Share){household_of(sim, count.author), count}));
        total += count.rows;
    }
    ARRAY_SORT(&names, by_household);
    ARRAY_EACH (i, &names) {
        if (i && names.items[i].household == names.items[i - 1].household) {
            households.items[households.count - 1].count.rows += names.items[i].count.rows;
        } else {
            ARRAY_PUSH(&households, names.items[i]);
        }
    }
    shares->rows_at_most = total + shares->added_in_census;
    shares->trim_before = total > HARD_LIMIT_TIMES * limit ? INT64_MAX : shares->census.old_before;
    int64_t level = level_for(households.items, households.count, limit * KEPT_PERCENT / 100);
    for (size_t i = 0, first = 0, end = 0; i < households.count && total > limit;
         i++, first = end) {
        while (end < names.count && names.items[end].household == households.items[i].household) {
            end++;
        }
        households.items[i].count.rows -=
            plan_trims(shares, names.items + first, end - first, level);
    }
    ARRAY_EACH (i, &shares->trims) {
        total -= shares->trims.items[i].rows;
    }
    Map waited = shares->waiting;
    shares->waiting = (Map){0};
    for (size_t i = 0; i < households.count && total > limit; i++) {
        const Share *it = &households.items[i];
        if (it->count.author > 0 && it->count.rows > MAX_OF(level, limit * FLOOD_PERCENT / 100)) {
            map_put(&shares->waiting, it->household, shares);
            if (!map_get(&waited, it->household)) {
                report_flood(sim, it->count);
            }
        }
    }
    map_free(&waited);
    ARRAY_FREE(&names);
    ARRAY_FREE(&households);
}

static void count_some(Job *job, Worker *worker) {
    Shares *shares = (Shares *)job;
    Database *reader = worker_reader(worker, &shares->error);
    if (reader) {
        database_begin(reader);
        shares->has_more = history_rows_count(reader, &shares->census);
    }
    shares->failed = !reader || !database_end(reader, &shares->error);
}

static void counted_some(Job *job) {
    ((Shares *)job)->is_on_worker = false;
}

bool history_shares_want_census(const Sim *sim) {
    const Shares *shares = shares_of(sim);
    return (shares->rows_at_most > sim->settings->history_rows || shares->waiting.count) &&
           !shares->is_counting && !shares->trims.count &&
           sim->real_tick >= shares->next_census_tick && !commit_failure(sim);
}

void history_shares_start_census(Sim *sim, int64_t recent_from) {
    Shares *shares = shares_of(sim);
    shares->census = (HistoryCensus){recent_from};
    shares->is_counting = shares->has_more = true;
    shares->failed = false;
    shares->added_in_census = 0;
}

void history_shares_trim(Sim *sim, RowChanges *changes, int64_t added, int64_t most) {
    Shares *shares = shares_of(sim);
    shares->rows_at_most += added;
    shares->added_in_census += added;
    while (most > 0 && shares->trims.count) {
        Trim *trim = &shares->trims.items[shares->trims.count - 1];
        int64_t rows = MIN_OF(trim->rows, most);
        history_rows_trim(changes, trim->author, shares->trim_before, rows);
        most -= rows;
        trim->rows -= rows;
        shares->rows_at_most -= rows;
        shares->trims.count -= !trim->rows;
        /* A census before this is on disk would have the same rows taken twice. */
        shares->next_census_tick = sim->real_tick + CENSUS_PAUSE_TICKS;
    }
}

static void start(Sim *sim, Database *database) {
    int64_t rows = history_rows_at_most(database);
    /* A damaged history does not keep a server down. */
    shares_of(sim)->rows_at_most =
        database_take_failure(database) ? INT32_MAX : MIN_OF(rows, INT32_MAX);
}

static void tick(Sim *sim) {
    Shares *shares = shares_of(sim);
    if (!shares->is_counting || shares->is_on_worker) {
        return;
    }
    if (shares->has_more && !shares->failed) {
        shares->job = (Job){count_some, counted_some};
        shares->is_on_worker = true;
        world_submit(sim->world, &shares->job);
        return;
    }
    if (shares->failed) {
        log_line(LOG_ERROR, "cannot count the history, so it may outgrow history_rows: %s",
                 shares->error.message);
    } else {
        judge_census(sim, shares);
    }
    ARRAY_FREE(&shares->census.authors);
    shares->is_counting = false;
    shares->next_census_tick = sim->real_tick + CENSUS_PAUSE_TICKS;
}

static void free_state(void *state) {
    Shares *shares = state;
    ARRAY_FREE(&shares->census.authors);
    ARRAY_FREE(&shares->trims);
    map_free(&shares->waiting);
}

const Feature history_shares_feature = {sizeof(Shares), start, .real_tick = tick,
                                        .free = free_state};
