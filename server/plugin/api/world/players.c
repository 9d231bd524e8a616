/* The Lua functions for players. */
#include "server/access/mutes.h"
#include "server/access/tickets.h"
#include "server/game/items/inventory.h"
#include "server/game/players/movement.h"
#include "server/game/vitals/beds.h"
#include "server/game/vitals/food.h"
#include "server/game/vitals/health.h"
#include "server/plugin/api/world/stacks.h"
#include "server/plugin/values.h"

static int players(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    lua_createtable(lua, (int)players_online(sim)->count, 0);
    ARRAY_EACH (i, players_online(sim)) {
        lua_pushstring(lua, players_online(sim)->items[i]->account->name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static json_t *player_json(const Plugin *plugin, const Account *account) {
    const Sim *sim = plugin->plugins->sim;
    const Inventory *inventory = &account->inventory;
    Look look = account->entity ? account->entity->look : account->look;
    Face facing = (Face)((uint16_t)(look.yaw + QUARTER_TURN / 2) / QUARTER_TURN);
    json_t *json = memory_checked(
        json_pack("{s:s,s:s,s:s,s:b,s:b,s:i,s:i,s:f,s:s,s:o*}", "name", account->name, "role",
                  role_name(account_role(sim, account)), "mode", mode_names[account->mode],
                  "online", account->entity != NULL, "muted", mute_find(sim, account, &(Mute){0}),
                  "health", account_health(account), "food", account_food(account), "pitch",
                  degrees_of(look.pitch), "facing", face_names[facing], "hand",
                  stack_json(plugin, inventory->slots[inventory->selected])));
    if (account->entity) {
        reply_put(json, "language", json_string(account_player(account)->language.text));
    }
    put_place(json, landing_expected_feet(sim, account), look.yaw);
    return json;
}

static int player(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, 1, &account);
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    value_hand_over(lua, player_json(plugin_of(lua), account));
    return 1;
}

static int set_mode(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, 1, &account);
    int mode;
    if (!text_to_choice(name_at(lua, 2), mode_names, &mode, &(Error){{0}}) || fault) {
        return refuse(lua, fault ? fault : "a mode is survival or creative");
    }
    sandbox_enter_host();
    account_set_mode(sim_of(lua), account, (Mode)mode);
    sandbox_leave_host();
    return succeed(lua);
}

static int feed(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, 1, &account);
    lua_Number points = lua_isnoneornil(lua, 2) ? FOOD_MAX : number_at(lua, 2);
    if (fault || points != floor(points)) {
        return refuse(lua, fault ? fault : "points are a whole number");
    }
    sandbox_enter_host();
    account_feed(sim_of(lua), account, (int)CLAMP(points, -FOOD_MAX, FOOD_MAX));
    sandbox_leave_host();
    return succeed(lua);
}

static int set_respawn(lua_State *lua) {
    Account *account;
    BlockPos cell;
    bool is_given = !lua_isnoneornil(lua, 2);
    const char *fault = take_account(lua, 1, &account);
    if (fault || (is_given && (fault = take_cell(lua, 2, &cell)))) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    beds_set_place(sim_of(lua), account, is_given ? &cell : NULL);
    sandbox_leave_host();
    return succeed(lua);
}

static int teleport(lua_State *lua) {
    Account *account;
    const char *fault = take_account(lua, 1, &account);
    Vector feet;
    fault = fault ? fault : take_point(lua, 2, &feet);
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    movement_teleport(sim_of(lua), account, feet);
    sandbox_leave_host();
    return succeed(lua);
}

/* After the tick, since the player may be in the middle of something. A reason that is too long is
 * cut, or a player could escape by what they make it quote. */
static int kick(lua_State *lua) {
    Player *player;
    const char *fault = take_player(lua, 1, &player);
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
    Player *traveller;
    const char *fault = take_player(lua, 1, &traveller), *world = name_at(lua, 2);
    if (fault || !network_world_named(sim_of(lua), world)) {
        return refuse(lua, fault ? fault : "the network has no world of that name");
    }
    Error error;
    sandbox_enter_host();
    bool sent = session_transfer(traveller->session, world, &error);
    sandbox_leave_host();
    return sent ? succeed(lua) : refuse(lua, error.message);
}

static const ApiFunction functions[] = {
    {"players", players, API_READS, "", "string[]", "The names of those online."},
    {"player", player, API_READS, "name: string", "hamlet.Player?; string?",
     "Anyone who has joined."},
    {"set_mode", set_mode, API_ACTS, "player: string; mode: \"survival\"|\"creative\"", API_DONE,
     "Sets how they play."},
    {"feed", feed, API_ACTS, "player: string; points?: integer", API_DONE,
     "Gives them all food, or so much; less than 0 takes some."},
    {"set_respawn", set_respawn, API_ACTS, "player: string; x?: number; y?: number; z?: number",
     API_DONE, "Sets where they come back after death; without a place, the spawn."},
    {"teleport", teleport, API_ACTS, "player: string; " API_CELL, API_DONE,
     "Puts their feet there."},
    {"kick", kick, API_READS, "player: string; reason?: string", API_DONE,
     "Disconnects them at the end of the tick."},
    {"transfer", transfer, API_ACTS, "player: string; world: string", API_DONE,
     "Sends them to another world."},
    {0}};

static const ApiClass classes[] = {
    {"Player",
     "name: string; role: string; mode: string; online: boolean; muted: boolean; " API_CELL
     "; yaw: number; pitch: number; facing: string; health: integer; food: integer; hand?: "
     "hamlet.Stack; language?: string"},
    {0}};

const ApiPart player_api = {functions, classes};
