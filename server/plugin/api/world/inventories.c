/* The Lua functions for what players carry. */
#include "server/game/items/inventory.h"
#include "server/plugin/api/arguments.h"

typedef struct {
    Account *account;
    ItemId item;
    lua_Integer count;
} Goods;

static const char *take_goods(lua_State *lua, Goods *goods) {
    const char *fault = take_account(lua, 1, &goods->account);
    goods->item = item_named(&sim_of(lua)->content->items, name_at(lua, 2));
    lua_Number count = lua_isnoneornil(lua, 3) ? 1 : number_at(lua, 3);
    bool is_count = count >= 0 && count <= INT32_MAX && count == floor(count);
    goods->count = is_count ? (lua_Integer)count : 0;
    return fault                      ? fault
           : goods->item == ITEM_NONE ? "there is no such item"
           : is_count                 ? NULL
                                      : "a count is a whole number, from 0";
}

static lua_Integer held_count(const Account *account, ItemId item) {
    lua_Integer count = 0;
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        count +=
            account->inventory.slots[slot].item == item ? account->inventory.slots[slot].count : 0;
    }
    return count;
}

static int count_items(lua_State *lua) {
    lua_settop(lua, 2);
    Goods goods;
    const char *fault = take_goods(lua, &goods);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_pushinteger(lua, held_count(goods.account, goods.item));
    return 1;
}

/* An item whose definition is gone can be counted and taken, but not given. */
static int give(lua_State *lua) {
    Sim *sim = sim_of(lua);
    Goods goods;
    const char *fault = take_goods(lua, &goods);
    if (fault || sim->content->items.items[goods.item].missing) {
        return refuse(lua, fault ? fault : "there is no such item");
    }
    Drop pile = {.item = goods.item, .count = (uint32_t)goods.count};
    Verdict refusal;
    sandbox_enter_host();
    bool is_done = inventory_give(sim, (Cause){BY_MOD}, goods.account, &pile, &refusal);
    sandbox_leave_host();
    if (!is_done) {
        return refuse(lua, refusal.text);
    }
    lua_pushinteger(lua, goods.count - pile.count);
    return 1;
}

static int take(lua_State *lua) {
    Goods goods;
    const char *fault = take_goods(lua, &goods);
    if (fault) {
        return refuse(lua, fault);
    }
    Verdict refusal;
    sandbox_enter_host();
    bool is_done = inventory_take(sim_of(lua), (Cause){BY_MOD}, goods.account, goods.item,
                                  goods.count, &refusal);
    sandbox_leave_host();
    return is_done ? succeed(lua) : refuse(lua, refusal.text);
}

static const ApiFunction functions[] = {
    {"count", count_items, API_READS, "player: string; item: string", "integer?; string?",
     "How many they have."},
    {"give", give, API_ACTS, "player: string; item: string; count?: integer", "integer?; string?",
     "Gives items, and returns how many fitted."},
    {"take", take, API_ACTS, "player: string; item: string; count?: integer", API_DONE,
     "Takes all, or none."},
    {0}};

const ApiPart inventory_api = {functions};
