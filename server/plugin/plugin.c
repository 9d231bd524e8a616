/* A plugin's life: starting, being called, and failing. */
#include "server/plugin/plugin.h"

#include "server/plugin/sandbox/sandbox.h"
#include "server/report/log.h"
#include "server/stream/chat.h"

enum { START_MS = 500, CALL_MS = 50 };

static const Rate log_line_rate = {1000, 1, 1};
static const Rate lateness_line_rate = {1, 1, 60 * TICKS_PER_SECOND};

/* Its upvalues are the function, and whether that only speaks. Words may always be dropped, so
 * they succeed: a handler that returns their result refuses nobody. */
static int unless_muted(lua_State *lua) {
    if (!plugin_of(lua)->trigger.is_muted) {
        return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    }
    return lua_toboolean(lua, lua_upvalueindex(2))
               ? succeed(lua)
               : refuse(lua, "this join is only repeated for a reload");
}

/* To the table at the top, or to one within it. */
static void add_function(lua_State *lua, const ApiFunction *function) {
    const char *dot = strchr(function->name, '.');
    if (dot) {
        const char *table = lua_pushlstring(lua, function->name, (size_t)(dot - function->name));
        luaL_getsubtable(lua, -2, table);
    }
    lua_pushcfunction(lua, function->call);
    if (function->effect != API_READS) {
        lua_pushboolean(lua, function->effect == API_SPEAKS);
        lua_pushcclosure(lua, unless_muted, 2);
    }
    lua_setfield(lua, -2, dot ? dot + 1 : function->name);
    lua_pop(lua, dot ? 2 : 0);
}

static int open_and_run(lua_State *lua) {
    libraries_open(lua);
    lua_newtable(lua);
    for (const ApiPart *const *part = plugin_of(lua)->plugins->api; *part; part++) {
        for (const ApiFunction *function = (*part)->functions; function->name; function++) {
            add_function(lua, function);
        }
        if ((*part)->open) {
            (*part)->open(lua);
        }
    }
    lua_getfield(lua, -1, "log");
    lua_setglobal(lua, "print");
    lua_setglobal(lua, "hamlet");

    modules_run(lua, plugin_of(lua)->mod);
    return 0;
}

void plugin_count_time(Plugin *plugin, int64_t spent_us) {
    uint64_t second = plugin->plugins->sim->real_tick / TICKS_PER_SECOND;
    Costs *costs = &plugin->costs;
    size_t slot = second % RECENT_SECONDS;
    if (costs->recent[slot].second != second) {
        costs->recent[slot].second = second;
        costs->recent[slot].us = 0;
    }
    costs->recent[slot].us += (uint64_t)spent_us;
    costs->total_us += (uint64_t)spent_us;
}

static bool run_body(Plugin *plugin, lua_CFunction body, void *context, int budget_ms,
                     int64_t *spent_us, Error *error) {
    plugin->caller = plugin->plugins->running;
    plugin->plugins->running = plugin;
    plugin->is_running = true;
    plugin->limit_met = NULL;
    plugin->inner_us = 0;
    bool succeeded = sandbox_run(plugin->sandbox, body, context, budget_ms, spent_us, error);
    plugin->is_running = false;
    plugin->plugins->running = plugin->caller;
    plugin_release_values(plugin, 0);
    if (plugin->caller) {
        plugin->caller->inner_us += *spent_us;
    }
    plugin_count_time(plugin, *spent_us - plugin->inner_us);
    plugin->costs.calls++;
    plugin->costs.failures += !succeeded;
    return succeeded;
}

Plugin *plugin_start(Plugins *plugins, const Mod *mod, Error *error) {
    Plugin *plugin = NEW(Plugin);
    plugin->plugins = plugins;
    plugin->mod = mod;
    text_print(plugin->name, sizeof plugin->name, "%s", mod->name);
    text_print(plugin->store_kind, sizeof plugin->store_kind, STORE_PREFIX "%s", mod->name);
    for (const ApiPart *const *part = plugins->api; *part; part++) {
        ARRAY_PUSH(&plugin->states, memory_zeroed(1, (*part)->state_size));
    }
    plugin->sandbox = sandbox_create(plugin);
    int64_t spent_us;
    if (!run_body(plugin, open_and_run, NULL, START_MS, &spent_us, error)) {
        error_set(error, "%s%s", error->message,
                  traceback_words(sandbox_traceback(plugin->sandbox)));
        plugin_free(plugin);
        return NULL;
    }
    return plugin;
}

void *plugin_state(const Plugin *plugin, const ApiPart *part) {
    size_t index = 0;
    while (plugin->plugins->api[index] != part) {
        index++;
    }
    return plugin->states.items[index];
}

json_t *plugin_hold_value(Plugin *plugin, json_t *value) {
    ARRAY_PUSH(&plugin->held, value);
    return value;
}

void plugin_release_values(Plugin *plugin, size_t kept) {
    while (plugin->held.count > kept) {
        json_decref(plugin->held.items[--plugin->held.count]);
    }
}

void plugin_free(Plugin *plugin) {
    PLUGIN_CALL_HOOK(plugin, stop);
    ARRAY_EACH (i, &plugin->states) {
        free(plugin->states.items[i]);
    }
    ARRAY_EACH (i, &plugin->results) {
        json_decref(plugin->results.items[i].arguments);
    }
    plugin_release_values(plugin, 0);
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
    ARRAY_FREE(&plugin->permissions);
    ARRAY_FREE(&plugin->failures);
    ARRAY_FREE(&plugin->results);
    ARRAY_FREE(&plugin->held);
    ARRAY_FREE(&plugin->states);
    free(plugin);
}

int keep_function(lua_State *lua, int index, size_t count, int most, const char *what) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    if (count >= (size_t)most) {
        plugin_of(lua)->limit_met = what;
        return luaL_error(lua, "the limit of %d %s is reached", most, what);
    }
    lua_pushvalue(lua, index);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static uint64_t payer_of(Trigger trigger) {
    return trigger.is_timer ? timer_owner(trigger) : trigger.player;
}

bool plugin_has_time(Plugin *plugin, Trigger trigger) {
    /* The calls of a stopped one fail at no cost. */
    if (!plugin->sandbox ||
        time_share_allows(&plugin->plugins->share, &plugin->time, payer_of(trigger))) {
        return true;
    }
    const Sim *sim = plugin->plugins->sim;
    if (allowance_spend(&plugin->lateness_lines, lateness_line_rate, sim->real_tick, 1)) {
        const Account *account = account_by_id(sim, trigger.player);
        log_line(LOG_WARNING, "plugin %s: it is over its share of the time, so %s%s", plugin->name,
                 account ? "calls are refused or late for " : "its timers are late",
                 account ? account->name : "");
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
    chat_tell_admins(plugin->plugins->sim, notice);
    free(notice);
}

static void spend_share(Plugin *plugin, Trigger trigger, int64_t spent_us) {
    time_share_charge(&plugin->plugins->share, &plugin->time, payer_of(trigger), spent_us);
    plugin->plugins->work_left_us -= spent_us;
}

void plugin_charge(Plugin *plugin, Trigger trigger, int64_t spent_us) {
    plugin_count_time(plugin, spent_us);
    spend_share(plugin, trigger, spent_us);
}

bool plugin_run(Plugin *plugin, Trigger trigger, lua_CFunction body, void *context, Error *error) {
    if (!plugin->sandbox || plugin->is_running) {
        return FAIL(error,
                    plugin->sandbox ? "it is running already" : "it is stopped until `reload`");
    }
    int64_t spent_us;
    plugin->trigger = trigger;
    bool succeeded = run_body(plugin, body, context, CALL_MS, &spent_us, error);
    if (!plugin->caller) {
        spend_share(plugin, trigger, spent_us);
    }
    if (sandbox_is_broken(plugin->sandbox)) {
        stop(plugin, error);
    } else if (!succeeded && !(plugin->caller && sandbox_failure_is_raised(plugin->sandbox))) {
        plugin_note_failure(plugin, error);
    }
    return succeeded;
}

bool plugin_may_log(Plugin *plugin) {
    return allowance_spend(&plugin->log_lines, log_line_rate, plugin->plugins->sim->real_tick, 1);
}

Plugin *plugin_named(const Plugins *plugins, const char *name) {
    ARRAY_EACH (i, &plugins->all) {
        if (strcmp(plugins->all.items[i]->name, name) == 0) {
            return plugins->all.items[i];
        }
    }
    return NULL;
}

/* While plugins start, the newest is not yet in the list. */
const Permission *plugin_permission_named(const Plugin *plugin, const char *name) {
    const Plugins *plugins = plugin->plugins;
    const Permission *found = NULL;
    for (const Plugin *link = plugin; link && !found; link = link->caller) {
        found = permission_find(&link->permissions, name);
    }
    for (size_t i = 0; i < plugins->all.count && !found; i++) {
        found = permission_find(&plugins->all.items[i]->permissions, name);
    }
    return found;
}

bool plugins_costs(const Plugins *plugins, size_t index, ModCosts *costs) {
    if (!plugins || index >= plugins->all.count) {
        return false;
    }
    const Plugin *plugin = plugins->all.items[index];
    *costs = (ModCosts){"", plugin->costs.calls, plugin->costs.failures, plugin->costs.total_us,
                        plugin->sandbox ? sandbox_memory(plugin->sandbox) : 0};
    text_print(costs->name, sizeof costs->name, "%s", plugin->name);
    uint64_t tick = plugins->sim->real_tick;
    for (size_t i = 0; i < RECENT_SECONDS; i++) {
        bool is_recent = plugin->costs.recent[i].second + RECENT_SECONDS > tick / TICKS_PER_SECOND;
        costs->us_per_tick += is_recent ? plugin->costs.recent[i].us : 0;
    }
    costs->us_per_tick /=
        (uint64_t)(RECENT_SECONDS - 1) * TICKS_PER_SECOND + tick % TICKS_PER_SECOND + 1;
    return true;
}
