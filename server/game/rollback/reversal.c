#include "server/game/rollback/reversal.h"

#include "server/sim/commits.h"

static const Block *block_of(const Reversal *reversal, BlockId id) {
    return &reversal->scene.sim->content->blocks.items[id];
}

static Balance *balance_of(Reversal *reversal, const HistoryEntry *entry) {
    return ledger_balance(&reversal->ledger, (uint32_t)MAX_OF(entry->author, 0));
}

bool reversal_reaches(const Reversal *reversal, BlockPos cell) {
    const Sim *sim = reversal->scene.sim;
    return block_in_world(cell) && world_area_ready(sim->world, chunk_containing(cell)) &&
           !sim_is_set_aside(sim, cell);
}

void reversal_charge(Reversal *reversal, const HistoryEntry *entry, Goods goods) {
    if (goods.item != ITEM_NONE && goods.count) {
        int64_t *tallies = balance_tallies(balance_of(reversal, entry), goods.item);
        tallies[OWED] += goods.count;
        tallies[WEAR] = goods.count < 0 ? MAX_OF(tallies[WEAR], goods.wear) : tallies[WEAR];
    }
}

void reversal_mark_undone(Reversal *reversal, const HistoryEntry *entry) {
    balance_of(reversal, entry); /* so that an undo knows whose rows to unmark */
    reversal->has_changed = true;
    if (!reversal->scene.is_preview) {
        history_row_mark_undone(commit_rows(reversal->scene.sim), entry->id,
                                reversal->ledger.number);
    }
}

void reversal_leave_alone(Reversal *reversal, const HistoryEntry *entry) {
    uint64_t key = (uint64_t)block_key(entry->block);
    if (!map_get(&reversal->left_alone, key)) {
        map_put(&reversal->left_alone, key, (void *)entry);
    }
    if (history_entry_is_known(reversal->scene.sim->content, entry) && entry->kind == HISTORY_BLOCK &&
        entry->count) {
        ARRAY_PUSH(&reversal->stuck, *entry);
    }
}

static bool is_empty(const Block *block) {
    return block->shape == SHAPE_LIQUID || strcmp(block->text, "air") == 0;
}

/* Water that has run into a hole, or out of it, is nobody's work; nor is opening or turning. */
static bool can_be_put_back(const Reversal *reversal, const HistoryEntry *entry) {
    const Content *content = reversal->scene.sim->content;
    if (!history_entry_is_known(content, entry) || entry->overtaken ||
        !reversal_reaches(reversal, entry->block) ||
        map_get(&reversal->left_alone, (uint64_t)block_key(entry->block))) {
        return false;
    }
    BlockId present = scene_block(&reversal->scene, entry->block);
    return (is_empty(block_of(reversal, present)) && is_empty(block_of(reversal, entry->after))) ||
           present == entry->after ||
           history_entry_is_restating(content,
                                      &(HistoryEntry){.before = present, .after = entry->after});
}

static void put_block_back(Reversal *reversal, const HistoryEntry *entry) {
    Scene *scene = &reversal->scene;
    BlockId present = scene_block(scene, entry->block);
    bool is_restating = history_entry_is_restating(scene->sim->content, entry);
    uint64_t key = (uint64_t)block_key(entry->block);
    if (!map_get(&reversal->first_blocks, key)) {
        map_put(&reversal->first_blocks, key, memory_copy(&present, sizeof present));
    }
    /* If another has opened or turned it since, it stays as they left it. */
    if (!is_restating || present == entry->after) {
        scene_set_block(scene, entry->block, entry->before, is_restating,
                        (Goods){entry->item, 0, -entry->count});
    }
    scene_set_owner(scene, entry->block, entry->owner);
    reversal_charge(reversal, entry, (Goods){entry->item, 0, entry->count});
    reversal_mark_undone(reversal, entry);
}

/* Whether the second is of the other half of a door that the first placed, dug or swung. */
static bool is_other_half(const Reversal *reversal, const HistoryEntry *first,
                          const HistoryEntry *second) {
    if (second->author != first->author || second->kind != HISTORY_BLOCK ||
        !history_entry_is_known(reversal->scene.sim->content, first)) {
        return false;
    }
    const BlockId ids[2][2] = {{first->before, second->before}, {first->after, second->after}};
    for (int i = 0; i < 2; i++) {
        const Block *half = block_of(reversal, ids[i][0]);
        if (half->other_side != FACE_COUNT && half->other_half == ids[i][1] &&
            block_same(second->block, block_plus(first->block, face_steps[half->other_side]))) {
            return true;
        }
    }
    return false;
}

static size_t reverse_blocks(Reversal *reversal, const HistoryEntry *first, size_t available) {
    size_t count = available > 1 && is_other_half(reversal, first, first + 1) ? 2 : 1;
    bool is_possible =
        can_be_put_back(reversal, first) && can_be_put_back(reversal, first + count - 1);
    for (size_t i = 0; i < count; i++) {
        (is_possible ? put_block_back : reversal_leave_alone)(reversal, first + i);
    }
    return count;
}

/* Up to `most`. Each is counted once. */
static int64_t picked_up_by_others(Reversal *reversal, const HistoryEntry *spill, int64_t most) {
    int64_t total = 0;
    for (size_t i = 0; i < reversal->evidence.pickups.count && total < most; i++) {
        HistoryEntry *pickup = &reversal->evidence.pickups.items[i];
        if (pickup->block.x == spill->block.x && pickup->block.z == spill->block.z &&
            pickup->item == spill->item && pickup->id > spill->id) {
            int32_t count = (int32_t)MIN_OF(pickup->count, most - total);
            pickup->count -= count;
            total += count;
        }
    }
    return total;
}

/* What another has picked up is not made anew. What is merely gone is the author's to pay. */
static Goods gather_spill(Reversal *reversal, const HistoryEntry *entry) {
    Goods goods = {entry->item, entry->wear, entry->count};
    int64_t missing =
        goods.count - scene_take_from_ground(&reversal->scene, entry->block, goods).count;
    int64_t with_others =
        reversal_is_undo(reversal) ? missing : picked_up_by_others(reversal, entry, missing);
    balance_tallies(balance_of(reversal, entry), goods.item)[PICKED_UP_BY_OTHERS] += with_others;
    reversal_charge(reversal, entry, (Goods){goods.item, goods.wear, missing - with_others});
    goods.count -= with_others;
    return goods;
}

static void reverse_items(Reversal *reversal, const HistoryEntry *entry) {
    Scene *scene = &reversal->scene;
    bool is_ground = entry->kind == HISTORY_GROUND;
    Goods goods = {entry->item, entry->wear, llabs(entry->count)};
    if (entry->kind == HISTORY_SPILL) {
        goods = gather_spill(reversal, entry);
        scene_put_in_container(scene, entry->block, goods);
    } else if (entry->count > 0) {
        (is_ground ? scene_put_on_ground : scene_put_in_container)(scene, entry->block, goods);
        reversal_charge(reversal, entry, goods);
    } else {
        goods = (is_ground ? scene_take_from_ground
                           : scene_take_from_container)(scene, entry->block, goods);
        reversal_charge(reversal, entry, (Goods){goods.item, goods.wear, -goods.count});
    }
    reversal->items += is_ground ? 0 : goods.count;
}

size_t reverse_entry(Reversal *reversal, size_t index) {
    const HistoryEntries *entries = &reversal->evidence.entries;
    const HistoryEntry *entry = &entries->items[index];
    if (!history_entry_is_known(reversal->scene.sim->content, entry) ||
        !reversal_reaches(reversal, entry->block)) {
        reversal_leave_alone(reversal, entry);
        return 1;
    }
    if (entry->kind == HISTORY_BLOCK) {
        return reverse_blocks(reversal, entry, entries->count - index);
    }
    /* A machine that they formed stays, unless one of its blocks is taken back. */
    if (entry->kind == HISTORY_BREAKING) {
        scene_form(&reversal->scene, entry);
    } else if (entry->kind != HISTORY_FORMING) {
        reverse_items(reversal, entry);
    }
    reversal_mark_undone(reversal, entry);
    return 1;
}
