/* The Lua functions for what players carry, what containers hold, and dropping items. */
#include "server/game/items/ground.h"
#include "server/game/items/item_data.h"
#include "server/plugin/api/world/definitions.h"
#include "server/plugin/api/world/holder_calls.h"
#include "server/sim/commits.h"

/* An item or a stack, and perhaps a count. */
static const char *take_count(lua_State *lua, int index, HolderCall *call) {
    if (!lua_istable(lua, index)) {
        lua_pushstring(lua, name_at(lua, index));
        lua_replace(lua, index);
    }
    bool is_given = !lua_isnoneornil(lua, index + 1);
    lua_Number count = call->count = is_given ? number_at(lua, index + 1) : -1;
    return !is_given || (count >= 0 && count <= INT32_MAX && count == floor(count))
               ? NULL
               : "a count is a whole number, from 0";
}

/* An item whose definition is gone can be counted, taken and put back, but not given. */
static bool read_items(HolderCall *call, bool is_given) {
    Items *items = &call->items;
    if (!items_read(call->plugin, call->value, items, &call->complaint)) {
        return false;
    }
    items->count = call->count >= 0 ? (int64_t)call->count : items->count;
    const Item *item = &call->plugin->plugins->sim->content->items.items[items->item];
    return (items->item != ITEM_NONE && !(is_given && item->missing)) ||
           DECLINE(&call->complaint, NO_SUCH_ITEM);
}

static json_t *describe_player(const HolderCall *call) {
    const Inventory *inventory = &call->account->inventory;
    json_t *armour = memory_checked(json_object());
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        if (inventory->worn[part].count) {
            reply_put(armour, armour_names[part], stack_json(call->plugin, inventory->worn[part]));
        }
    }
    return json_pack("{s:i,s:o*,s:o}", "selected", inventory->selected + 1, "hand",
                     stack_json(call->plugin, inventory->slots[inventory->selected]), "armour",
                     armour);
}

static json_t *describe_container(const Holder *holder) {
    const Container *container = &holder->container;
    const char *recipe = holder->copy.row.recipe;
    return json_pack("{s:s,s:i,s:i,s:i,s:s*}", "name", container_name(holder->sim, container), "x",
                     container->position.x, "y", container->position.y, "z", container->position.z,
                     "recipe", *recipe ? recipe : NULL);
}

static json_t *describe(HolderCall *call) {
    if (!holder_call_open(call)) {
        return NULL;
    }
    json_t *slots = memory_checked(json_array());
    for (int i = 0; i < call->holder.slots.count; i++) {
        json_t *stack = stack_json(call->plugin, call->holder.slots.stacks[i]);
        reply_append(slots, stack ? stack : json_false());
    }
    json_t *result =
        memory_checked(call->account ? describe_player(call) : describe_container(&call->holder));
    reply_put(result, "slots", slots);
    return result;
}

/* An item, or a #tag. */
static bool read_wanted(HolderCall *call, Ingredient *wanted) {
    const char *name = json_string_value(call->value);
    if (!name || name[0] != '#') {
        bool is_read = read_items(call, false);
        *wanted = (Ingredient){call->items.item};
        return is_read;
    }
    *wanted = (Ingredient){ITEM_NONE};
    text_print(wanted->tag, sizeof wanted->tag, "%s", name + 1);
    text_make_lower(wanted->tag);
    call->items.count = call->count >= 0 ? (int64_t)call->count : 1;
    return (strlen(name + 1) < sizeof wanted->tag && block_word_is_valid(wanted->tag) &&
            ingredient_stack(wanted, &call->plugin->plugins->sim->content->items)) ||
           DECLINE(&call->complaint, "no item has that tag");
}

/* Of a tag's items, the one in the earliest slot goes first. Returns how many it took. */
static int64_t take_wanted(Holder *holder, const Ingredient *wanted, int64_t most) {
    int64_t taken = 0;
    for (int i = 0; i < holder->slots.count && taken < most; i++) {
        Stack stack = holder->slots.stacks[i];
        if (stack.count && ingredient_accepts(wanted, &holder->sim->content->items, stack.item)) {
            taken += holder_take(holder, stack.item, most - taken);
        }
    }
    return taken;
}

static json_t *count_items(HolderCall *call) {
    Ingredient wanted;
    return read_wanted(call, &wanted) && holder_call_open(call)
               ? json_integer(take_wanted(&call->holder, &wanted, INT64_MAX))
               : NULL;
}

static json_t *give_items(HolderCall *call) {
    Sim *sim = call->plugin->plugins->sim;
    Stack stack;
    if (!read_items(call, true) || !holder_call_open(call) ||
        !items_make(sim, &call->items, &stack, &call->complaint)) {
        return NULL;
    }
    int given = holder_add(&call->holder, stack);
    bool is_done = holder_call_commit(call);
    if (call->items.data && !(is_done && given)) {
        stacks_forget(sim, &stack, &(Stack){0}, 1);
    }
    return is_done ? json_integer(given) : NULL;
}

static json_t *take_items(HolderCall *call) {
    const Items *items = &call->items;
    Ingredient wanted;
    return read_wanted(call, &wanted) && holder_call_open(call) &&
                   (take_wanted(&call->holder, &wanted, items->count) == items->count ||
                    DECLINE(&call->complaint,
                            call->account ? "they have too few" : "it holds too few")) &&
                   holder_call_commit(call)
               ? json_true()
               : NULL;
}

static json_t *drop_items(HolderCall *call) {
    Sim *sim = call->plugin->plugins->sim;
    Complaint *complaint = &call->complaint;
    const char *fault = check_loaded(sim, chunk_containing(call->cell));
    Stack stack;
    if (!read_items(call, true) || !(!fault || DECLINE(complaint, "%s", fault)) ||
        !(call->items.count <= UINT16_MAX ||
          DECLINE(complaint, "at most %d are dropped at once", UINT16_MAX)) ||
        !(ground_has_room(sim, call->cell) ||
          DECLINE(complaint, "too much lies on the ground there")) ||
        !commit_check(sim, &complaint->refusal) ||
        !items_make(sim, &call->items, &stack, complaint)) {
        return NULL;
    }
    if (stack.count) {
        ground_drop(sim, call->cell, stack);
    }
    return json_true();
}

static int inventory(lua_State *lua) {
    HolderCall call = {0};
    return holder_serve(lua, &call, take_account(lua, 1, &call.account), 0, describe);
}

static int container(lua_State *lua) {
    HolderCall call = {0};
    return holder_serve(lua, &call, take_cell(lua, 1, &call.cell), 0, describe);
}

static int with_items(lua_State *lua, HolderWork work) {
    HolderCall call = {0};
    const char *fault = take_holder(lua, &call), *miscount = take_count(lua, 2, &call);
    return holder_serve(lua, &call, fault ? fault : miscount, 2, work);
}

static int count(lua_State *lua) {
    lua_settop(lua, 2);
    name_at(lua, 2);
    return with_items(lua, count_items);
}

static int give(lua_State *lua) {
    return with_items(lua, give_items);
}

static int take(lua_State *lua) {
    name_at(lua, 2);
    return with_items(lua, take_items);
}

static int drop(lua_State *lua) {
    HolderCall call = {0};
    const char *fault = take_cell(lua, 1, &call.cell), *miscount = take_count(lua, 4, &call);
    return holder_serve(lua, &call, fault ? fault : miscount, 4, drop_items);
}

#define ITEMS "item: string|hamlet.Stack; count?: integer"

static const ApiFunction functions[] = {
    {"inventory", inventory, API_READS, "player: string", "hamlet.Inventory?; string?",
     "A copy of what they carry and wear."},
    {"container", container, API_READS, API_CELL, "hamlet.Container?; string?",
     "A copy of what a chest, a furnace or a machine holds."},
    {"count", count, API_READS, HOLDER "; item: string", "integer?; string?",
     "How many of an item, or of a #tag, a player or a container has."},
    {"give", give, API_ACTS, HOLDER "; " ITEMS, "integer?; string?",
     "Gives items, and returns how many fitted."},
    {"take", take, API_ACTS, HOLDER "; item: string; count?: integer", API_DONE,
     "Takes that many of an item or a #tag: all, or none."},
    {"drop", drop, API_ACTS, API_CELL "; " ITEMS, API_DONE, "Lays new items on the ground."},
    {0}};

static const ApiClass classes[] = {
    {"Place", API_CELL},
    {"Stack", "item: string; count?: integer; wear?: integer; data?: any; other_data?: string"},
    {"Inventory", "slots: " SLOTS "; selected: integer; hand?: hamlet.Stack; "
                  "armour: table<string, hamlet.Stack>"},
    {"Container", "name: string; " API_CELL "; slots: " SLOTS "; recipe?: string"},
    {0}};

const ApiPart inventory_api = {functions, classes};
