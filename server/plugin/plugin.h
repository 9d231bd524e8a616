/* One running plugin, shared by the files of this folder. */
#pragma once

#include "server/game/players/regions.h"
#include "server/plugin/api.h"
#include "server/plugin/sandbox/sandbox.h"
#include "server/plugin/time_share.h"
#include "server/report/reply.h"

enum { HANDLERS_MAX = 256, COMMANDS_MAX = 64 };
/* While this many events wait to be heard, any more but leaves are dropped. */
enum { EVENTS_WAITING_MAX = 65536 };
enum { NO_PLAYER = 0 }; /* the console, or the plugin itself */

#define PRIVATE_RULE "nothing may leave a call that has a private message"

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

/* For a timer or a callback that the call sets. A greeting may come after a delay, but what goes on
 * and on is the plugin's own work. */
static inline Trigger trigger_for_later(Trigger trigger, bool repeats) {
    bool is_own_work = repeats || trigger.is_timer;
    trigger.is_private &= !is_own_work;
    trigger.is_muted &= !is_own_work;
    trigger.is_timer = true;
    return trigger;
}

/* What an event must be about. Each is NULL where anything will do; the marks are by id. */
typedef struct {
    bool *blocks, *items, *creatures;
    char *region;
} Filter;

/* Functions are references into the state's registry. */
typedef struct {
    EventType type;
    int function;
    Filter filter;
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

/* A zeroed one does nothing. */
typedef struct {
    int function;
    Trigger trigger;
} Callback;

typedef struct {
    Callback callback;
    json_t *arguments; /* NULL if it is only to be dropped */
} CallbackResult;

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

enum { RECENT_SECONDS = 10 };

/* What a plugin has cost since it started. */
typedef struct {
    uint64_t calls, failures, total_us;
    struct {
        uint64_t second, us;
    } recent[RECENT_SECONDS];
} Costs;

struct Plugin {
    Plugins *plugins;
    const Mod *mod;
    char name[BLOCK_WORD_MAX + 1], store_kind[BLOCK_WORD_MAX + 8];
    Sandbox *sandbox; /* NULL once it is stopped; its handlers and commands stay, and fail */
    ARRAY(Handler) handlers;
    uint32_t heard; /* a bit for each type of event that it has one for */
    RegionOwner regions;
    ARRAY(Timer) timers;
    ARRAY(PluginCommand) commands;
    Permissions permissions;
    Reports reports;
    int64_t last_timer;
    TimeDebtor time;
    Costs costs;
    bool is_in_force; /* it and all the others have started */
    bool is_running;
    Plugin *caller;        /* within whose call it runs, or NULL */
    int64_t inner_us;      /* what the plugins that this call has called took */
    Trigger trigger;       /* of the call that is running */
    const char *limit_met; /* in that call, such as "timers"; or NULL */
    Allowance log_lines, lateness_lines;
    ARRAY(FailureSite) failures;
    size_t callbacks; /* that wait */
    ARRAY(CallbackResult) results;
    size_t result_bytes;
    ARRAY(json_t *) held; /* while they are copied into Lua, which may fail */
    ARRAY(void *) states; /* one for each part of the API */
};

typedef ARRAY(Plugin *) PluginList;

typedef struct {
    uint32_t player;
    uint64_t serial;
    char reason[CHAT_TEXT_MAX + 1];
} Kick;

struct Plugins {
    Sim *sim;
    Shell *shell;
    const ApiPart *const *api;
    Listener listener;
    uint32_t *heard_of_block;        /* for the listener */
    char reason[EVENT_TEXT_MAX + 1]; /* of the last refusal */
    int64_t block_work_left_us;      /* for blocks' timers and random ticks, in this tick */
    ARRAY(Event) events; /* that have happened, and that no plugin has been handed yet */
    Mods *mods;
    PluginList all;  /* those of them that have Lua, in load order */
    Plugin *running; /* the innermost, or NULL */
    ARRAY(struct Runner *) runners;
    TimeShare share;
    int64_t work_left_us; /* for reports and timers, in this tick */
    ARRAY(Kick) kicks;    /* at most one for each connection */
    uint64_t loads;
    uint64_t failed_loads; /* whose texts may have stored things */
    bool changed;          /* what some plugin listens to, or its commands */
};

static inline Plugin *plugin_of(lua_State *lua) {
    return sandbox_owner(lua);
}

static inline Sim *sim_of(lua_State *lua) {
    return plugin_of(lua)->plugins->sim;
}

/* Calls that hook of every part of the API which has it. */
#define PLUGIN_CALL_HOOK(plugin, hook)                                                             \
    for (const ApiPart *const *at_ = (plugin)->plugins->api; *at_; at_++)                          \
    (*at_)->hook ? (*at_)->hook(plugin) : (void)0

/* For the part's own file, which alone knows its type. */
void *plugin_state(const Plugin *plugin, const ApiPart *part);
/* Takes the value, which lasts until the call ends or it is released. For the host's work. */
json_t *plugin_hold_value(Plugin *plugin, json_t *value);
/* Drops all but the first `kept` of those that it holds. */
void plugin_release_values(Plugin *plugin, size_t kept);
/* Returns a reference to the function at that index. Raises an error if `count` has reached `most`.
 */
int keep_function(lua_State *lua, int index, size_t count, int most, const char *what);

/* What a function of `hamlet` returns. A wrong type of argument is an error instead. A wrong value,
 * which may be what a player typed, is refused with a reason that does not quote it. */
static inline int refuse(lua_State *lua, const char *reason) {
    lua_pushnil(lua);
    lua_pushstring(lua, reason);
    return 2;
}

static inline int succeed(lua_State *lua) {
    lua_pushboolean(lua, true);
    return 1;
}

/* Each is NULL if it has none. */
const PluginCommand *plugin_command_named(const Plugin *plugin, const char *name);
Timer *plugin_timer_with_id(const Plugin *plugin, lua_Number id);

/* NULL, with the cause, if its text fails. */
Plugin *plugin_start(Plugins *plugins, const Mod *mod, Error *error);
void plugin_free(Plugin *plugin);

bool plugin_has_time(Plugin *plugin, Trigger trigger);
/* Runs `body` within the limits of one call. A failure is logged; `error` is for no log, as it may
 * quote a command's arguments.
 * Within another plugin's call it is the host's work, at that plugin's cost; and an error that Lua
 * raised is then left to the caller to log. */
bool plugin_run(Plugin *plugin, Trigger trigger, lua_CFunction body, void *context, Error *error);
/* For the host's work on a plugin's behalf outside its calls, measured by thread_time_us. */
void plugin_charge(Plugin *plugin, Trigger trigger, int64_t spent_us);
/* For work that is paced in another way, and so takes nothing of the share. It shows in `status`.
 */
void plugin_count_time(Plugin *plugin, int64_t spent_us);
/* Whether it may write one more line to the log just now. */
bool plugin_may_log(Plugin *plugin);
/* NULL if no mod of that name has Lua. While the mods start, it finds only those before. */
Plugin *plugin_named(const Plugins *plugins, const char *name);

/* One that this plugin or another has declared, or NULL. */
const Permission *plugin_permission_named(const Plugin *plugin, const char *name);

/* In failures.c. */

/* Logs the failure of the call that has just ended, or counts it. */
void plugin_note_failure(Plugin *plugin, const Error *error);
/* Logs the failures that came too fast, once there is room. */
void plugin_log_failures(Plugin *plugin);
