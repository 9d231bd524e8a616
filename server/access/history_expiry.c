/* Removes what the history no longer keeps, faster than players can add to it. */
#include "server/access/history_shares.h"
#include "server/sim/commits.h"
#include "server/sim/key_values.h"
#include "storage/tables/history_rows.h"

/* A commit may remove twice what was added since the last removal, and this much besides. */
enum { ROWS_A_TICK = 100, ROWS_AT_ONCE = 20000 };

typedef struct {
    int64_t noted_until; /* the end of the day that was last noted as served */
    uint64_t last_tick;  /* of a removal */
    int64_t added;       /* since then, at most */
} Expiry;

extern const Feature history_expiry_feature;

/* The last `history_days` days on which the server ran, and today. NULL at first. */
static json_t *days_served(const Sim *sim) {
    return json_object_get(kv_option(sim, "history"), "days");
}

static void note_today(Sim *sim) {
    json_t *days = days_served(sim), *day;
    int64_t today = floor_divide(sim->now, DAY_SECONDS);
    size_t index, most = (size_t)sim->settings->history_days + 1;
    bool has_today = false;
    json_array_foreach(days, index, day) {
        has_today |= json_integer_value(day) == today;
    }
    if (!has_today || json_array_size(days) > most) {
        days = memory_checked(json_is_array(days) ? json_copy(days) : json_array());
        if (!has_today) {
            reply_append(days, json_integer(today));
        }
        while (json_array_size(days) > most) {
            (void)json_array_remove(days, 0); /* which is there */
        }
        kv_set_option(sim, "history", json_pack("{s:o}", "days", days));
    }
}

/* A row must be old both by the clock and in days on which the server ran, so that a clock which
 * jumps ahead costs the history one day, and not all of them. Every day before the first that is
 * known counts as served. */
static int64_t time_days_ago(const Sim *sim, int64_t count) {
    const json_t *days = days_served(sim);
    int64_t known = (int64_t)json_array_size(days), unknown = MAX_OF(count + 1 - known, 0);
    int64_t today = floor_divide(sim->now, DAY_SECONDS), first = today;
    for (int64_t i = MAX_OF(known - count - 1, 0); i < known; i++) {
        first = MIN_OF(first, MAX_OF(json_integer_value(json_array_get(days, (size_t)i)), 0));
    }
    return MIN_OF(sim->now - count * DAY_SECONDS, (first + 1 - unknown) * DAY_SECONDS);
}

/* A world with rows but no days was last served on the day of its newest row. */
static void start(Sim *sim, Database *database) {
    int64_t newest = 0;
    if (!json_is_array(days_served(sim)) && history_rows_newest_time(database, &newest)) {
        kv_set_option(sim, "history",
                      json_pack("{s:[I]}", "days", (json_int_t)floor_divide(newest, DAY_SECONDS)));
    }
    (void)database_take_failure(database); /* a damaged history does not keep a server down */
    ((Expiry *)sim_state(sim, &history_expiry_feature))->last_tick = sim->real_tick;
}

static void tick(Sim *sim) {
    Expiry *expiry = sim_state(sim, &history_expiry_feature);
    int64_t day_end = (floor_divide(sim->now, DAY_SECONDS) + 1) * DAY_SECONDS;
    if (day_end != expiry->noted_until || !json_is_array(days_served(sim))) {
        expiry->noted_until = day_end;
        note_today(sim);
    }
    if (history_shares_want_census(sim)) {
        int days = MIN_OF(HISTORY_SAFE_DAYS, sim->settings->history_days);
        history_shares_start_census(sim, time_days_ago(sim, days));
    }
}

static void fill_batch(Sim *sim, SaveBatch *batch) {
    Expiry *expiry = sim_state(sim, &history_expiry_feature);
    if (commit_failure(sim)) {
        return;
    }
    expiry->added += (int64_t)batch->changes.count;
    int64_t ticks = (int64_t)(sim->real_tick - expiry->last_tick);
    if (ticks >= TICKS_PER_SECOND && json_array_size(days_served(sim))) {
        int64_t most = MIN_OF(ticks * ROWS_A_TICK, ROWS_AT_ONCE) + 2 * expiry->added;
        history_rows_expire(&batch->changes, time_days_ago(sim, sim->settings->history_days),
                            sim->now, most);
        history_shares_trim(sim, &batch->changes, expiry->added, most);
        *expiry = (Expiry){expiry->noted_until, sim->real_tick};
    }
}

const Feature history_expiry_feature = {sizeof(Expiry), start, .real_tick = tick,
                                        .fill_batch = fill_batch};
