/* The Lua functions for blocks, players, items and messages. A wrong argument is an error; what
 * cannot be done just now returns nil and the reason. */
#include "server/game/admission.h"
#include "server/game/block_changes.h"
#include "server/game/chat.h"
#include "server/game/inventory.h"
#include "server/game/movement.h"
#include "server/game/tickets.h"
#include "server/plugin/plugin.h"

int refuse(lua_State *lua, const char *reason) {
    lua_pushnil(lua);
    lua_pushstring(lua, reason);
    return 2;
}

static int succeed(lua_State *lua) {
    lua_pushboolean(lua, true);
    return 1;
}

int refuse_unsaved(lua_State *lua) {
    return refuse(lua, "the server cannot save just now");
}

static lua_Integer check_between(lua_State *lua, int index, lua_Integer min, lua_Integer max) {
    lua_Integer value = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, value >= min && value <= max, index, "out of range");
    return value;
}

/* False if it is outside the world. */
static bool check_cell(lua_State *lua, BlockPos *cell) {
    int32_t axes[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_Integer value = luaL_checkinteger(lua, 1 + axis);
        axes[axis] = (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
    }
    *cell = (BlockPos){axes[0], axes[1], axes[2]};
    return block_in_world(*cell);
}

static int get_block(lua_State *lua) {
    const Game *game = game_of(lua);
    BlockPos cell;
    if (!check_cell(lua, &cell) || !world_chunk(game->world, chunk_containing(cell))) {
        return refuse(lua, "not loaded");
    }
    lua_pushstring(lua, game->content->blocks.items[game_block(game, cell)].text);
    return 1;
}

static int set_block(lua_State *lua) {
    Game *game = game_of(lua);
    BlockPos cell;
    bool loaded = check_cell(lua, &cell) && world_area_ready(game->world, chunk_containing(cell)) &&
                  !game_is_set_aside(game, cell);
    const char *name = check_plain_text(lua, 4, BLOCK_TEXT_MAX);
    BlockId id;
    Error error;
    sandbox_enter_host();
    bool known = block_table_find_defined(&game->content->blocks, name, &id, &error);
    if (known && loaded && !game->saving.failing) {
        game_set_block(game, cell, id);
    }
    sandbox_leave_host();
    luaL_argcheck(lua, known, 4, error.message);
    return !loaded                ? refuse(lua, "not loaded")
           : game->saving.failing ? refuse_unsaved(lua)
                                  : succeed(lua);
}

/* NULL if nobody of that name has joined. */
static Account *find_account(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    sandbox_enter_host();
    Account *account = roster_by_name(&game_of(lua)->roster, name);
    sandbox_leave_host();
    return account && !account->row.is_damaged ? account : NULL;
}

static Account *check_account(lua_State *lua) {
    Account *account = find_account(lua);
    luaL_argcheck(lua, account, 1, "nobody of that name has joined");
    return account;
}

static int players(lua_State *lua) {
    const Game *game = game_of(lua);
    lua_createtable(lua, (int)game->players.count, 0);
    ARRAY_EACH (i, &game->players) {
        lua_pushstring(lua, game->players.items[i]->account->row.name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int player(lua_State *lua) {
    const Account *account = find_account(lua);
    if (!account) {
        return refuse(lua, "nobody of that name has joined");
    }
    Vector feet = account_feet(account);
    const char *const texts[][2] = {{"name", account->row.name},
                                    {"role", role_name(account_role(game_of(lua), account))},
                                    {"mode", mode_names[account->row.mode]}};
    lua_createtable(lua, 0, 7);
    for (int i = 0; i < 3; i++) {
        lua_pushstring(lua, texts[i][1]);
        lua_setfield(lua, -2, texts[i][0]);
        lua_pushnumber(lua, (lua_Number)feet.axis[i] / UNIT);
        lua_setfield(lua, -2, (char[]){(char)('x' + i), '\0'});
    }
    lua_pushboolean(lua, account->player != NULL);
    lua_setfield(lua, -2, "online");
    return 1;
}

static int teleport(lua_State *lua) {
    Account *account = check_account(lua);
    Vector feet;
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = luaL_checknumber(lua, 2 + axis);
        bool inside = axis == AXIS_Y ? value >= 0 && value <= FEET_HEIGHT_MAX
                                     : value >= -WORLD_EDGE && value <= WORLD_EDGE;
        luaL_argcheck(lua, inside, 2 + axis, "outside the world");
        feet.axis[axis] = (int64_t)(value * UNIT);
    }
    sandbox_enter_host();
    movement_teleport(game_of(lua), account, feet);
    sandbox_leave_host();
    return succeed(lua);
}

static ItemId check_item(lua_State *lua) {
    ItemId item = item_named(&game_of(lua)->content->items, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, item != ITEM_NONE, 2, "there is no such item");
    return item;
}

static lua_Integer held_count(const Account *account, ItemId item) {
    lua_Integer count = 0;
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        count += account->row.slots[slot].item == item ? account->row.slots[slot].count : 0;
    }
    return count;
}

static int count_items(lua_State *lua) {
    const Account *account = check_account(lua);
    lua_pushinteger(lua, held_count(account, check_item(lua)));
    return 1;
}

/* An item whose definition is gone can be counted and taken, but not given. */
static int give(lua_State *lua) {
    Account *account = check_account(lua);
    ItemId item = check_item(lua);
    luaL_argcheck(lua, !game_of(lua)->content->items.items[item].missing, 2,
                  "there is no such item");
    lua_Integer count = lua_isnoneornil(lua, 3) ? 1 : check_between(lua, 3, 0, INT32_MAX);
    if (game_of(lua)->saving.failing) {
        return refuse_unsaved(lua);
    }
    sandbox_enter_host();
    count -= inventory_add(game_of(lua), account, item, 0, (uint32_t)count);
    sandbox_leave_host();
    lua_pushinteger(lua, count);
    return 1;
}

static int take(lua_State *lua) {
    Account *account = check_account(lua);
    ItemId item = check_item(lua);
    lua_Integer count = lua_isnoneornil(lua, 3) ? 1 : check_between(lua, 3, 0, INT32_MAX);
    if (game_of(lua)->saving.failing || held_count(account, item) < count) {
        return game_of(lua)->saving.failing ? refuse_unsaved(lua)
                                            : refuse(lua, "they have too few");
    }
    sandbox_enter_host();
    slots_take(inventory_slots(game_of(lua), account), item, count);
    inventory_changed(game_of(lua), account);
    sandbox_leave_host();
    return succeed(lua);
}

static int say(lua_State *lua) {
    const char *text = check_plain_text(lua, 1, CHAT_TEXT_MAX);
    sandbox_enter_host();
    ARRAY_EACH (i, &game_of(lua)->players) {
        chat_tell_if_room(game_of(lua)->players.items[i], text);
    }
    sandbox_leave_host();
    return succeed(lua);
}

static int tell(lua_State *lua) {
    const Player *listener = check_account(lua)->player;
    const char *text = check_plain_text(lua, 2, CHAT_TEXT_MAX);
    if (!listener) {
        return refuse(lua, "not online");
    }
    sandbox_enter_host();
    chat_tell_if_room(listener, text);
    sandbox_leave_host();
    return succeed(lua);
}

/* After the tick, since the player may be in the middle of something. */
static int kick(lua_State *lua) {
    const Account *account = check_account(lua);
    const char *reason =
        lua_isnoneornil(lua, 2) ? "you were kicked" : check_plain_text(lua, 2, CHAT_TEXT_MAX);
    Plugins *plugins = plugin_of(lua)->plugins;
    if (!account->player || plugins->kicks.count == KICKS_WAITING_MAX) {
        return refuse(lua, account->player ? "too many kicks are waiting" : "not online");
    }
    sandbox_enter_host();
    Kick waiting = {account->row.id, account->player->serial};
    text_print(waiting.reason, sizeof waiting.reason, "%s", reason);
    ARRAY_PUSH(&plugins->kicks, waiting);
    sandbox_leave_host();
    return succeed(lua);
}

static int transfer(lua_State *lua) {
    const Player *traveller = check_account(lua)->player;
    const char *world = luaL_checkstring(lua, 2);
    Error error;
    sandbox_enter_host();
    bool sent = traveller ? ticket_send(game_of(lua), traveller, world, &error)
                          : FAIL(&error, "not online");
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
