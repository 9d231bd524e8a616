/* The end of a rollback: what the players have gained by it all is taken from them. */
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
    HistoryEntries *stuck = &reversal->stuck;
    ARRAY_SORT(stuck, by_cell_and_item);
    for (size_t first = 0, end = 0; first < stuck->count && !reversal_is_undo(reversal);
         first = end) {
        const HistoryEntry *entry = &stuck->items[first];
        Goods gained = {entry->item};
        for (; end < stuck->count && block_same(stuck->items[end].block, entry->block) &&
               stuck->items[end].author == entry->author && stuck->items[end].item == entry->item;
             end++) {
            gained.count += stuck->items[end].count;
        }
        if (gained.count > 0 && reversal_reaches(reversal, entry->block)) {
            scene_put_on_ground(&reversal->scene, entry->block, gained);
            reversal_charge(reversal, entry, gained);
            for (size_t i = first; i < end; i++) {
                reversal_mark_undone(reversal, &stuck->items[i]);
            }
        }
    }
}

/* One player's, while it is being settled. */
typedef struct {
    Reversal *reversal;
    Balance *balance;
    Slots inventory;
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

static void collect_from_inventory(Debtor debtor) {
    ARRAY_EACH (i, &debtor.balance->lines) {
        LedgerLine *line = &debtor.balance->lines.items[i];
        int64_t wanted = MAX_OF(line->tallies[OWED], 0);
        for (const Stack *stack = debtor.inventory.stacks;
             stack < debtor.inventory.stacks + debtor.inventory.count; stack++) {
            line->tallies[WEAR] = wanted && stack->item == line->item
                                      ? MAX_OF(line->tallies[WEAR], stack->wear)
                                      : line->tallies[WEAR];
        }
        int64_t taken = slots_take(debtor.inventory, line->item, wanted);
        line->tallies[OWED] -= taken;
        line->tallies[TAKEN_BACK] += taken;
    }
}

static void collect(Debtor debtor, Goods (*take)(Scene *, BlockPos, Goods), BlockPos cell,
                    Goods most) {
    int64_t *tallies = tallies_of(debtor, most.item);
    most.count = CLAMP(tallies[OWED], 0, most.count);
    int64_t taken = most.count ? take(&debtor.reversal->scene, cell, most).count : 0;
    tallies[OWED] -= taken;
    tallies[FOLLOWED] += taken;
}

/* Of all that is owed. */
static void collect_all(Debtor debtor, Goods (*take)(Scene *, BlockPos, Goods), BlockPos cell) {
    ARRAY_EACH (i, &debtor.balance->lines) {
        collect(debtor, take, cell, (Goods){debtor.balance->lines.items[i].item, 0, INT32_MAX});
    }
}

/* From a container of their own, and from those of theirs that it feeds. Where one has just been
 * taken away, its contents lie on the ground. */
static void collect_from_own(Debtor debtor, BlockPos cell, Map *visited) {
    Reversal *reversal = debtor.reversal;
    for (int step = 0; step < CHAIN_LENGTH_MAX && reversal_reaches(reversal, cell) &&
                       !map_put(visited, (uint64_t)block_key(cell), visited);
         step++) {
        if (scene_owner(&reversal->scene, cell) != debtor.balance->player) {
            if (step == 0) {
                collect_all(debtor, scene_take_from_ground, cell);
            }
            return;
        }
        collect_all(debtor, scene_take_from_container, cell);
        BlockPos below = block_plus(cell, face_steps[FACE_DOWN]); /* where a hopper may pull */
        if (!scene_next_container(&reversal->scene, cell, &cell)) {
            cell = below;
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
            collect(debtor,
                    stash->kind == HISTORY_GROUND ? scene_take_from_ground
                                                  : scene_take_from_container,
                    stash->block, (Goods){stash->item, stash->wear, -stash->count});
            if (tallies_of(debtor, stash->item)[FOLLOWED] > before) {
                reversal_mark_undone(reversal, stash);
            }
        }
    }
    map_free(&visited);
}

/* With what is about to be handed back. */
static int64_t count_held(Debtor debtor, ItemId item) {
    Slots slots = debtor.inventory;
    int64_t count = MAX_OF(-tallies_of(debtor, item)[OWED], 0);
    for (const Stack *stack = slots.stacks; stack < slots.stacks + slots.count; stack++) {
        count += stack->item == item ? stack->count : 0;
    }
    return count;
}

/* An item that they owe and that will do as the ingredient; or else any that will. */
static ItemId item_for(Debtor debtor, const Ingredient *ingredient, bool *is_owed) {
    const ItemTable *items = debtor.inventory.items;
    ARRAY_EACH (i, &debtor.balance->lines) {
        const LedgerLine *line = &debtor.balance->lines.items[i];
        if (line->tallies[OWED] > 0 && ingredient_accepts(ingredient, items, line->item)) {
            *is_owed = true;
            return line->item;
        }
    }
    ItemId item = ingredient->item;
    for (size_t id = items->count; id-- > 1 && ingredient->item == ITEM_NONE;) {
        item = !items->items[id].missing && ingredient_accepts(ingredient, items, (ItemId)id)
                   ? (ItemId)id
                   : item;
    }
    return item;
}

static void add_unmade(Debtor debtor, ItemId item, int64_t count) {
    tallies_of(debtor, item)[OWED] += count;
    tallies_of(debtor, item)[UNMADE] += count;
}

/* Takes one batch of the recipe's results for its ingredients, if they hold those results, and owe
 * an ingredient. */
static bool unmake_once(Debtor debtor, const Recipe *recipe) {
    ItemId takes[RECIPE_TAKES_MAX];
    bool is_owed = false, is_held = true;
    for (int i = 0; i < recipe->take_count; i++) {
        takes[i] = item_for(debtor, &recipe->takes[i], &is_owed);
        is_held &= takes[i] != ITEM_NONE;
    }
    for (int i = 0; i < recipe->give_count && is_owed; i++) {
        is_held &= count_held(debtor, recipe->gives[i].item) >= recipe->gives[i].count;
    }
    if (!is_owed || !is_held) {
        return false;
    }
    for (int i = 0; i < recipe->give_count; i++) {
        add_unmade(debtor, recipe->gives[i].item, recipe->gives[i].count);
    }
    for (int i = 0; i < recipe->take_count; i++) {
        add_unmade(debtor, takes[i], -recipe->takes[i].count);
    }
    collect_from_inventory(debtor);
    return true;
}

static void unmake_by(Debtor debtor, const Recipes *recipes) {
    ARRAY_EACH (i, recipes) {
        while (unmake_once(debtor, &recipes->items[i])) { /* each time they hold less */
        }
    }
}

static void unmake(Debtor debtor) {
    const Content *content = debtor.reversal->scene.sim->content;
    unmake_by(debtor, &content->crafting);
    ARRAY_EACH (i, &content->stations.kinds) {
        unmake_by(debtor, &content->stations.kinds.items[i].recipes);
    }
    ARRAY_EACH (i, &content->multiblocks) {
        unmake_by(debtor, &content->multiblocks.items[i].station.recipes);
    }
}

/* Up to `most`. */
static void hand_back(Slots inventory, ItemId item, int64_t *tallies, int64_t most) {
    int64_t due = CLAMP(-tallies[OWED], 0, most);
    int64_t left = slots_add(inventory, item, (uint16_t)tallies[WEAR], (uint32_t)due);
    tallies[OWED] += due;
    tallies[RETURNED] += due - left;
    tallies[NO_ROOM_FOR] += left;
}

void settle_with_players(Reversal *reversal) {
    ARRAY_EACH (at, &reversal->ledger.balances) {
        Balance *balance = &reversal->ledger.balances.items[at];
        Account *account = account_by_id(reversal->scene.sim, balance->player);
        bool is_there = account && !account->is_damaged;
        Debtor debtor = {reversal, balance,
                         is_there
                             ? scene_inventory(&reversal->scene, account)
                             : (Slots){(Stack[1]){{0}}, 0, &reversal->scene.sim->content->items}};
        collect_from_inventory(debtor);
        follow_goods(debtor);
        unmake(debtor);
        ARRAY_EACH (i, &balance->lines) {
            int64_t *tallies = balance->lines.items[i].tallies;
            hand_back(debtor.inventory, balance->lines.items[i].item, tallies, INT32_MAX);
            tallies[CREATED] += tallies[OWED];
            tallies[OWED] = 0;
        }
    }
}

/* First all is taken, to make room; and then given. */
static void undo_inventory(Reversal *reversal, Balance *pool, const Balance *own, bool gives) {
    Account *account = account_by_id(reversal->scene.sim, own->player);
    for (size_t i = 0; account && !account->is_damaged && i < own->lines.count; i++) {
        const LedgerLine *line = &own->lines.items[i];
        Slots inventory = scene_inventory(&reversal->scene, account);
        int64_t *tallies = balance_tallies(pool, line->item);
        if (gives) {
            tallies[WEAR] = MAX_OF(tallies[WEAR], line->tallies[WEAR]);
            hand_back(inventory, line->item, tallies, line->tallies[TAKEN_BACK]);
        } else {
            int64_t taken = slots_take(inventory, line->item, line->tallies[RETURNED]);
            tallies[OWED] -= taken + line->tallies[NO_ROOM_FOR] + line->tallies[UNMADE];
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
    ARRAY_EACH (i, &pool->lines) {
        int64_t *tallies = pool->lines.items[i].tallies;
        tallies[CREATED] += MAX_OF(tallies[OWED], 0);
        tallies[OWED] = 0;
    }
}
