/* Takes back one entry of the history. */
#include "server/game/rollback/reversal.h"

static const Block *block_of(const Reversal *reversal, BlockId id) {
    return &reversal->scene.sim->content->blocks.items[id];
}

static void leave_alone(Reversal *reversal, const HistoryEntry *entry) {
    uint64_t key = (uint64_t)block_key(entry->block);
    if (!map_get(&reversal->left_alone, key)) {
        map_put(&reversal->left_alone, key, (void *)entry);
    }
    if (history_entry_is_known(reversal->scene.sim->content, entry) &&
        entry->kind == HISTORY_BLOCK && entry->count) {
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
        (is_possible ? put_block_back : leave_alone)(reversal, first + i);
    }
    return count;
}

size_t reverse_entry(Reversal *reversal, size_t index) {
    const HistoryEntries *entries = &reversal->evidence.entries;
    const HistoryEntry *entry = &entries->items[index];
    if (!history_entry_is_known(reversal->scene.sim->content, entry) ||
        !reversal_reaches(reversal, entry->block)) {
        leave_alone(reversal, entry);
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
