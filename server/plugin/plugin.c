/* A plugin's life: starting, being called, and failing. */
#include "server/plugin/plugin.h"

#include <ctype.h>

#include "server/game/chat.h"
#include "server/plugin/compile.h"
#include "server/plugin/libraries.h"
#include "server/report/log.h"

enum { START_MS = 500, CALL_MS = 50, SHORT_WORD_MAX = 2 };

static const Rate failure_line_rate = {20, 1, 10 * TICKS_PER_SECOND};
static const Rate lateness_line_rate = {1, 1, 60 * TICKS_PER_SECOND};

static int open_and_run(lua_State *lua) {
    const Source *source = lua_touserdata(lua, 1);
    libraries_open(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, hook_functions, 0);
    luaL_setfuncs(lua, world_functions, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, store_functions, 0);
    lua_setfield(lua, -2, "store");
    lua_getfield(lua, -1, "log");
    lua_setglobal(lua, "print");
    lua_setglobal(lua, "hamlet");

    if (!compile(lua, source->name, buffer_bytes(&source->text))) {
        return lua_error(lua);
    }
    sandbox_call(lua, 0, 0);
    return 0;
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

Plugin *plugin_start(Plugins *plugins, const Source *source, Error *error) {
    Plugin *plugin = NEW(Plugin);
    plugin->plugins = plugins;
    text_print(plugin->name, sizeof plugin->name, "%s", source->name);
    text_print(plugin->store_kind, sizeof plugin->store_kind, "plugin %s", source->name);
    plugin->store_bytes = store_size(plugin);
    plugin->sandbox = sandbox_create(plugin);
    int64_t spent_us;
    if (!run(plugin, open_and_run, (void *)source, START_MS, &spent_us, error)) {
        plugin_free(plugin);
        return NULL;
    }
    return plugin;
}

void plugin_free(Plugin *plugin) {
    if (plugin->sandbox) {
        sandbox_destroy(plugin->sandbox);
    }
    while (plugin->reports.list.first) {
        free(LIST_OWNER(list_take_first(&plugin->reports.list), Report, link));
    }
    time_share_leave(&plugin->plugins->share, &plugin->time);
    ARRAY_FREE(&plugin->handlers);
    ARRAY_FREE(&plugin->timers);
    ARRAY_FREE(&plugin->commands);
    free(plugin);
}

bool plugin_has_time(Plugin *plugin, uint32_t player) {
    /* The calls of a stopped one fail at no cost. */
    if (!plugin->sandbox || time_share_allows(&plugin->plugins->share, &plugin->time, player)) {
        return true;
    }
    const Game *game = plugin->plugins->game;
    if (allowance_spend(&plugin->lateness_lines, lateness_line_rate, game->tick, 1)) {
        const Account *account = roster_by_id(&game->roster, player);
        log_line(LOG_WARNING, "plugin %s: it is over its share of the time, so %s%s", plugin->name,
                 account ? "calls are refused or late for " : "its timers are late",
                 account ? account->row.name : "");
    }
    return false;
}

/* It is not started anew, since its variables may be what keeps something shut. */
static void stop(Plugin *plugin, const Error *cause) {
    sandbox_destroy(plugin->sandbox);
    plugin->sandbox = NULL;
    plugin->timers.count = 0;
    char *notice =
        text_format("the plugin %s is stopped until `reload`, and what it guards is refused: %s",
                    plugin->name, cause->message);
    log_line(LOG_ERROR, "%s", notice);
    chat_tell_admins(plugin->plugins->game, notice);
    free(notice);
}

/* The size of the longest word of `secret` that stands at `at`, or 0. A short one, which any text
 * has among its letters, counts only where it stands alone. */
static size_t secret_size_at(const char *message, const char *at, const char *secret) {
    size_t longest = 0;
    for (const char *word = secret; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " ");
        if (size > longest && strncasecmp(at, word, size) == 0 &&
            (size > SHORT_WORD_MAX || ((at == message || !isalnum((unsigned char)at[-1])) &&
                                       !isalnum((unsigned char)at[size])))) {
            longest = size;
        }
        word += size;
    }
    return longest;
}

/* Leaves the "NAME.lua:LINE" at its start. */
static void hide_secret(Error *error, const char *name, const char *secret) {
    const char *message = error->message, *at = message;
    if (text_starts_with(at, name) && text_starts_with(at + strlen(name), ".lua:")) {
        at += strlen(name) + strlen(".lua:");
        at += strspn(at, "0123456789");
    }
    Buffer shown = {0};
    buffer_append(&shown, message, (size_t)(at - message));
    while (*at) {
        size_t size = secret_size_at(message, at, secret);
        buffer_append(&shown, size ? "***" : at, size ? 3 : 1);
        at += MAX_OF(size, 1);
    }
    buffer_append(&shown, "", 1);
    error_set(error, "%s", (const char *)shown.data);
    buffer_free(&shown);
}

void plugin_log_failures(Plugin *plugin) {
    if (!plugin->unlogged_failures || !allowance_spend(&plugin->failure_lines, failure_line_rate,
                                                       plugin->plugins->game->tick, 1)) {
        return;
    }
    char others[64] = "";
    if (plugin->unlogged_failures > 1) {
        text_print(others, sizeof others, " (the last of %zu failures)", plugin->unlogged_failures);
    }
    log_line(LOG_ERROR, "plugin %s: %s%s", plugin->name, plugin->last_failure.message, others);
    plugin->unlogged_failures = 0;
}

bool plugin_run(Plugin *plugin, uint32_t player, lua_CFunction body, void *context,
                const char *secret) {
    if (!plugin->sandbox) {
        return false;
    }
    int64_t spent_us;
    Error error;
    bool succeeded = run(plugin, body, context, CALL_MS, &spent_us, &error);
    time_share_charge(&plugin->plugins->share, &plugin->time, player, spent_us);
    plugin->plugins->work_left_us -= spent_us;
    if (sandbox_is_broken(plugin->sandbox)) {
        stop(plugin, &error);
    } else if (!succeeded) {
        if (secret) {
            hide_secret(&error, plugin->name, secret);
        }
        plugin->last_failure = error;
        plugin->unlogged_failures++;
        plugin_log_failures(plugin);
    }
    return succeeded;
}
