/* The Lua functions for the log and the time. */
#include "server/report/log.h"
#include "server/plugin/plugin.h"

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
    if (!plugin->trigger.is_private && allowance_spend(&plugin->log_lines, (Rate){1000, 1, 1},
                                                       plugin->plugins->sim->real_tick, 1)) {
        log_line(LOG_INFO, "plugin %s: %.1000s", plugin->name, line);
    }
    sandbox_leave_host();
    return 0;
}

static int now(lua_State *lua) {
    lua_pushinteger(lua, sim_of(lua)->now);
    return 1;
}

static const ApiFunction functions[] = {
    {"log", write_log, API_READS, "...: any", "", "Writes a line to the server's log."},
    {"now", now, API_READS, "", "integer", "The Unix time."},
    {0}};

const ApiPart log_api = {functions};
