/* One running plugin, shared by the files of this folder. */
#pragma once

#include "server/plugin/plugins.h"
#include "server/plugin/sandbox.h"
#include "server/report/reply.h"

enum {
    HANDLERS_MAX = 256,
    TIMERS_MAX = 1024,
    COMMANDS_MAX = 64,
    KICKS_WAITING_MAX = 4096,
    STORE_BYTES_MAX = 4 << 20
};

/* Functions are references into the state's registry. */
typedef struct {
    EventType type;
    int function;
} Handler;

typedef ARRAY(Handler) Handlers;

typedef struct {
    int64_t id;
    uint64_t due_tick, period; /* the period is 0 for one that runs once */
    int function;
} Timer;

typedef struct {
    AddedCommand command;
    int function;
} PluginCommand;

typedef struct {
    Plugins *plugins;
    Source source;
    char name[BLOCK_WORD_MAX + 1], store_kind[BLOCK_WORD_MAX + 8];
    Sandbox *sandbox; /* NULL once it is disabled */
    Handlers handlers;
    ARRAY(Timer) timers;
    ARRAY(PluginCommand) commands;
    int64_t last_timer;
    size_t store_bytes;
    bool is_guard; /* what it listens to stays refused while it is disabled */
    Allowance failures, time, log_lines;
} Plugin;

typedef struct {
    uint32_t player;
    uint64_t serial;
    char reason[CHAT_TEXT_MAX + 1];
} Kick;

struct Plugins {
    Game *game;
    bool (*is_reserved)(const char *command);
    ARRAY(Plugin *) all; /* by name */
    ARRAY(Kick) kicks;
    bool changed; /* what some plugin listens to, or its commands */
};

extern const char *const event_names[EVENT_COUNT + 1];

/* The parts of the table `hamlet`. */
extern const luaL_Reg hook_functions[], world_functions[], store_functions[];

static inline Plugin *plugin_of(lua_State *lua) {
    return sandbox_owner(lua);
}

static inline Game *game_of(lua_State *lua) {
    return plugin_of(lua)->plugins->game;
}

/* An argument that is printable text of at most `size_max` bytes. */
const char *check_plain_text(lua_State *lua, int index, size_t size_max);
bool plugins_have_command(const Plugins *plugins, const char *name);
/* Returns nil and the reason to Lua. */
int refuse(lua_State *lua, const char *reason);
int refuse_unsaved(lua_State *lua);
size_t store_size(const Plugin *plugin);

/* NULL, with the cause, if its text fails. */
Plugin *plugin_start(Plugins *plugins, const Source *source, Error *error);
void plugin_free(Plugin *plugin);
/* Runs `body` within the plugin's budgets. On a failure it is logged, and may be restarted or
 * disabled, which empties its lists. */
bool plugin_run(Plugin *plugin, lua_CFunction body, void *context);
