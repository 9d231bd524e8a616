#include "server/game/machines/holder.h"

#include "server/game/items/inventory.h"
#include "server/game/machines/waking.h"

static bool check_land(const Sim *sim, BlockPos cell, Verdict *refusal) {
    return (world_area_ready(sim->world, chunk_containing(cell)) ||
            REFUSE(refusal, "not_loaded", "the land there is not loaded")) &&
           (!sim_is_set_aside(sim, cell) ||
            REFUSE(refusal, "unreadable", "the land there is damaged"));
}

static bool open_container(Holder *holder, BlockPos cell, Verdict *refusal) {
    Sim *sim = holder->sim;
    Container *container = &holder->container;
    if (!check_land(sim, cell, refusal) ||
        !(container_at(sim, cell, container) ||
          REFUSE(refusal, "no_contents", "there is no container there")) ||
        !check_land(sim, container->position, refusal)) {
        return false;
    }
    if (container_has_loot(sim, container)) {
        container_open(sim, container);
        station_changed(sim, container);
    }
    if (container->station) {
        holder->copy.row = container->station->row;
    } else {
        holder->copy.row.slot_count = container->kind->slot_count;
    }
    return true;
}

bool holder_open(Holder *holder, Sim *sim, Account *account, BlockPos cell, Verdict *refusal) {
    _Static_assert(INVENTORY_SLOTS + ARMOUR_SLOTS <= STATION_SLOTS_MAX, "they fit in the copy");
    *holder = (Holder){sim, account};
    StationRow *row = &holder->copy.row;
    if (account) {
        memcpy(row->slots, account->inventory.slots, sizeof account->inventory.slots);
        memcpy(row->slots + INVENTORY_SLOTS, account->inventory.worn,
               sizeof account->inventory.worn);
        row->slot_count = INVENTORY_SLOTS;
    } else if (!open_container(holder, cell, refusal)) {
        return false;
    }
    holder->slots = (Slots){row->slots, row->slot_count, &sim->content->items};
    return true;
}

int holder_slot_count(const Holder *holder) {
    return holder->slots.count + (holder->account ? ARMOUR_SLOTS : 0);
}

int holder_add(Holder *holder, Stack stack) {
    Container trial = holder->container;
    trial.station = &holder->copy;
    return stack.count - (holder->account
                              ? (int)slots_add(holder->slots, stack.item, stack.wear, stack.count)
                              : container_insert(holder->sim, &trial, stack, FEED_BY_HAND));
}

int64_t holder_take(Holder *holder, ItemId item, int64_t most) {
    const StationKind *kind = holder->container.kind;
    Slots made = {holder->slots.stacks + FIRST_OUTPUT_SLOT, kind && kind->works ? OUTPUT_SLOTS : 0};
    int64_t taken = slots_take(made, item, most);
    return taken + slots_take(holder->slots, item, most - taken);
}

bool holder_commit(Holder *holder, Cause cause, Verdict *refusal) {
    const Stack *wanted = holder->slots.stacks;
    Account *account = holder->account;
    Change change = {holder->sim, cause};
    if (account) {
        inventory_plan(&change, account, wanted);
        change_set_slots(&change, (SlotsOwner){account->id}, account->inventory.worn,
                         wanted + INVENTORY_SLOTS, ARMOUR_SLOTS);
    } else if (holder->container.station || !stacks_are_empty(wanted, holder->slots.count)) {
        container_open(holder->sim, &holder->container);
        StationRow *row = &holder->container.station->row;
        change_set_slots(&change, (SlotsOwner){.station = row->position}, row->slots, wanted,
                         holder->slots.count);
    }
    return change_commit(&change, refusal);
}
