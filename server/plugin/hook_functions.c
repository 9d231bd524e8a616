/* The Lua functions by which a plugin asks to be called: events, timers and commands. */
#include "server/plugin/plugin.h"
#include "server/report/log.h"

enum { SECONDS_MAX = 366 * DAY_SECONDS };

const char *check_plain_text(lua_State *lua, int index, size_t size_max) {
    size_t size;
    const char *text = luaL_checklstring(lua, index, &size);
    if (size > size_max || !text_is_printable(text, size)) {
        luaL_argerror(lua, index,
                      lua_pushfstring(lua,
                                      "wanted up to %d bytes of UTF-8 without control characters",
                                      (int)size_max));
    }
    return text;
}

static int keep_function(lua_State *lua, int index, size_t count, int most) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    if (count >= (size_t)most) {
        return luaL_error(lua, "a plugin has at most %d of these", most);
    }
    lua_pushvalue(lua, index);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int on(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    Handler handler = {(EventType)luaL_checkoption(lua, 1, NULL, event_names)};
    handler.function = keep_function(lua, 2, plugin->handlers.count, HANDLERS_MAX);
    sandbox_enter_host();
    ARRAY_PUSH(&plugin->handlers, handler);
    plugin->plugins->changed = true;
    sandbox_leave_host();
    return 0;
}

static int guard(lua_State *lua) {
    plugin_of(lua)->is_guard = true;
    return 0;
}

static int add_timer(lua_State *lua, bool repeats) {
    Plugin *plugin = plugin_of(lua);
    lua_Number seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, seconds >= 0 && seconds <= SECONDS_MAX, 1,
                  "wanted seconds, from 0 to a year");
    uint64_t ticks = MAX_OF((uint64_t)(seconds * TICKS_PER_SECOND), 1);
    Timer timer = {++plugin->last_timer, game_of(lua)->tick + ticks, repeats ? ticks : 0,
                   keep_function(lua, 2, plugin->timers.count, TIMERS_MAX)};
    sandbox_enter_host();
    ARRAY_PUSH(&plugin->timers, timer);
    sandbox_leave_host();
    lua_pushinteger(lua, timer.id);
    return 1;
}

static int after(lua_State *lua) {
    return add_timer(lua, false);
}

static int every(lua_State *lua) {
    return add_timer(lua, true);
}

static int cancel(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    lua_Integer id = luaL_checkinteger(lua, 1);
    ARRAY_EACH (i, &plugin->timers) {
        int function = plugin->timers.items[i].function;
        if (plugin->timers.items[i].id == id) {
            ARRAY_SWAP_REMOVE(&plugin->timers, i);
            luaL_unref(lua, LUA_REGISTRYINDEX, function);
            break;
        }
    }
    return 0;
}

static bool has_command(const Plugin *plugin, const char *name) {
    ARRAY_EACH (i, &plugin->commands) {
        if (strcmp(plugin->commands.items[i].command.name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool plugins_have_command(const Plugins *plugins, const char *name) {
    ARRAY_EACH (i, &plugins->all) {
        if (has_command(plugins->all.items[i], name)) {
            return true;
        }
    }
    return false;
}

static int command(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_argcheck(
        lua, block_word_is_valid(name), 1,
        lua_pushfstring(lua, "wanted 1 to %d lower-case letters, digits or _", BLOCK_WORD_MAX));
    bool taken = plugin->plugins->is_reserved(name) || has_command(plugin, name) ||
                 plugins_have_command(plugin->plugins, name);
    luaL_argcheck(lua, !taken, 1, "there is such a command already");
    PluginCommand added = {
        {.role = (Role)(ROLE_GUEST + luaL_checkoption(lua, 2, NULL, role_names))}};
    const char *help = check_plain_text(lua, 3, sizeof added.command.help - 1);
    added.function = keep_function(lua, 4, plugin->commands.count, COMMANDS_MAX);
    sandbox_enter_host();
    text_print(added.command.name, sizeof added.command.name, "%s", name);
    text_print(added.command.help, sizeof added.command.help, "%s", help);
    ARRAY_PUSH(&plugin->commands, added);
    plugin->plugins->changed = true;
    sandbox_leave_host();
    return 0;
}

static int write_log(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_checkstack(lua, 2 * count + 1, NULL);
    for (int i = 1; i <= count; i++) {
        lua_pushstring(lua, i > 1 ? " " : "");
        luaL_tolstring(lua, i, NULL);
    }
    lua_concat(lua, 2 * count);
    const char *line = lua_tostring(lua, -1);
    Plugin *plugin = plugin_of(lua);
    sandbox_enter_host();
    if (allowance_spend(&plugin->log_lines, (Rate){1000, 1, 1}, plugin->plugins->game->tick, 1)) {
        log_line(LOG_INFO, "plugin %s: %.1000s", plugin->name, line);
    }
    sandbox_leave_host();
    return 0;
}

static int now(lua_State *lua) {
    lua_pushinteger(lua, game_of(lua)->now);
    return 1;
}

const luaL_Reg hook_functions[] = {{"on", on},         {"guard", guard},   {"after", after},
                                   {"every", every},   {"cancel", cancel}, {"command", command},
                                   {"log", write_log}, {"now", now},       {NULL, NULL}};
