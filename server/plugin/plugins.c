/* The set of plugins: loading them, and handing events, timers and commands to each. */
#include <dirent.h>
#include <errno.h>

#include "server/plugin/plugin.h"
#include "server/report/log.h"
#include "server/stream/session.h"

enum { PLUGINS_MAX = 256 };

const char *const event_names[EVENT_COUNT + 1] = {
    "join", "chat", "dig", "place", "form", "leave", "come_apart", "advancement", NULL};

static bool read_entry(const char *folder, const char *file, Sources *sources, Error *error) {
    const char *ending = strrchr(file, '.');
    if (file[0] == '.' || !ending || !text_same_ignoring_case(ending, ".lua")) {
        return true;
    }
    char *name = text_copy_part(file, (size_t)(ending - file)),
         *path = text_format("%s/%s", folder, file);
    text_make_lower(name);
    for (char *dash; (dash = strchr(name, '-'));) {
        *dash = '_';
    }
    Source source;
    bool read =
        (block_word_is_valid(name) && !sources_find(sources, name) && sources->count < PLUGINS_MAX)
            ? source_read(path, &source, error)
            : FAIL(error,
                   "%s: each of at most %d plugins needs a name of its own, of 1 to %d letters, "
                   "digits, _ or -",
                   path, PLUGINS_MAX, BLOCK_WORD_MAX);
    if (read) {
        sources_put(sources, name, path, buffer_bytes(&source.text));
        source_free(&source);
    }
    free(name);
    free(path);
    return read;
}

bool plugins_read(const char *folder, Sources *sources, Error *error) {
    struct dirent **entries = NULL;
    int count = folder ? scandir(folder, &entries, NULL, NULL) : 0;
    bool read = count >= 0 || FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        read = read && read_entry(folder, entries[i]->d_name, sources, error);
        free(entries[i]);
    }
    free(entries);
    return read;
}

/* Tells the game what is listened to now, and which commands there are. */
static void publish(Plugins *plugins) {
    Game *game = plugins->game;
    if (!plugins->changed) {
        return;
    }
    plugins->changed = false;
    game->events.heard = 0;
    game->added_commands.count = 0;
    ARRAY_EACH (i, &plugins->all) {
        const Plugin *plugin = plugins->all.items[i];
        ARRAY_EACH (at, &plugin->handlers) {
            game->events.heard |= 1U << plugin->handlers.items[at].type;
        }
        ARRAY_EACH (at, &plugin->commands) {
            ARRAY_PUSH(&game->added_commands, plugin->commands.items[at].command);
        }
    }
}

typedef struct {
    const Event *event;
    int function;
    bool refused;
} Hearing;

static void set_text(lua_State *lua, const char *key, const char *text) {
    if (text && *text) {
        lua_pushstring(lua, text);
        lua_setfield(lua, -2, key);
    }
}

static int call_handler(lua_State *lua) {
    Hearing *hearing = lua_touserdata(lua, 1);
    const Event *event = hearing->event;
    const Game *game = game_of(lua);
    const Account *account = roster_by_id(&game->roster, event->player);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, hearing->function);
    lua_createtable(lua, 0, 6);
    set_text(lua, "player", account ? account->row.name : NULL);
    set_text(lua, "block",
             event->has_block ? game->content->blocks.items[event->block].text : NULL);
    set_text(lua, "machine", event->machine);
    set_text(lua, "text", event->text);
    const int32_t axes[] = {event->place.x, event->place.y, event->place.z};
    for (int axis = 0; axis < 3 && event->has_place; axis++) {
        lua_pushinteger(lua, axes[axis]);
        lua_setfield(lua, -2, (char[]){(char)('x' + axis), '\0'});
    }
    sandbox_call(lua, 1, 1);
    hearing->refused = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
    return 0;
}

/* A handler that fails refuses, so that a broken guard does not let everything through. */
static bool deliver(void *context, const Event *event) {
    Plugins *plugins = context;
    bool can_refuse = event->type < EVENT_LEAVE, permitted = true;
    for (size_t i = 0; i < plugins->all.count && (permitted || !can_refuse); i++) {
        Plugin *plugin = plugins->all.items[i];
        for (size_t at = 0; at < plugin->handlers.count && (permitted || !can_refuse); at++) {
            Hearing hearing = {event, plugin->handlers.items[at].function};
            if (plugin->handlers.items[at].type == event->type) {
                permitted &= plugin_run(plugin, call_handler, &hearing) && !hearing.refused;
            }
        }
    }
    publish(plugins);
    return permitted;
}

static void report_events(Plugins *plugins) {
    /* Those that the handlers cause wait for the next tick. */
    Events taken = plugins->game->events;
    plugins->game->events.waiting = (Events){0}.waiting;
    ARRAY_EACH (i, &taken.waiting) {
        deliver(plugins, &taken.waiting.items[i]);
    }
    ARRAY_FREE(&taken.waiting);
}

/* So that a player who replaces their own connection leaves before they join. */
static bool hear(void *plugins, const Event *event) {
    if (event->type == EVENT_JOIN) {
        report_events(plugins);
    }
    return deliver(plugins, event);
}

typedef struct {
    int function;
    const Account *caller;
    const char *text;
    char answer[4096];
    bool refused;
} Invocation;

static int call_command(lua_State *lua) {
    Invocation *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    lua_createtable(lua, 0, 2);
    set_text(lua, "player", call->caller ? call->caller->row.name : NULL);
    lua_pushstring(lua, call->text);
    lua_setfield(lua, -2, "text");
    sandbox_call(lua, 1, 2);
    call->refused = lua_isboolean(lua, -2) && !lua_toboolean(lua, -2);
    const char *answer = lua_tostring(lua, call->refused ? -1 : -2);
    text_print(call->answer, sizeof call->answer, "%s", answer ? answer : "");
    return 0;
}

static json_t *answer_of(Invocation *call) {
    if (call->refused) {
        return reply_error("refused", "%s", call->answer[0] ? call->answer : "the plugin refused");
    }
    json_t *lines = json_array();
    for (char *rest = call->answer; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        reply_append(lines, json_string(line));
    }
    return reply_ok("{s:o}", "lines", lines);
}

static json_t *run_command(void *context, const char *name, const Account *caller,
                           const char *text) {
    Plugins *plugins = context;
    ARRAY_EACH (i, &plugins->all) {
        Plugin *plugin = plugins->all.items[i];
        ARRAY_EACH (at, &plugin->commands) {
            if (strcmp(plugin->commands.items[at].command.name, name) == 0) {
                Invocation call = {plugin->commands.items[at].function, caller, text};
                bool ran = plugin_run(plugin, call_command, &call);
                publish(plugins);
                return ran ? answer_of(&call)
                           : reply_error("plugin_failed", "the plugin %s failed; the log says why",
                                         plugin->name);
            }
        }
    }
    return reply_error("unknown_command", "the plugin of %s is no longer running", name);
}

Plugins *plugins_start(Game *game, bool (*is_reserved)(const char *command), Error *error) {
    if (!sandboxes_start(error)) {
        return NULL;
    }
    Plugins *plugins = NEW(Plugins);
    *plugins = (Plugins){game, is_reserved};
    game->events.listener = hear;
    game->events.context = plugins;
    game->run_added_command = run_command;
    return plugins;
}

void plugins_stop(Plugins *plugins) {
    report_events(plugins);
    ARRAY_EACH (i, &plugins->all) {
        plugin_free(plugins->all.items[i]);
    }
    ARRAY_FREE(&plugins->all);
    publish(plugins);
    ARRAY_FREE(&plugins->kicks);
    sandboxes_stop();
    free(plugins);
}

/* Its new text may have stored things before it failed, and others may have taken its commands. */
static Plugin *carry_over(Plugin *plugin) {
    plugin->store_bytes = store_size(plugin);
    for (size_t i = plugin->commands.count; i-- > 0;) {
        if (plugins_have_command(plugin->plugins, plugin->commands.items[i].command.name)) {
            ARRAY_SWAP_REMOVE(&plugin->commands, i);
        }
    }
    return plugin;
}

json_t *plugins_load(Plugins *plugins, const Sources *sources) {
    Plugins before = *plugins;
    plugins->all = (Plugins){0}.all;
    json_t *running = json_array(), *failures = json_array();
    ARRAY_EACH (i, sources) {
        Error error;
        Plugin *plugin = plugin_start(plugins, &sources->items[i], &error);
        if (!plugin) {
            log_line(LOG_ERROR, "plugin %s: %s", sources->items[i].name, error.message);
            text_make_printable(error.message);
            reply_append(failures, json_string(error.message));
        }
        for (size_t old = 0; old < before.all.count && !plugin; old++) {
            if (strcmp(before.all.items[old]->name, sources->items[i].name) == 0) {
                plugin = carry_over(before.all.items[old]);
                ARRAY_SWAP_REMOVE(&before.all, old);
            }
        }
        if (plugin) {
            ARRAY_PUSH(&plugins->all, plugin);
        }
        if (plugin && plugin->sandbox) {
            log_line(LOG_INFO, "the plugin %s is running", plugin->name);
            reply_append(running, json_string(plugin->name));
        }
    }
    ARRAY_EACH (i, &before.all) {
        plugin_free(before.all.items[i]);
    }
    ARRAY_FREE(&before.all);
    plugins->changed = true;
    publish(plugins);
    return memory_checked(json_pack("{s:o,s:o}", "plugins", running, "plugin_failures", failures));
}

static int call_timer(lua_State *lua) {
    const Timer *timer = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, timer->function);
    if (timer->period == 0) {
        luaL_unref(lua, LUA_REGISTRYINDEX, timer->function);
    }
    sandbox_call(lua, 0, 0);
    return 0;
}

static void run_timers(Plugin *plugin, uint64_t tick) {
    /* A timer may add and cancel others, so the search starts anew after each. */
    for (size_t i = 0; i < plugin->timers.count;) {
        Timer timer = plugin->timers.items[i];
        if (timer.due_tick > tick) {
            i++;
            continue;
        }
        plugin->timers.items[i].due_tick = tick + timer.period;
        if (timer.period == 0) {
            ARRAY_SWAP_REMOVE(&plugin->timers, i);
        }
        plugin_run(plugin, call_timer, &timer);
        i = 0;
    }
}

void plugins_tick(Plugins *plugins) {
    Game *game = plugins->game;
    report_events(plugins);
    ARRAY_EACH (i, &plugins->all) {
        run_timers(plugins->all.items[i], game->tick);
    }
    ARRAY_EACH (i, &plugins->kicks) {
        const Kick *kick = &plugins->kicks.items[i];
        const Player *player = roster_by_id(&game->roster, kick->player)->player;
        if (player && player->serial == kick->serial) {
            session_end(player->session, verdict_refusal("kicked", "%s", kick->reason));
        }
    }
    plugins->kicks.count = 0;
    publish(plugins);
}
