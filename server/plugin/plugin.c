/* A plugin's life: starting, failing, and being disabled. */
#include "server/plugin/plugin.h"

#include "server/game/chat.h"
#include "server/report/log.h"

enum { START_MS = 500, CALL_MS = 50 };

/* A fifth of the server's time, in microseconds; and four failures, then one a minute. */
static const Rate time_rate = {500000, 10000, 1};
static const Rate failure_rate = {4, 1, 60 * TICKS_PER_SECOND};

/* Pushes the function or the error. Text alone: Lua does not check compiled code. */
static bool compile(lua_State *lua, const Source *source, const char *name) {
    const char *text = source->text.size ? (const char *)source->text.data : "";
    size_t mark = source->text.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char chunk_name[BLOCK_WORD_MAX + 8];
    text_print(chunk_name, sizeof chunk_name, "=%s.lua", name);
    return luaL_loadbufferx(lua, text + mark, source->text.size - mark, chunk_name, "t") == LUA_OK;
}

bool plugins_compile(const Sources *sources, Error *error) {
    lua_State *lua = memory_checked(luaL_newstate());
    bool compiled = true;
    for (size_t i = 0; i < sources->count && compiled; i++) {
        lua_settop(lua, 0);
        compiled = compile(lua, &sources->items[i], sources->items[i].name) ||
                   FAIL(error, "plugin %s: %s", sources->items[i].name, lua_tostring(lua, -1));
    }
    lua_close(lua);
    return compiled;
}

static int open_and_run(lua_State *lua) {
    const Source *source = &plugin_of(lua)->source;
    sandbox_open_libraries(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, hook_functions, 0);
    luaL_setfuncs(lua, world_functions, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, store_functions, 0);
    lua_setfield(lua, -2, "store");
    lua_getfield(lua, -1, "log");
    lua_setglobal(lua, "print");
    lua_setglobal(lua, "hamlet");

    if (!compile(lua, source, plugin_of(lua)->name)) {
        return lua_error(lua);
    }
    sandbox_call(lua, 0, 0);
    return 0;
}

/* A guard keeps its handlers, so that their events stay refused. */
static void shut_down(Plugin *plugin) {
    if (plugin->sandbox) {
        sandbox_destroy(plugin->sandbox);
    }
    plugin->sandbox = NULL;
    plugin->handlers.count = plugin->is_guard ? plugin->handlers.count : 0;
    plugin->timers.count = plugin->commands.count = 0;
    plugin->plugins->changed = true;
}

/* What a plugin changes is nobody's deed. */
static bool run(Plugin *plugin, lua_CFunction body, void *context, int budget_ms, int64_t *spent_us,
                Error *error) {
    Game *game = plugin->plugins->game;
    int64_t author = game->author;
    game->author = 0;
    bool succeeded = sandbox_run(plugin->sandbox, body, context, budget_ms, spent_us, error);
    game->author = author;
    return succeeded;
}

static bool boot(Plugin *plugin, Error *error) {
    shut_down(plugin);
    Handlers guarded = plugin->handlers;
    plugin->handlers = (Handlers){0};
    plugin->sandbox = sandbox_create(plugin);
    int64_t spent_us;
    bool booted = run(plugin, open_and_run, NULL, START_MS, &spent_us, error);
    if (!booted) {
        shut_down(plugin);
        Handlers partial = plugin->handlers;
        plugin->handlers = guarded;
        guarded = partial;
    }
    ARRAY_FREE(&guarded);
    return booted;
}

Plugin *plugin_start(Plugins *plugins, const Source *source, Error *error) {
    Plugin *plugin = NEW(Plugin);
    plugin->plugins = plugins;
    buffer_append(&plugin->source.text, source->text.data, source->text.size);
    text_print(plugin->name, sizeof plugin->name, "%s", source->name);
    text_print(plugin->store_kind, sizeof plugin->store_kind, "plugin %s", source->name);
    plugin->store_bytes = store_size(plugin);
    if (!boot(plugin, error)) {
        plugin_free(plugin);
        return NULL;
    }
    return plugin;
}

void plugin_free(Plugin *plugin) {
    shut_down(plugin);
    ARRAY_FREE(&plugin->handlers);
    ARRAY_FREE(&plugin->timers);
    ARRAY_FREE(&plugin->commands);
    source_free(&plugin->source);
    free(plugin);
}

static void disable(Plugin *plugin) {
    shut_down(plugin);
    char *notice = text_format("the plugin %s is disabled until `reload`%s", plugin->name,
                               plugin->is_guard ? "; what it guards is refused" : "");
    log_line(LOG_ERROR, "%s", notice);
    chat_tell_admins(plugin->plugins->game, notice);
    free(notice);
}

bool plugin_run(Plugin *plugin, lua_CFunction body, void *context) {
    if (!plugin->sandbox) {
        return false;
    }
    uint64_t tick = plugin->plugins->game->tick;
    int64_t spent_us;
    Error error;
    bool succeeded = run(plugin, body, context, CALL_MS, &spent_us, &error);
    if (!allowance_spend(&plugin->time, time_rate, tick, (uint64_t)spent_us) && succeeded) {
        succeeded = FAIL(&error, "%s.lua: it keeps taking more than a fifth of the server's time",
                         plugin->name);
    }
    if (succeeded) {
        return true;
    }
    log_line(LOG_ERROR, "plugin %s: %s", plugin->name, error.message);
    if (!allowance_spend(&plugin->failures, failure_rate, tick, 1) ||
        (sandbox_is_broken(plugin->sandbox) && !boot(plugin, &error))) {
        disable(plugin);
    }
    return false;
}
