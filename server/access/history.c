#include "server/access/history.h"

#include "server/sim/commits.h"

void history_note(Sim *sim, Cause cause, HistoryEntry entry) {
    entry.time = sim->now;
    entry.author = cause_is_handiwork(cause)                          ? cause.player
                   : cause.origin == BY_ROLLBACK && !cause.is_delayed ? -cause.rollback
                                                                      : 0;
    if (entry.author && sim->settings->history_days) {
        history_row_add(commit_rows(sim), &entry);
    }
}

static int count_like(const Stack *slots, int slot_count, Stack like) {
    int count = 0;
    for (const Stack *stack = slots; stack < slots + slot_count; stack++) {
        count += stack->item == like.item && stack->wear == like.wear ? stack->count : 0;
    }
    return count;
}

/* What was taken from a station, and then what was put in. */
static void note_slots(const Change *change, const SlotsEdit *edit) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        const Stack *more = sign > 0 ? edit->before : edit->after;
        const Stack *less = sign > 0 ? edit->after : edit->before;
        for (int slot = 0; slot < edit->count; slot++) {
            Stack stack = more[slot];
            int surplus =
                count_like(more, edit->count, stack) - count_like(less, edit->count, stack);
            if (stack.count && surplus > 0 && count_like(more, slot, stack) == 0) {
                history_note(change->sim, change->cause,
                             (HistoryEntry){.block = edit->owner.station,
                                            .kind = HISTORY_ITEMS,
                                            .item = stack.item,
                                            .wear = stack.wear,
                                            .count = sign * surplus});
            }
        }
    }
}

static void note_change(const Change *change) {
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (edit->before != edit->after) {
            history_note(change->sim, change->cause,
                         (HistoryEntry){.block = edit->cell,
                                        .before = edit->before,
                                        .after = edit->after,
                                        .item = edit->item,
                                        .count = edit->count});
        }
    }
    ARRAY_EACH (i, &change->slots) {
        if (!change->slots.items[i].owner.player) {
            note_slots(change, &change->slots.items[i]);
        }
    }
}

const Feature history_feature = {.change_applied = note_change};
