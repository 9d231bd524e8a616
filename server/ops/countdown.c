/* The command `stop`, and the warnings before a stop that was put off. */
#include "server/ops/operations.h"
#include "server/stream/chat.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DELAY_MAX = 7 * DAY_SECONDS };

static bool deserves_warning(int64_t seconds) {
    static const int marks[] = {30 * MINUTE, 15 * MINUTE, 10 * MINUTE, 5 * MINUTE,
                                2 * MINUTE,  MINUTE,      30,          10};
    bool is_mark = seconds <= 5 || seconds % HOUR == 0;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        is_mark |= seconds == marks[i];
    }
    return is_mark;
}

static bool *is_warned(Player *player) {
    static const Component component = {sizeof(bool)};
    return entity_component(&player->entity, &component);
}

static void tell(const Shell *shell, const char *left, bool only_newcomers) {
    const char *reason = shell->operations->countdown.reason;
    char *text = text_format("The server stops in %s%s%s", left, *reason ? ": " : ".", reason);
    ARRAY_EACH (i, players_online(shell->sim)) {
        Player *player = players_online(shell->sim)->items[i];
        if (!only_newcomers || !*is_warned(player)) {
            chat_tell(player, text);
        }
        *is_warned(player) = true;
    }
    free(text);
}

/* Returns how long it is, such as "5 minutes". The caller frees that. */
static char *warn(const Shell *shell) {
    const Countdown *countdown = &shell->operations->countdown;
    int seconds = (int)(countdown->ticks_left / TICKS_PER_SECOND);
    int unit = seconds % HOUR == 0 ? HOUR : seconds % MINUTE == 0 ? MINUTE : 1;
    char *left = text_format("%d %s%s", seconds / unit,
                             unit == HOUR     ? "hour"
                             : unit == MINUTE ? "minute"
                                              : "second",
                             seconds == unit ? "" : "s");
    tell(shell, left, false);
    log_line(LOG_INFO, "the server stops in %s", left);
    return left;
}

void countdown_tick(Shell *shell) {
    int64_t *left = &shell->operations->countdown.ticks_left;
    if (*left == 0) {
        return;
    }
    if (--*left == 0) {
        shell->is_closing = true;
    } else if (*left % TICKS_PER_SECOND == 0 && deserves_warning(*left / TICKS_PER_SECOND)) {
        free(warn(shell));
    } else if (*left % TICKS_PER_SECOND == 0) {
        tell(shell, time_span_text(*left / TICKS_PER_SECOND).text, true);
    }
}

json_t *run_stop(Call *call) {
    Countdown *countdown = &call->shell->operations->countdown;
    int64_t seconds = call->values[0].number;
    if (seconds > DELAY_MAX) {
        return reply_error("usage", "DELAY: wanted at most 7d");
    }
    *countdown = (Countdown){seconds * TICKS_PER_SECOND};
    text_print(countdown->reason, sizeof countdown->reason, "%s", call->values[1].text);
    if (seconds == 0) {
        call->shell->is_closing = true;
        return reply_ok("{s:b}", "stopping", true);
    }
    char *left = warn(call->shell);
    json_t *reply =
        reply_ok("{s:b,s:I,s:s}", "stopping", false, "seconds", (json_int_t)seconds, "in", left);
    free(left);
    return reply;
}

json_t *run_stop_cancel(Call *call) {
    Countdown *countdown = &call->shell->operations->countdown;
    if (countdown->ticks_left == 0) {
        return reply_error("not_stopping", "no stop is planned");
    }
    *countdown = (Countdown){0};
    chat_announce(call->sim, "The server will not stop after all.");
    return reply_ok("{}");
}
