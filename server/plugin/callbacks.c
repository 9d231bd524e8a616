#include "server/plugin/callbacks.h"

#include "server/plugin/values.h"

enum { RESULT_BYTES_MAX = 1 << 20 };

Callback callback_keep(lua_State *lua, int index) {
    Plugin *plugin = plugin_of(lua);
    if (lua_isnoneornil(lua, index)) {
        return (Callback){0};
    }
    Callback callback = {keep_function(lua, index, plugin->callbacks, CALLBACKS_MAX, "callbacks"),
                         trigger_for_later(plugin->trigger, false)};
    plugin->callbacks++;
    return callback;
}

void callback_forget(lua_State *lua, Callback callback) {
    if (callback.function) {
        plugin_of(lua)->callbacks--;
        luaL_unref(lua, LUA_REGISTRYINDEX, callback.function);
    }
}

void callback_answer(Plugin *plugin, Callback callback, json_t *arguments) {
    if (!callback.function) {
        json_decref(arguments);
        return;
    }
    ARRAY_PUSH(&plugin->results, (CallbackResult){callback, arguments});
    plugin->result_bytes += value_size(arguments);
}

bool callbacks_are_behind(const Plugin *plugin) {
    return plugin->result_bytes > RESULT_BYTES_MAX;
}

void callback_drop(Plugin *plugin, Callback callback) {
    callback_answer(plugin, callback, NULL);
}

static int call_back(lua_State *lua) {
    const CallbackResult *result = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, result->callback.function);
    luaL_unref(lua, LUA_REGISTRYINDEX, result->callback.function);
    if (result->arguments) {
        sandbox_call(lua, values_push(lua, result->arguments), 0);
    }
    return 0;
}

/* What a call adds waits for the next round. */
void plugin_run_callbacks(Plugin *plugin) {
    size_t due = plugin->results.count, kept = 0;
    for (size_t i = 0; i < plugin->results.count; i++) {
        CallbackResult result = plugin->results.items[i];
        if (i >= due || plugin->plugins->work_left_us <= 0 ||
            !plugin_has_time(plugin, result.callback.trigger)) {
            plugin->results.items[kept++] = result;
            continue;
        }
        plugin->callbacks--;
        plugin->result_bytes -= value_size(result.arguments);
        Error unused; /* it is logged */
        plugin_run(plugin, result.callback.trigger, call_back, &result, &unused);
        json_decref(result.arguments);
    }
    plugin->results.count = kept;
}
