#include "server/plugin/calls.h"

Answer plugin_ask(lua_State *lua) {
    sandbox_call(lua, 1, 2);
    if (lua_isnil(lua, -2)) {
        return lua_isnil(lua, -1) ? ANSWER_YES : ANSWER_COULD_NOT;
    }
    return lua_toboolean(lua, -2) ? ANSWER_YES : ANSWER_NO;
}

/* Pops the value. */
static void add_plain_text(lua_State *lua, int depth, char *text, size_t capacity) {
    enum { DEPTH_MAX = 8 };
    size_t used = strlen(text);
    if (lua_isstring(lua, -1)) {
        text_print(text + used, capacity - used, "%s", lua_tostring(lua, -1));
    } else if (lua_istable(lua, -1) && depth < DEPTH_MAX) {
        luaL_checkstack(lua, 1, NULL);
        lua_pushliteral(lua, "text");
        lua_rawget(lua, -2);
        lua_Integer next = 1;
        do {
            sandbox_check_time(lua);
            add_plain_text(lua, depth + 1, text, capacity);
        } while (lua_rawgeti(lua, -1, next++) != LUA_TNIL);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void plugin_plain_text(lua_State *lua, int index, char *text, size_t capacity) {
    *text = '\0';
    lua_pushvalue(lua, index);
    add_plain_text(lua, 0, text, capacity);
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
    lua_pushstring(lua, call->caller ? call->caller->name : NULL);
    lua_setfield(lua, -2, "player");
    lua_pushstring(lua, call->text);
    lua_setfield(lua, -2, "text");
    call->refused = plugin_ask(lua) != ANSWER_YES;
    plugin_plain_text(lua, call->refused ? -1 : -2, call->answer, sizeof call->answer);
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

json_t *plugin_run_command(Plugin *plugin, const PluginCommand *command, const Account *caller,
                           const char *text) {
    Trigger trigger = {caller ? caller->id : NO_PLAYER, command->function,
                       .has_arguments = *text != '\0'};
    if (caller && !plugin_has_time(plugin, trigger)) {
        return reply_error("plugin_busy", "the plugin %s is busy; try again in a moment",
                           plugin->name);
    }
    Invocation call = {command->function, caller, text};
    Error error;
    if (plugin_run(plugin, trigger, call_command, &call, &error)) {
        return answer_of(&call);
    }
    bool may_know = !caller || account_role(plugin->plugins->sim, caller) == ROLE_ADMIN;
    return reply_error("plugin_failed", "the plugin %s failed: %s", plugin->name,
                       may_know ? error.message : "the log says where");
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

static int compare_timers(const void *first, const void *second) {
    const Timer *a = first, *b = second;
    return a->due_tick != b->due_tick ? COMPARE(a->due_tick, b->due_tick) : COMPARE(a->id, b->id);
}

/* Those that have been due the longest go first, so that a slow one starves no other. */
void plugin_run_timers(Plugin *plugin) {
    uint64_t tick = plugin->plugins->sim->real_tick;
    ARRAY(Timer) due = {0}; /* copies, as a timer may add and cancel others */
    ARRAY_EACH (i, &plugin->timers) {
        if (plugin->timers.items[i].due_tick <= tick) {
            ARRAY_PUSH(&due, plugin->timers.items[i]);
        }
    }
    ARRAY_SORT(&due, compare_timers);
    for (size_t i = 0; i < due.count && plugin->plugins->work_left_us > 0; i++) {
        Timer *copy = &due.items[i];
        Timer *timer = plugin_has_time(plugin, copy->trigger)
                           ? plugin_timer_with_id(plugin, (lua_Number)copy->id)
                           : NULL;
        if (!timer) {
            continue;
        }
        timer->due_tick = tick + timer->period;
        if (timer->period == 0) {
            ARRAY_SWAP_REMOVE(&plugin->timers, timer - plugin->timers.items);
        }
        Error unused; /* it is logged */
        plugin_run(plugin, copy->trigger, call_timer, copy, &unused);
    }
    ARRAY_FREE(&due);
}

Timer *plugin_timer_with_id(const Plugin *plugin, lua_Number id) {
    ARRAY_EACH (i, &plugin->timers) {
        if ((lua_Number)plugin->timers.items[i].id == id) {
            return &plugin->timers.items[i];
        }
    }
    return NULL;
}

const PluginCommand *plugin_command_named(const Plugin *plugin, const char *name) {
    ARRAY_EACH (i, &plugin->commands) {
        if (strcmp(plugin->commands.items[i].command.name, name) == 0) {
            return &plugin->commands.items[i];
        }
    }
    return NULL;
}
