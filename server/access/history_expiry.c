/* Removes what the history no longer keeps. */
#include "server/access/history.h"
#include "server/sim/commits.h"
#include "server/sim/entities.h"
#include "server/sim/key_values.h"

enum {
    EXPIRY_TICKS = 10 * TICKS_PER_SECOND,
    IDLE_EXPIRY_TICKS = 60 * TICKS_PER_SECOND,
};

/* The last `history_days` days on which the server ran, and today. */
static json_t *days_served(Sim *sim) {
    json_t *days = json_object_get(kv_option(sim, "history"), "days"), *day;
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
    return days;
}

/* A row must be old both by the clock and in days on which the server ran, so that a clock which
 * jumps ahead costs the history one day, and not all of them. */
static int64_t expiry_time(Sim *sim) {
    const json_t *days = days_served(sim), *day;
    if (json_array_size(days) <= (size_t)sim->settings->history_days) {
        return INT64_MIN;
    }
    int64_t before = sim->now - (int64_t)sim->settings->history_days * DAY_SECONDS;
    size_t index;
    json_array_foreach(days, index, day) {
        before = MIN_OF(before, (json_integer_value(day) + 1) * DAY_SECONDS);
    }
    return before;
}

/* The change rides along with the next commit. */
static void expire(Sim *sim) {
    if (sim->tick % (entities_all(sim)->count ? EXPIRY_TICKS : IDLE_EXPIRY_TICKS) == 0 &&
        !commit_failure(sim)) {
        history_rows_expire(commit_rows(sim), expiry_time(sim), sim->now, HISTORY_ROWS_MAX);
    }
}

const Feature history_expiry_feature = {.tick = expire};
