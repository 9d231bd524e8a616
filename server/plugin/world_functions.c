/* The Lua functions for blocks, players, items and messages. */
#include "server/access/mutes.h"
#include "server/access/tickets.h"
#include "server/game/items/inventory.h"
#include "server/game/players/movement.h"
#include "server/plugin/plugin.h"
#include "server/stream/chat.h"

static const char text_rule[] = "a message is one line of UTF-8, of up to 256 bytes";
static const char no_number[] = "a coordinate is no number";

/* Each take_ function reads arguments, and returns why they will not do, or NULL. This one takes
 * the block that holds a point, in land that can be read. */
static const char *take_cell(lua_State *lua, BlockPos *cell) {
    int32_t axes[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = floor(number_at(lua, 1 + axis));
        if (isnan(value)) {
            return no_number;
        }
        axes[axis] = value > INT32_MIN && value < INT32_MAX ? (int32_t)value : INT32_MIN;
    }
    *cell = (BlockPos){axes[0], axes[1], axes[2]};
    if (!block_in_world(*cell)) {
        return "outside the world";
    }
    const World *world = sim_of(lua)->world;
    ChunkPos chunk = chunk_containing(*cell);
    return world_is_set_aside(world, chunk) ? "the land there is damaged"
           : world_chunk(world, chunk)      ? NULL
                                            : "not loaded";
}

/* Empty for a text that can be the name of nothing. */
static const char *name_at(lua_State *lua, int index) {
    const char *name = plain_text_at(lua, index, CHAT_TEXT_MAX);
    return name ? name : "";
}

static const char *take_account(lua_State *lua, Account **account) {
    const char *name = name_at(lua, 1);
    sandbox_enter_host();
    *account = account_by_name(sim_of(lua), name);
    sandbox_leave_host();
    return !*account                ? "nobody of that name has joined"
           : (*account)->is_damaged ? "that player's record is damaged"
                                    : NULL;
}

static const char *take_player(lua_State *lua, const Player **player) {
    Account *account;
    const char *fault = take_account(lua, &account);
    *player = fault ? NULL : account_player(account);
    return fault || *player ? fault : "not online";
}

typedef struct {
    Account *account;
    ItemId item;
    lua_Integer count;
} Goods;

static const char *take_goods(lua_State *lua, Goods *goods) {
    const char *fault = take_account(lua, &goods->account);
    goods->item = item_named(&sim_of(lua)->content->items, name_at(lua, 2));
    lua_Number count = lua_isnoneornil(lua, 3) ? 1 : number_at(lua, 3);
    bool is_count = count >= 0 && count <= INT32_MAX && count == floor(count);
    goods->count = is_count ? (lua_Integer)count : 0;
    return fault                      ? fault
           : goods->item == ITEM_NONE ? "there is no such item"
           : is_count                 ? NULL
                                      : "a count is a whole number, from 0";
}

static int get_block(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    BlockPos cell;
    const char *fault = take_cell(lua, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_pushstring(lua, sim->content->blocks.items[sim_block(sim, cell)].text);
    return 1;
}

static int set_block(lua_State *lua) {
    Sim *sim = sim_of(lua);
    const char *name = name_at(lua, 4);
    BlockId id;
    Error unused; /* it quotes the name */
    sandbox_enter_host();
    bool is_known = block_table_find_defined(&sim->content->blocks, name, &id, &unused);
    sandbox_leave_host();
    BlockPos cell;
    const char *fault = take_cell(lua, &cell);
    if (!is_known || fault) {
        return refuse(lua, is_known ? fault : "there is no such block");
    }
    Verdict refusal;
    sandbox_enter_host();
    Change change = {sim, {BY_MOD}};
    change_set_block(&change, cell, id);
    bool is_done = change_commit(&change, &refusal);
    sandbox_leave_host();
    return is_done                                    ? succeed(lua)
           : strcmp(refusal.error, "not_loaded") == 0 ? refuse(lua, "not loaded")
           : strcmp(refusal.error, "unreadable") == 0 ? refuse(lua, "the land there is damaged")
                                                      : refuse(lua, refusal.text);
}

static int players(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    lua_createtable(lua, (int)players_online(sim)->count, 0);
    ARRAY_EACH (i, players_online(sim)) {
        lua_pushstring(lua, players_online(sim)->items[i]->account->name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int player(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, &account);
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    Vector feet = landing_expected_feet(sim_of(lua), account);
    sandbox_leave_host();
    const char *const texts[][2] = {{"name", account->name},
                                    {"role", role_name(account_role(sim_of(lua), account))},
                                    {"mode", mode_names[account->mode]}};
    lua_createtable(lua, 0, 7);
    for (int i = 0; i < 3; i++) {
        lua_pushstring(lua, texts[i][1]);
        lua_setfield(lua, -2, texts[i][0]);
        lua_pushnumber(lua, (lua_Number)feet.axis[i] / UNIT);
        lua_setfield(lua, -2, (char[]){(char)('x' + i), '\0'});
    }
    lua_pushboolean(lua, account->entity != NULL);
    lua_setfield(lua, -2, "online");
    lua_pushboolean(lua, mute_find(sim_of(lua), account, &(Mute){0}));
    lua_setfield(lua, -2, "muted");
    return 1;
}

static int teleport(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, &account);
    Vector feet;
    for (int axis = 0; axis < 3 && !fault; axis++) {
        lua_Number value = number_at(lua, 2 + axis);
        bool inside = axis == AXIS_Y ? value >= 0 && value <= FEET_HEIGHT_MAX
                                     : value >= -WORLD_EDGE && value <= WORLD_EDGE;
        fault = inside ? NULL : isnan(value) ? no_number : "outside the world";
        feet.axis[axis] = inside ? (int64_t)(value * UNIT) : 0;
    }
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    movement_teleport(sim_of(lua), account, feet);
    sandbox_leave_host();
    return succeed(lua);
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

/* A plugin that repeats what a player typed must not publish a private message, nor get round a
 * mute or an ignore. */
static void speak(lua_State *lua, const Player *listener, const char *text) {
    const Sim *sim = sim_of(lua);
    Trigger trigger = plugin_of(lua)->trigger;
    const Account *typist = account_by_id(sim, trigger.player);
    bool may_quote = typist && trigger.has_arguments && !trigger.is_timer;
    bool is_withheld =
        trigger.is_private || (may_quote && (mute_find(sim, typist, &(Mute){0}) ||
                                             ignores(sim, listener->account, typist)));
    if (!is_withheld || typist == listener->account) {
        chat_tell_if_room(listener, text);
    }
}

static int say(lua_State *lua) {
    const char *text = plain_text_at(lua, 1, CHAT_TEXT_MAX);
    if (!text) {
        return refuse(lua, text_rule);
    }
    sandbox_enter_host();
    ARRAY_EACH (i, players_online(sim_of(lua))) {
        speak(lua, players_online(sim_of(lua))->items[i], text);
    }
    sandbox_leave_host();
    return succeed(lua);
}

static int tell(lua_State *lua) {
    const Player *listener;
    const char *fault = take_player(lua, &listener), *text = plain_text_at(lua, 2, CHAT_TEXT_MAX);
    if (fault || !text) {
        return refuse(lua, fault ? fault : text_rule);
    }
    sandbox_enter_host();
    speak(lua, listener, text);
    sandbox_leave_host();
    return succeed(lua);
}

/* After the tick, since the player may be in the middle of something. A reason that is too long is
 * cut, or a player could escape by what they make it quote. */
static int kick(lua_State *lua) {
    const Player *player;
    const char *fault = take_player(lua, &player);
    const char *reason = luaL_optstring(lua, 2, "you were kicked");
    if (fault) {
        return refuse(lua, fault);
    }
    Plugins *plugins = plugin_of(lua)->plugins;
    Kick waiting = {player->account->id, player->serial};
    ARRAY_EACH (i, &plugins->kicks) {
        if (plugins->kicks.items[i].serial == waiting.serial) {
            return succeed(lua);
        }
    }
    sandbox_enter_host();
    text_print(waiting.reason, sizeof waiting.reason, "%s", reason);
    ARRAY_PUSH(&plugins->kicks, waiting);
    sandbox_leave_host();
    return succeed(lua);
}

static int transfer(lua_State *lua) {
    const Player *traveller;
    const char *fault = take_player(lua, &traveller), *world = name_at(lua, 2);
    if (fault || !network_world_named(sim_of(lua), world)) {
        return refuse(lua, fault ? fault : "the network has no world of that name");
    }
    Error error;
    sandbox_enter_host();
    bool sent = session_transfer(traveller->session, world, &error);
    sandbox_leave_host();
    return sent ? succeed(lua) : refuse(lua, error.message);
}

const luaL_Reg world_functions[] = {{"get_block", get_block},
                                    {"set_block", set_block},
                                    {"players", players},
                                    {"player", player},
                                    {"teleport", teleport},
                                    {"count", count_items},
                                    {"give", give},
                                    {"take", take},
                                    {"say", say},
                                    {"tell", tell},
                                    {"kick", kick},
                                    {"transfer", transfer},
                                    {NULL, NULL}};
