#include "server/game/history.h"

#include "server/game/rules.h"

enum {
    EXPIRY_TICKS = 10 * TICKS_PER_SECOND,
    IDLE_EXPIRY_TICKS = 60 * TICKS_PER_SECOND,
};

void history_begin(Game *game, int64_t author) {
    game->author = author;
}

void history_end(Game *game) {
    ARRAY_EACH (i, &game->deeds) {
        history_row_add(&game->saving.changes, &game->deeds.items[i]);
    }
    game->deeds.count = 0;
    game->author = 0;
}

void history_note(Game *game, HistoryEntry deed) {
    if (game->author && game->settings->history_days) {
        deed.time = game->now;
        deed.author = game->author;
        ARRAY_PUSH(&game->deeds, deed);
    }
}

void history_note_item(Game *game, ItemId item, int count) {
    for (size_t i = game->deeds.count; i-- > 0;) {
        if (game->deeds.items[i].kind == HISTORY_BLOCK) {
            game->deeds.items[i].item = item;
            game->deeds.items[i].count = count;
            return;
        }
    }
}

static int count_like(const StationRow *row, Stack like, int slot_count) {
    int count = 0;
    for (const Stack *stack = row->slots; stack < row->slots + slot_count; stack++) {
        count += stack->item == like.item && stack->wear == like.wear ? stack->count : 0;
    }
    return count;
}

void history_note_slots(Game *game, const StationRow *before, const StationRow *after) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        const StationRow *more = sign > 0 ? before : after, *less = sign > 0 ? after : before;
        for (int slot = 0; slot < more->slot_count; slot++) {
            Stack stack = more->slots[slot];
            int surplus = count_like(more, stack, more->slot_count) -
                          count_like(less, stack, less->slot_count);
            if (surplus > 0 && count_like(more, stack, slot) == 0) {
                history_note(game, (HistoryEntry){.block = before->position,
                                                  .kind = HISTORY_ITEMS,
                                                  .item = stack.item,
                                                  .wear = stack.wear,
                                                  .count = sign * surplus});
            }
        }
    }
}

/* The last `history_days` days on which the server ran, and today. */
static json_t *days_served(Game *game) {
    json_t *days = json_object_get(rules_option(game, "history"), "days"), *day;
    int64_t today = floor_divide(game->now, DAY_SECONDS);
    size_t index, most = (size_t)game->settings->history_days + 1;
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
        rules_set_option(game, "history", json_pack("{s:o}", "days", days));
    }
    return days;
}

/* A row must be old both by the clock and in days on which the server ran, so that a clock which
 * jumps ahead costs the history one day, and not all of them. */
static int64_t expiry_time(Game *game) {
    const json_t *days = days_served(game), *day;
    if (json_array_size(days) <= (size_t)game->settings->history_days) {
        return INT64_MIN;
    }
    int64_t before = game->now - (int64_t)game->settings->history_days * DAY_SECONDS;
    size_t index;
    json_array_foreach(days, index, day) {
        before = MIN_OF(before, (json_integer_value(day) + 1) * DAY_SECONDS);
    }
    return before;
}

/* The change rides along with the next commit. */
void history_tick(Game *game) {
    if (game->tick % (game->players.count ? EXPIRY_TICKS : IDLE_EXPIRY_TICKS) == 0 &&
        !game->saving.failing) {
        history_rows_expire(&game->saving.changes, expiry_time(game), game->now, HISTORY_ROWS_MAX);
    }
}
