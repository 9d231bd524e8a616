/* The Lua functions that set the slots of an inventory or a container. */
#include "server/game/items/item_data.h"
#include "server/plugin/api/world/holder_calls.h"

/* In the holder's copy. The slot is one of its own. */
static bool put(HolderCall *call, int slot, json_t *value) {
    Holder *holder = &call->holder;
    Complaint *complaint = &call->complaint;
    Items items;
    bool is_read = items_read(call->plugin, value, &items, complaint);
    const Item *item = &holder->slots.items->items[items.item];
    bool is_checked = items.count && !item->missing;
    int part = slot - holder->slots.count, most = part >= 0    ? 1
                                                  : is_checked ? item->stack
                                                               : STACK_MAX;
    bool is_put = is_read &&
                  (items.count <= most ||
                   DECLINE(complaint, "that slot holds at most %d %s", most, item->name)) &&
                  (part < 0 || !is_checked || item_worn_on(item) == part ||
                   DECLINE(complaint, "%s is not worn there", item->name)) &&
                  items_make(holder->sim, &items, &holder->slots.stacks[slot], complaint);
    free(items.data);
    return is_put;
}

/* Marks that were made for it are forgotten if it fails. */
static json_t *edit(HolderCall *call, bool (*change)(HolderCall *call)) {
    if (!holder_call_open(call)) {
        return NULL;
    }
    Holder *holder = &call->holder;
    const StationRow before = holder->copy.row;
    if (change(call) && holder_call_commit(call)) {
        return json_true();
    }
    stacks_forget(holder->sim, holder->slots.stacks, before.slots, holder_slot_count(holder));
    return NULL;
}

/* -1, with a complaint, if the holder has no such slot. */
static int slot_of(HolderCall *call) {
    int count = call->holder.slots.count;
    bool exists = call->is_armour ? call->account != NULL : call->slot >= 0 && call->slot < count;
    return exists || DECLINE(&call->complaint, "there is no such slot")
               ? call->slot + (call->is_armour ? count : 0)
               : -1;
}

static bool put_one(HolderCall *call) {
    int slot = slot_of(call);
    return slot >= 0 && put(call, slot, call->value);
}

static bool put_all(HolderCall *call) {
    const Holder *holder = &call->holder;
    Complaint *complaint = &call->complaint;
    json_t *slots = json_object_get(call->value, "slots");
    json_t *armour = call->account ? json_object_get(call->value, "armour") : NULL;
    bool is_put =
        table_has_only(call->value,
                       call->account ? "slots armour selected hand" : "slots name recipe x y z",
                       "the contents", complaint) &&
        table_has_only(armour, "head chest legs feet", "armour", complaint) &&
        (!slots || json_is_array(slots) || MISTAKE(complaint, "slots is a list of stacks")) &&
        (json_array_size(slots) <= (size_t)holder->slots.count ||
         DECLINE(complaint, "there are only %d slots", holder->slots.count));
    for (int slot = 0; slot < holder_slot_count(holder) && is_put; slot++) {
        int part = slot - holder->slots.count;
        is_put = put(call, slot,
                     part < 0 ? json_array_get(slots, (size_t)slot)
                              : json_object_get(armour, armour_names[part]));
    }
    return is_put;
}

static bool put_data(HolderCall *call) {
    Sim *sim = call->holder.sim;
    int slot = slot_of(call);
    Stack *stack = &call->holder.slots.stacks[MAX_OF(slot, 0)];
    return slot >= 0 && (stack->count || DECLINE(&call->complaint, "that slot is empty")) &&
           (call->items.data = with_own_data(call->plugin, stack_data(sim, *stack), call->value,
                                             &call->complaint)) &&
           stack_set_data(sim, stack, call->items.data, &call->complaint.refusal);
}

static json_t *edit_one(HolderCall *call) {
    return edit(call, put_one);
}

static json_t *edit_all(HolderCall *call) {
    return edit(call, put_all);
}

static json_t *edit_data(HolderCall *call) {
    return edit(call, put_data);
}

static void take_slot(lua_State *lua, int index, HolderCall *call) {
    lua_Number number = number_at(lua, index);
    bool is_number = number >= 1 && number <= STATION_SLOTS_MAX && number == floor(number);
    call->slot = is_number ? (int)number - 1 : -1;
    call->is_armour = isnan(number) &&
                      text_to_choice(name_at(lua, index), armour_names, &call->slot, &(Error){{0}});
}

static int with_slot(lua_State *lua, HolderWork work) {
    HolderCall call = {0};
    take_slot(lua, 2, &call);
    return holder_serve(lua, &call, take_holder(lua, &call), 3, work);
}

static int set_slot(lua_State *lua) {
    return with_slot(lua, edit_one);
}

static int set_item_data(lua_State *lua) {
    return with_slot(lua, edit_data);
}

static int set_contents(lua_State *lua) {
    HolderCall call = {0};
    luaL_checktype(lua, 2, LUA_TTABLE);
    return holder_serve(lua, &call, take_holder(lua, &call), 2, edit_all);
}

#define SLOT "slot: integer|\"head\"|\"chest\"|\"legs\"|\"feet\""

static const ApiFunction functions[] = {
    {"set_slot", set_slot, API_ACTS, HOLDER "; " SLOT "; stack?: string|hamlet.Stack|false",
     API_DONE, "Replaces what is in a slot."},
    {"set_contents", set_contents, API_ACTS,
     HOLDER "; contents: {slots?: " SLOTS ", armour?: table<string, hamlet.Stack>}", API_DONE,
     "Replaces all slots; {} empties them."},
    {"set_item_data", set_item_data, API_ACTS, HOLDER "; " SLOT "; value: any", API_DONE,
     "Sets this mod's data on the item in a slot; nil removes it."},
    {0}};

const ApiPart slot_api = {functions};
