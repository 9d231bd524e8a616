/* One running plugin, shared by the files of this folder. */
#pragma once

#include <math.h>

#include "server/plugin/plugins.h"
#include "server/plugin/sandbox.h"
#include "server/plugin/time_share.h"
#include "server/report/reply.h"

enum { HANDLERS_MAX = 256, COMMANDS_MAX = 64, STORE_BYTES_MAX = 4 << 20 };
/* While this many events wait to be heard, any more but leaves are dropped. */
enum { EVENTS_WAITING_MAX = 65536 };
enum { NO_PLAYER = 0 }; /* the console, or the plugin itself */

/* With a plugin's name, the kind of the key-values that are its store. */
#define STORE_PREFIX "plugin "

/* What a call goes back to. A timer inherits it from the call that sets it. A zeroed one stands for
 * the plugin's file. */
typedef struct {
    uint32_t player;
    int origin; /* the function of the handler or command */
    bool is_timer;
    bool has_arguments; /* of a command, which must stay out of the log */
    bool is_muted;      /* it may change nothing outside the plugin, and only kick */
    bool is_private;    /* it has a private message, so it speaks only to the sender */
} Trigger;

/* Whose time and whose count a timer uses. It is not the player's own, nor that of their other
 * timers, or they could put off a timer that is set against them. */
static inline uint64_t timer_owner(Trigger trigger) {
    return (uint64_t)trigger.origin << 32 | trigger.player;
}

/* Functions are references into the state's registry. */
typedef struct {
    EventType type;
    int function;
} Handler;

typedef struct {
    int64_t id;
    uint64_t due_tick, period; /* the period is 0 for one that runs once */
    int function;
    Trigger trigger;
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

/* The failures of one handler or command at one line. */
typedef struct {
    char place[SANDBOX_PLACE_SIZE];
    int origin;
    Allowance lines;
    size_t unlogged;
    Error last;
} FailureSite;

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
    Trigger trigger;       /* of the call that is running */
    const char *limit_met; /* in that call, such as "timers"; or NULL */
    Allowance log_lines, lateness_lines;
    ARRAY(FailureSite) failures;
} Plugin;

typedef ARRAY(Plugin *) PluginList;

typedef struct {
    uint32_t player;
    uint64_t serial;
    char reason[CHAT_TEXT_MAX + 1];
} Kick;

struct Plugins {
    Sim *sim;
    Shell *shell;
    Listener listener;
    ARRAY(Event) events; /* that have happened, and that no plugin has been handed yet */
    PluginList all;      /* by name */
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

static inline Sim *sim_of(lua_State *lua) {
    return plugin_of(lua)->plugins->sim;
}

/* For the functions of the table `hamlet`. A wrong type of argument is an error. A wrong value,
 * which may be what a player typed, returns nil and a reason that does not quote it. */
static inline int refuse(lua_State *lua, const char *reason) {
    lua_pushnil(lua);
    lua_pushstring(lua, reason);
    return 2;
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
/* Each is NULL if it has none. */
const PluginCommand *plugin_command_named(const Plugin *plugin, const char *name);
Timer *plugin_timer_with_id(const Plugin *plugin, lua_Number id);

/* NULL, with the cause, if its text fails. */
Plugin *plugin_start(Plugins *plugins, const Source *source, Error *error);
void plugin_free(Plugin *plugin);

bool plugin_has_time(Plugin *plugin, Trigger trigger);
/* Runs `body` within the limits of one call. A failure is logged; `error` is for no log, as it may
 * quote a command's arguments. */
bool plugin_run(Plugin *plugin, Trigger trigger, lua_CFunction body, void *context, Error *error);
/* Logs the failures that came too fast, once there is room. */
void plugin_log_failures(Plugin *plugin);
