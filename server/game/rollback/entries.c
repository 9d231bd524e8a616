/* Takes back one entry of the history. */
#include "server/game/rollback/reversal.h"

static void note_place(Reversal *reversal, const HistoryEntry *entry) {
    uint64_t key = (uint64_t)block_key(entry->block);
    if (!map_get(&reversal->left_alone, key)) {
        map_put(&reversal->left_alone, key, (void *)entry);
    }
}

static void leave_alone(Reversal *reversal, const HistoryEntry *entry) {
    note_place(reversal, entry);
    if (history_entry_is_known(reversal->scene.sim->content, entry) &&
        history_entry_is_of_block(entry) && entry->count) {
        ARRAY_PUSH(&reversal->stuck, *entry);
    }
}

static bool is_empty(const Reversal *reversal, BlockId id) {
    return id == BLOCK_AIR || sim_block_type(reversal->scene.sim, id)->shape == SHAPE_LIQUID;
}

static bool is_left_alone(const Reversal *reversal, const HistoryEntry *entry) {
    return !history_entry_is_known(reversal->scene.sim->content, entry) || entry->overtaken ||
           !reversal_reaches(reversal, entry->block) ||
           map_get(&reversal->left_alone, (uint64_t)block_key(entry->block));
}

/* Water that has run into a hole, or out of it, is nobody's work; nor is grass that has spread, a
 * crop that has ripened, or opening and turning. */
static bool can_be_put_back(const Reversal *reversal, const HistoryEntry *entry) {
    if (is_left_alone(reversal, entry)) {
        return false;
    }
    const Sim *sim = reversal->scene.sim;
    BlockId present = scene_block(&reversal->scene, entry->block);
    return (is_empty(reversal, present) && is_empty(reversal, entry->after)) ||
           sim_block_type(sim, present)->family == sim_block_type(sim, entry->after)->family ||
           (entry->after != BLOCK_AIR && sim_rules(sim, present)->spreads_over == entry->after);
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
    if (reversal_is_of_fall(reversal, entry)) {
        reversal_tallies(reversal, entry)[RECOVERED] -= entry->count;
    }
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
        const Block *half = sim_block_type(reversal->scene.sim, ids[i][0]);
        if (half->other_side != FACE_COUNT && half->other_half == ids[i][1] &&
            block_same(second->block, block_plus(first->block, face_steps[half->other_side]))) {
            return true;
        }
    }
    return false;
}

/* Whether it is of half a bed whose other half lies outside the place that is rolled back. */
static bool is_cut_in_two(const Reversal *reversal, const HistoryEntry *entry) {
    const RollbackScope *scope = &reversal->ledger.scope;
    const BlockId ids[] = {entry->before, entry->after};
    for (size_t i = 0; i < COUNT_OF(ids) && scope->has_area && !reversal_is_undo(reversal); i++) {
        Face side = sim_block_type(reversal->scene.sim, ids[i])->other_side;
        BlockPos other =
            side == FACE_COUNT ? entry->block : block_plus(entry->block, face_steps[side]);
        if (!area_holds(scope->area, (Column){other.x, other.z})) {
            return true;
        }
    }
    return false;
}

/* Whether someone else has taken it from where it fell. */
static bool is_carried_off(Reversal *reversal, const HistoryEntry *entry) {
    return history_entry_is_known(reversal->scene.sim->content, entry) && entry->count > 0 &&
           reversal_is_of_fall(reversal, entry) &&
           reversal_tallies(reversal, entry)[RECOVERED] < entry->count;
}

/* Whether an earlier rollback gave it back, and its undo could not take it away again. If so, the
 * author has paid for it. */
static bool is_back_as_item(Reversal *reversal, const HistoryEntry *entry) {
    Goods goods = {entry->item, 0, 1};
    bool is_back = entry->count == 1 && !reversal_tie_loose_ends(reversal, entry, goods).count;
    if (is_back) {
        reversal_charge(reversal, entry, goods);
    }
    return is_back;
}

static size_t reverse_blocks(Reversal *reversal, const HistoryEntry *first, size_t available) {
    size_t count = available > 1 && is_other_half(reversal, first, first + 1) ? 2 : 1;
    bool is_possible = can_be_put_back(reversal, first) &&
                       can_be_put_back(reversal, first + count - 1) &&
                       !is_cut_in_two(reversal, first);
    const HistoryEntry *paid = first[count - 1].count ? first + count - 1 : first;
    bool is_gone = is_carried_off(reversal, paid);
    if (is_gone && is_possible) {
        ARRAY_PUSH(&reversal->carried_off, *paid);
    }
    bool is_back = is_possible && !is_gone && is_back_as_item(reversal, paid);
    for (const HistoryEntry *entry = first; entry < first + count; entry++) {
        if (is_back) {
            reversal_mark_undone(reversal, entry);
        } else if (is_gone) {
            note_place(reversal, entry);
        } else if (is_possible) {
            put_block_back(reversal, entry);
        } else {
            leave_alone(reversal, entry);
        }
    }
    return count;
}

/* Takes all the parts of one mod's data, which comes back only whole. */
static size_t reverse_data(Reversal *reversal, const HistoryEntry *first, size_t available) {
    Buffer data = {0};
    const HistoryEntry *part = first;
    do {
        buffer_append(&data, part->data.bytes, part->data.size);
        reversal_mark_undone(reversal, part++);
    } while (part < first + available && part->kind == HISTORY_DATA && !part->is_damaged &&
             block_same(part->block, first->block) && part->data.offset == data.size &&
             strcmp(part->data.mod, first->data.mod) == 0);
    if (data.size == first->data.whole_size) {
        scene_set_mod_data(&reversal->scene, first->block, first->before, first->data.mod,
                           buffer_bytes(&data));
    }
    buffer_free(&data);
    return (size_t)(part - first);
}

size_t reverse_entry(Reversal *reversal, size_t index) {
    const HistoryEntries *entries = &reversal->evidence.entries;
    const HistoryEntry *entry = &entries->items[index];
    bool takes_no_land = entry->kind == HISTORY_CREATURE && entry->deed.kind != DEED_KILLED;
    if (!history_entry_is_known(reversal->scene.sim->content, entry) ||
        !(takes_no_land || reversal_reaches(reversal, entry->block))) {
        leave_alone(reversal, entry);
        return 1;
    }
    if (entry->kind == HISTORY_CREATURE) {
        reverse_deed(reversal, entry);
        return 1;
    }
    if (entry->kind == HISTORY_BLOCK) {
        return reverse_blocks(reversal, entry, entries->count - index);
    }
    Scene *scene = &reversal->scene;
    bool goes_with_block =
        entry->kind == HISTORY_GAIN || entry->kind == HISTORY_TEXT || entry->kind == HISTORY_DATA;
    if (goes_with_block && is_left_alone(reversal, entry)) {
        leave_alone(reversal, entry);
        return 1;
    }
    switch (entry->kind) {
    case HISTORY_GAIN:
        reversal_charge(reversal, entry, (Goods){entry->item, 0, entry->count});
        scene_note_gain(scene, entry->block, (Goods){entry->item, 0, -entry->count});
        break;
    case HISTORY_TEXT:
        scene_set_text(scene, entry->block, entry->text, entry->count < 0);
        break;
    case HISTORY_DATA:
        return reverse_data(reversal, entry, entries->count - index);
    case HISTORY_BREAKING:
        scene_form(scene, entry);
        break;
    case HISTORY_FORMING:
        if (entry->author > 0 && !entry->overtaken) {
            reversal->machines += scene_take_apart(scene, entry->block, (uint32_t)entry->author);
            ARRAY_PUSH(&reversal->formings, *entry);
            return 1;
        }
        break;
    case HISTORY_PORTS:
        reversal->machines +=
            !entry->overtaken &&
            scene_set_ports(scene, entry->block, entry->ports.before ^ entry->ports.after,
                            entry->ports.before);
        break;
    default:
        reverse_items(reversal, entry);
    }
    reversal_mark_undone(reversal, entry);
    return 1;
}
