/* The Lua functions for players. */
#include "server/access/mutes.h"
#include "server/access/tickets.h"
#include "server/game/players/movement.h"
#include "server/plugin/api/arguments.h"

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
    const char *fault = take_account(lua, 1, &account);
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
    if (account_player(account)) {
        Language language = account_player(account)->language;
        lua_pushstring(lua, language.text);
        lua_setfield(lua, -2, "language");
    }
    lua_pushboolean(lua, mute_find(sim_of(lua), account, &(Mute){0}));
    lua_setfield(lua, -2, "muted");
    return 1;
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
    {"teleport", teleport, API_ACTS, "player: string; " API_CELL, API_DONE,
     "Puts their feet there."},
    {"kick", kick, API_READS, "player: string; reason?: string", API_DONE,
     "Disconnects them at the end of the tick."},
    {"transfer", transfer, API_ACTS, "player: string; world: string", API_DONE,
     "Sends them to another world."},
    {0}};

static const ApiClass classes[] = {
    {"Player", "name: string; role: string; mode: string; online: boolean; muted: boolean; "
               "language?: string; " API_CELL},
    {0}};

const ApiPart player_api = {functions, classes};
