/* One running plugin, shared by the files of this folder. */
#pragma once

#include <math.h>

#include "server/plugin/plugins.h"
#include "server/plugin/sandbox.h"
#include "server/plugin/time_share.h"
#include "server/report/reply.h"

enum { HANDLERS_MAX = 256, TIMERS_MAX = 1024, COMMANDS_MAX = 64, STORE_BYTES_MAX = 4 << 20 };

/* Functions are references into the state's registry. */
typedef struct {
    EventType type;
    int function;
} Handler;

typedef struct {
    int64_t id;
    uint64_t due_tick, period; /* the period is 0 for one that runs once */
    int function;
} Timer;

typedef struct {
    AddedCommand command;
    int function;
} PluginCommand;

/* An event that has happened, and that the plugin has yet to hear of. */
typedef struct {
    ListLink link;
    Event event;
} Report;

typedef struct {
    List list; /* oldest first */
    size_t count;
} Reports;

typedef struct {
    Plugins *plugins;
    char name[BLOCK_WORD_MAX + 1], store_kind[BLOCK_WORD_MAX + 8];
    Sandbox *sandbox; /* NULL once it is stopped; its handlers and commands stay, and fail */
    ARRAY(Handler) handlers;
    ARRAY(Timer) timers;
    ARRAY(PluginCommand) commands;
    Reports reports;
    int64_t last_timer;
    size_t store_bytes;
    Ledger time;
    Allowance log_lines, failure_lines, lateness_lines;
    size_t unlogged_failures;
    Error last_failure;
} Plugin;

typedef ARRAY(Plugin *) PluginList;

typedef struct {
    uint32_t player;
    uint64_t serial;
    char reason[CHAT_TEXT_MAX + 1];
} Kick;

struct Plugins {
    Game *game;
    bool (*is_built_in)(const char *command);
    PluginList all; /* by name */
    TimeShare share;
    int64_t work_left_us; /* for reports and timers, in this tick */
    ARRAY(Kick) kicks;    /* at most one for each connection */
    bool changed;         /* what some plugin listens to, or its commands */
};

/* The parts of the table `hamlet`. */
extern const luaL_Reg hook_functions[], world_functions[], store_functions[];

static inline Plugin *plugin_of(lua_State *lua) {
    return sandbox_owner(lua);
}

static inline Game *game_of(lua_State *lua) {
    return plugin_of(lua)->plugins->game;
}

/* For the functions of the table `hamlet`. A wrong type of argument is an error. A wrong value,
 * which may be what a player typed, returns nil and a reason that does not quote it. */
static inline int refuse(lua_State *lua, const char *reason) {
    lua_pushnil(lua);
    lua_pushstring(lua, reason);
    return 2;
}

static inline int refuse_unsaved(lua_State *lua) {
    return refuse(lua, "the server cannot save just now");
}

static inline int succeed(lua_State *lua) {
    lua_pushboolean(lua, true);
    return 1;
}

/* NULL if the text is longer than that, or not printable. */
static inline const char *plain_text_at(lua_State *lua, int index, size_t size_max) {
    size_t size;
    const char *text = luaL_checklstring(lua, index, &size);
    return size <= size_max && text_is_printable(text, size) ? text : NULL;
}

/* NaN, which is in no range, for a text that is no number. */
static inline lua_Number number_at(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING && !lua_isnumber(lua, index)
               ? NAN
               : luaL_checknumber(lua, index);
}

size_t store_size(const Plugin *plugin);
/* NULL if it has none. */
const PluginCommand *plugin_command_named(const Plugin *plugin, const char *name);

/* NULL, with the cause, if its text fails. */
Plugin *plugin_start(Plugins *plugins, const Source *source, Error *error);
void plugin_free(Plugin *plugin);

/* Whether a call on behalf of that player, or of NO_PLAYER, may start now. */
bool plugin_has_time(Plugin *plugin, uint32_t player);
/* Runs `body` within the limits of one call, on the player's time. A failure is logged, without the
 * words of `secret`, which may be NULL. */
bool plugin_run(Plugin *plugin, uint32_t player, lua_CFunction body, void *context,
                const char *secret);
/* Logs the failures that came too fast, once there is room. */
void plugin_log_failures(Plugin *plugin);
