#include "server/game/reversal.h"

#include "server/game/items/ground.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/waking.h"
#include "server/sim/commits.h"

const Feature reversal_feature = {sizeof(bool)};

bool reversal_is_under_way(const Sim *sim) {
    return *(const bool *)sim_state(sim, &reversal_feature);
}

void reversal_set_under_way(Sim *sim, bool is_under_way) {
    *(bool *)sim_state(sim, &reversal_feature) = is_under_way;
}

static Cause cause_of(const Reversal *reversal) {
    return (Cause){reversal->is_undo ? BY_UNDO : BY_ROLLBACK, .rollback = reversal->number};
}

int entry_order(const void *a, const void *b) {
    const HistoryEntry *first = a, *second = b;
    int order = COMPARE(block_key(first->block), block_key(second->block));
    return order ? order : COMPARE(second->id, first->id);
}

/* Water that has run into a hole, or out of it, is nobody's work. */
static bool is_as_left(const Sim *sim, BlockId present, BlockId left) {
    const Block *blocks = sim->content->blocks.items;
    return present == left || ((left == BLOCK_AIR || blocks[left].shape == SHAPE_LIQUID) &&
                               (present == BLOCK_AIR || blocks[present].shape == SHAPE_LIQUID));
}

bool entry_is_known(const Sim *sim, const HistoryEntry *entry) {
    return !entry->is_damaged && MAX_OF(entry->before, entry->after) < sim->content->blocks.count &&
           entry->item < sim->content->items.count;
}

/* Returns how many it took. */
static int64_t take_from_ground(Sim *sim, BlockPos block, ItemId item, int64_t most) {
    ChunkPos position = chunk_containing(block);
    int64_t taken = 0;
    for (size_t i = world_chunk(sim->world, position)->drops.count; i-- > 0 && taken < most;) {
        const Drop *seen = &world_chunk(sim->world, position)->drops.items[i];
        if (seen->item == item && seen->cell % CHUNK_COLUMNS == cell_of(block) % CHUNK_COLUMNS) {
            Drops *drops = world_change_drops(sim->world, position);
            uint32_t count = (uint32_t)MIN_OF(drops->items[i].count, most - taken);
            taken += count;
            if ((drops->items[i].count -= count) == 0) {
                ARRAY_SWAP_REMOVE(drops, i);
            }
        }
    }
    return taken;
}

static void note_items(Reversal *reversal, HistoryEntry entry, int64_t put_back) {
    Debt *debt = &reversal->owed[entry.item];
    debt->count += put_back;
    debt->wear = put_back < 0 ? MAX_OF(debt->wear, entry.wear) : debt->wear;
    reversal->items += llabs(put_back);
    entry.kind = HISTORY_ITEMS;
    entry.count = (int32_t)-put_back;
    if (put_back && !reversal->is_preview) {
        history_note(reversal->sim, cause_of(reversal), entry);
    }
}

/* Stacks as worn as the entry's go first. Returns how many it took, and leaves their greatest wear
 * in `entry`. */
static int64_t take_from_station(StationRow *row, HistoryEntry *entry) {
    int64_t taken = 0;
    uint16_t wear = entry->wear;
    for (int any_wear = 0; any_wear < 2; any_wear++) {
        for (Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
            if (stack->item == entry->item && (any_wear || stack->wear == wear) &&
                taken < -entry->count) {
                entry->wear = MAX_OF(entry->wear, stack->wear);
                taken += stack_take(stack, (int)MIN_OF(-entry->count - taken, STACK_MAX)).count;
            }
        }
    }
    return taken;
}

static void take_out_again(Reversal *reversal, const HistoryEntry *entry) {
    Sim *sim = reversal->sim;
    Container container;
    HistoryEntry undone = *entry;
    int64_t taken = reversal->is_preview ? -entry->count : 0;
    if (!reversal->is_preview && container_at(sim, entry->block, &container) && container.station) {
        taken = take_from_station(&container.station->row, &undone);
        station_changed(sim, &container);
    }
    if (!reversal->is_preview &&
        reversal->is_undo) { /* the rollback may have had to put them there */
        taken += take_from_ground(sim, entry->block, entry->item, -entry->count - taken);
    }
    note_items(reversal, undone, -taken);
}

/* Where there are no slots for them any more, they go on the ground. */
static void put_back(Reversal *reversal, const HistoryEntry *entry) {
    Sim *sim = reversal->sim;
    note_items(reversal, *entry, entry->count);
    if (reversal->is_preview) {
        return;
    }
    if (entry->kind == HISTORY_SPILL) {
        reversal->owed[entry->item].count -=
            take_from_ground(sim, entry->block, entry->item, entry->count);
    }
    Stack stack = {entry->item, (uint16_t)entry->count, entry->wear};
    Container container;
    if (container_at(sim, entry->block, &container) && container.kind) {
        container_open(sim, &container);
        stack.count = (uint16_t)container_insert(sim, &container, stack, FEED_BY_HAND);
        if (container.kind->works) {
            stack.count = (uint16_t)slots_add(
                container_slots(sim, &container, FIRST_OUTPUT_SLOT, OUTPUT_SLOTS), stack.item,
                stack.wear, stack.count);
        }
        station_changed(sim, &container);
    }
    if (stack.count) {
        ground_drop(sim, entry->block, stack);
    }
}

static void reverse_block(Reversal *reversal, const HistoryEntry *entry) {
    Sim *sim = reversal->sim;
    const Block *blocks = sim->content->blocks.items;
    reversal->owed[entry->item].count += entry->count;
    if (reversal->is_preview) {
        return;
    }
    bool only_turned = blocks[entry->before].item == blocks[entry->after].item;
    Change change = {sim, cause_of(reversal)};
    (only_turned ? change_restate_block : change_set_block)(&change, entry->block, entry->before);
    change_set_gain(&change, entry->block, entry->item, -entry->count);
    change_apply(&change);
}

void reverse_cell(Reversal *reversal, const HistoryEntry *entries, size_t count) {
    Sim *sim = reversal->sim;
    const BlockId first = sim_block(sim, entries->block);
    BlockId present = first;
    size_t done = 0;
    for (const HistoryEntry *entry = entries; done < count; entry++, done++) {
        if (entry->overtaken || !entry_is_known(sim, entry) ||
            sim_is_set_aside(sim, entry->block) ||
            (entry->kind == HISTORY_BLOCK && !is_as_left(sim, present, entry->after))) {
            break;
        }
        if (entry->kind == HISTORY_BLOCK) {
            reverse_block(reversal, entry);
            present = entry->before;
        } else if (entry->kind == HISTORY_ITEMS || entry->kind == HISTORY_SPILL) {
            (entry->count < 0 ? take_out_again : put_back)(reversal, entry);
        }
        if (!reversal->is_preview) {
            history_row_mark_undone(commit_rows(sim), entry->id, reversal->number);
            commit_soon(sim);
        }
    }
    reversal->blocks += present != first;
    reversal->left_alone += done < count;
}

static void put_count(json_t *reply, const char *list, const char *item, int64_t count) {
    if (count) {
        reply_put(json_object_get(reply, list), item, json_integer(count));
    }
}

void reversal_settle(Reversal *reversal, json_t *most_returned, json_t *reply) {
    Sim *sim = reversal->sim;
    Stack stacks[INVENTORY_SLOTS];
    memcpy(stacks, reversal->account->inventory.slots, sizeof stacks);
    json_t *lists =
        json_pack("{s:{},s:{},s:{},s:{}}", "taken_back", "created", "returned", "no_room_for");
    memory_check_status(json_object_update_new(reply, lists));
    /* All is taken before anything is returned, to make room. */
    for (size_t id = 1; id < sim->content->items.count; id++) {
        int64_t owed = MAX_OF(reversal->owed[id].count, 0),
                taken = slots_take((Slots){stacks, INVENTORY_SLOTS}, (ItemId)id, owed);
        put_count(reply, "taken_back", sim->content->items.items[id].name, taken);
        put_count(reply, "created", sim->content->items.items[id].name, owed - taken);
    }
    for (size_t id = 1; id < sim->content->items.count; id++) {
        const char *name = sim->content->items.items[id].name;
        int64_t due = CLAMP(-reversal->owed[id].count, 0,
                            most_returned ? json_integer_value(json_object_get(most_returned, name))
                                          : INT32_MAX);
        uint32_t left = slots_add((Slots){stacks, INVENTORY_SLOTS, &sim->content->items},
                                  (ItemId)id, reversal->owed[id].wear, (uint32_t)due);
        put_count(reply, "returned", name, due - left);
        put_count(reply, "no_room_for", name, left);
    }
    if (!reversal->is_preview) {
        memcpy(reversal->account->inventory.slots, stacks, sizeof stacks);
        inventory_changed(sim, reversal->account);
    }
}
