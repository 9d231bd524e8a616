/* The end of a rollback: what the players have gained by it all is taken from them. */
#include "server/game/items/inventory.h"
#include "server/game/rollback/reversal.h"

enum { CHAIN_LENGTH_MAX = 256 };

static int by_cell_and_item(const void *first, const void *second) {
    const HistoryEntry *a = first, *b = second;
    return !block_same(a->block, b->block) ? COMPARE(block_key(a->block), block_key(b->block))
           : a->author != b->author        ? COMPARE(a->author, b->author)
           : a->item != b->item            ? COMPARE(a->item, b->item)
                                           : COMPARE(a->id, b->id);
}

void settle_left_alone(Reversal *reversal) {
    ARRAY_EACH (i, &reversal->carried_off) {
        const HistoryEntry *entry = &reversal->carried_off.items[i];
        reversal_tallies(reversal, entry)[PICKED_UP_BY_OTHERS] += entry->count;
    }
    HistoryEntries *stuck = &reversal->stuck;
    ARRAY_SORT(stuck, by_cell_and_item);
    for (size_t first = 0, end = 0; first < stuck->count; first = end) {
        const HistoryEntry *entry = &stuck->items[first];
        Goods gained = {entry->item};
        for (; end < stuck->count && block_same(stuck->items[end].block, entry->block) &&
               stuck->items[end].author == entry->author && stuck->items[end].item == entry->item;
             end++) {
            gained.count += stuck->items[end].count;
        }
        /* A bucket was only filled or emptied, and that is taken back whatever became of the water.
         */
        if (reversal->scene.sim->content->items.items[entry->item].tool == TOOL_BUCKET) {
            scene_note_gain(&reversal->scene, entry->block, (Goods){entry->item, 0, -gained.count});
        } else if (reversal_is_undo(reversal)) {
            ledger_add_loose_end(&reversal->ledger,
                                 (LooseEnd){LOOSE_RESTORED, reversal->ledger.scope.player, 0,
                                            entry->block, entry->item, -gained.count, entry->id,
                                            entry->time});
            continue;
        } else if (gained.count > 0 && reversal_reaches(reversal, entry->block)) {
            scene_put_on_ground(&reversal->scene, entry->block,
                                reversal_tie_loose_ends(reversal, entry, gained));
        } else {
            continue;
        }
        reversal_charge(reversal, entry, gained);
        for (size_t i = first; i < end; i++) {
            reversal_mark_undone(reversal, &stuck->items[i]);
        }
    }
}

/* A container of a player's own, or the ground where one was. */
typedef struct {
    BlockPos cell;
    bool is_ground;
} Hoard;

typedef ARRAY(Hoard) Hoards;

/* One player's, while it is being settled. */
typedef struct {
    Reversal *reversal;
    Balance *balance;
    Account *account; /* NULL if they have none that is sound */
    Hoards *hoards;   /* that have been searched */
} Debtor;

static int64_t *tallies_of(Debtor debtor, ItemId item) {
    return balance_tallies(debtor.balance, item);
}

static bool owes_anything(Debtor debtor) {
    bool owes = false;
    ARRAY_EACH (i, &debtor.balance->lines) {
        owes |= debtor.balance->lines.items[i].tallies[OWED] > 0;
    }
    return owes;
}

static size_t row_count(Debtor debtor) {
    return debtor.account ? belongings_count(debtor.account) : 0;
}

static Slots row_at(Debtor debtor, size_t index) {
    static Stack none[1];
    Scene *scene = &debtor.reversal->scene;
    return debtor.account ? scene_belongings(scene, debtor.account, index)
                          : (Slots){none, 0, &scene->sim->content->items};
}

static void collect_from_row(Debtor debtor, Slots row) {
    ARRAY_EACH (i, &debtor.balance->lines) {
        LedgerLine *line = &debtor.balance->lines.items[i];
        int64_t wanted = MAX_OF(line->tallies[OWED], 0);
        for (const Stack *stack = row.stacks; stack < row.stacks + row.count; stack++) {
            line->tallies[WEAR] = wanted && stack->item == line->item
                                      ? MAX_OF(line->tallies[WEAR], stack->wear)
                                      : line->tallies[WEAR];
        }
        int64_t taken = slots_take(row, line->item, wanted);
        line->tallies[OWED] -= taken;
        line->tallies[TAKEN_BACK] += taken;
    }
}

/* From what they wear and from their graves too, so that dying hides nothing. */
static void collect_from_inventory(Debtor debtor) {
    for (size_t i = 0; i < row_count(debtor); i++) {
        collect_from_row(debtor, row_at(debtor, i));
    }
}

static void collect(Debtor debtor, Hoard place, Goods most) {
    int64_t *tallies = tallies_of(debtor, most.item);
    most.count = CLAMP(tallies[OWED], 0, most.count);
    if (most.count) {
        Goods taken = scene_take(&debtor.reversal->scene, place.cell, place.is_ground, most);
        tallies[OWED] -= taken.count;
        tallies[FOLLOWED] += taken.count;
    }
}

/* Of all that is owed. */
static void collect_all(Debtor debtor, Hoard hoard) {
    ARRAY_EACH (i, &debtor.balance->lines) {
        collect(debtor, hoard, (Goods){debtor.balance->lines.items[i].item, 0, INT32_MAX});
    }
}

static void search(Debtor debtor, Hoard hoard) {
    collect_all(debtor, hoard);
    ARRAY_PUSH(debtor.hoards, hoard);
}

/* From a container of their own, and from those of theirs that it feeds. Where one has just been
 * taken away, its contents lie on the ground. */
static void collect_from_own(Debtor debtor, BlockPos first, Map *visited) {
    Reversal *reversal = debtor.reversal;
    BlockPos cells[CHAIN_LENGTH_MAX + 1] = {first};
    for (int at = 0, count = 1; at < count; at++) {
        if (!reversal_reaches(reversal, cells[at]) ||
            map_put(visited, (uint64_t)block_key(cells[at]), visited)) {
            continue;
        }
        bool is_own = scene_owner(&reversal->scene, cells[at]) == debtor.balance->player;
        if (is_own || at == 0) {
            search(debtor, (Hoard){cells[at], !is_own});
        }
        if (is_own && count < CHAIN_LENGTH_MAX) {
            count += scene_next_containers(&reversal->scene, cells[at], &cells[count]);
        }
    }
}

static void follow_goods(Debtor debtor) {
    Reversal *reversal = debtor.reversal;
    Map visited = {0};
    for (size_t i = 0; i < reversal->evidence.stashes.count && owes_anything(debtor); i++) {
        const HistoryEntry *stash = &reversal->evidence.stashes.items[i];
        if (stash->author != debtor.balance->player || !reversal_reaches(reversal, stash->block)) {
            continue;
        }
        if (stash->kind == HISTORY_BLOCK ||
            scene_owner(&reversal->scene, stash->block) == stash->author) {
            collect_from_own(debtor, stash->block, &visited);
        }
        if (stash->kind == HISTORY_ITEMS && stash->through[0]) {
            collect_from_own(debtor, stash->partner, &visited);
        }
        /* From what is not theirs, only what they put there and this rollback has not taken. */
        if (stash->kind != HISTORY_BLOCK && stash->count < 0 && !stash->undone) {
            int64_t before = tallies_of(debtor, stash->item)[FOLLOWED];
            collect(debtor, (Hoard){stash->block, stash->kind == HISTORY_GROUND},
                    (Goods){stash->item, stash->wear, -stash->count});
            const int64_t *tallies = tallies_of(debtor, stash->item);
            int64_t found = tallies[FOLLOWED] - before;
            reversal_trace_missing(reversal, stash, CLAMP(tallies[OWED], 0, -stash->count - found));
            if (found) {
                reversal_mark_undone(reversal, stash);
            }
        }
    }
    map_free(&visited);
}

static void collect_what_was_made(Debtor debtor) {
    Scene *scene = &debtor.reversal->scene;
    int64_t *held = memory_zeroed(scene->sim->content->items.count, sizeof *held);
    for (size_t i = 0; i < row_count(debtor); i++) {
        Slots row = row_at(debtor, i);
        for (const Stack *stack = row.stacks; stack < row.stacks + row.count; stack++) {
            held[stack->item] += stack->count;
        }
    }
    Map columns = {0};
    ARRAY_EACH (i, debtor.hoards) {
        Hoard hoard = debtor.hoards->items[i];
        if (!hoard.is_ground) {
            scene_count_in_container(scene, hoard.cell, held);
        } else if (!map_put(&columns, column_key(hoard.cell), &columns)) {
            scene_count_on_ground(scene, hoard.cell, held);
        }
    }
    map_free(&columns);
    unmake_owed(scene->sim->content, debtor.balance, held);
    free(held);
    collect_from_inventory(debtor);
    for (size_t i = 0; i < debtor.hoards->count && owes_anything(debtor); i++) {
        collect_all(debtor, debtor.hoards->items[i]);
    }
}

/* Those from the time that is rolled back. They count as made good until they are created again. */
static void call_in_debts(Ledger *ledger, Balance *balance) {
    ARRAY_EACH (i, &ledger->loose_ends) {
        LooseEnd *end = &ledger->loose_ends.items[i];
        if (end->kind == LOOSE_DEBT && end->player == balance->player &&
            end->time >= ledger->scope.since) {
            balance_tallies(balance, end->item)[OWED] += end->count;
            balance_tallies(balance, end->item)[MADE_GOOD] += end->count;
            end->count = 0;
        }
    }
}

/* What is still owed has been created, and is a debt of that player's. */
static void write_off(Reversal *reversal, uint32_t player, LedgerLine *line) {
    int64_t *tallies = line->tallies, unpaid = MAX_OF(tallies[OWED], 0);
    int64_t as_before = MIN_OF(unpaid, tallies[MADE_GOOD]);
    tallies[CREATED] += unpaid - as_before;
    tallies[MADE_GOOD] -= as_before;
    tallies[OWED] = 0;
    reversal->has_changed |= tallies[MADE_GOOD] > 0;
    ledger_add_loose_end(&reversal->ledger, (LooseEnd){LOOSE_DEBT, player, .item = line->item,
                                                       .count = player ? unpaid : 0,
                                                       .time = reversal->scene.sim->now});
}

/* Up to `most`. */
static void hand_back(Scene *scene, Slots inventory, ItemId item, int64_t *tallies, int64_t most) {
    int64_t due = CLAMP(-tallies[OWED], 0, most);
    uint16_t wear = scene_wear_for(scene, (Goods){item, (uint16_t)tallies[WEAR], due});
    int64_t left = slots_add(inventory, item, wear, (uint32_t)due);
    tallies[OWED] += due;
    tallies[RETURNED] += due - left;
    tallies[NO_ROOM_FOR] += left;
}

void settle_with_players(Reversal *reversal) {
    if (reversal->ledger.scope.player) { /* who may have nothing but debts */
        ledger_balance(&reversal->ledger, reversal->ledger.scope.player);
    }
    ARRAY_EACH (at, &reversal->ledger.balances) {
        Balance *balance = &reversal->ledger.balances.items[at];
        Account *account = account_by_id(reversal->scene.sim, balance->player);
        bool is_there = account && !account->is_damaged;
        Hoards hoards = {0};
        Debtor debtor = {reversal, balance, is_there ? account : NULL, &hoards};
        call_in_debts(&reversal->ledger, balance);
        collect_from_inventory(debtor);
        follow_goods(debtor);
        if (owes_anything(debtor)) {
            collect_what_was_made(debtor);
        }
        ARRAY_FREE(&hoards);
        ARRAY_EACH (i, &balance->lines) {
            int64_t *tallies = balance->lines.items[i].tallies;
            hand_back(&reversal->scene, row_at(debtor, 0), balance->lines.items[i].item, tallies,
                      INT32_MAX);
            write_off(reversal, balance->player, &balance->lines.items[i]);
        }
    }
}

void settle_machines(Reversal *reversal) {
    ARRAY_EACH (i, &reversal->formings) {
        const HistoryEntry *entry = &reversal->formings.items[i];
        reversal->machines +=
            scene_take_apart(&reversal->scene, entry->block, (uint32_t)entry->author);
        scene_disown(&reversal->scene, entry->block, (uint32_t)entry->author);
        reversal_mark_undone(reversal, entry);
    }
}

/* First all is taken, to make room; and then given. */
static void undo_inventory(Reversal *reversal, Balance *pool, const Balance *own, bool gives) {
    Account *account = account_by_id(reversal->scene.sim, own->player);
    for (size_t i = 0; account && !account->is_damaged && i < own->lines.count; i++) {
        const LedgerLine *line = &own->lines.items[i];
        Slots inventory = scene_belongings(&reversal->scene, account, 0);
        int64_t *tallies = balance_tallies(pool, line->item);
        if (gives) {
            tallies[WEAR] = MAX_OF(tallies[WEAR], line->tallies[WEAR]);
            hand_back(&reversal->scene, inventory, line->item, tallies, line->tallies[TAKEN_BACK]);
        } else {
            int64_t taken = 0;
            for (size_t row = 0; row < belongings_count(account); row++) {
                taken += slots_take(scene_belongings(&reversal->scene, account, row), line->item,
                                    line->tallies[RETURNED] - taken);
            }
            tallies[OWED] -= taken + line->tallies[NO_ROOM_FOR] + line->tallies[UNMADE] +
                             line->tallies[MADE_GOOD];
            tallies[TAKEN_BACK] += taken;
        }
    }
}

void settle_undo(Reversal *reversal) {
    Balance *pool = ledger_balance(&reversal->ledger, 0);
    for (int gives = 0; gives < 2; gives++) {
        ARRAY_EACH (i, &reversal->ledger.balances) {
            undo_inventory(reversal, pool, &reversal->ledger.balances.items[i], gives);
        }
    }
    settle_livestock(reversal, pool);
    ARRAY_EACH (i, &pool->lines) {
        write_off(reversal, reversal->ledger.scope.player, &pool->lines.items[i]);
    }
}
