/* The Lua functions for the log and the time. */
#include "server/report/log.h"
#include "server/plugin/plugin.h"
#include "server/sim/daytime.h"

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
    if (!plugin->trigger.is_private && plugin_may_log(plugin)) {
        log_line(LOG_INFO, "plugin %s: %.1000s", plugin->name, line);
    }
    sandbox_leave_host();
    return 0;
}

static int now(lua_State *lua) {
    lua_pushinteger(lua, sim_of(lua)->now);
    return 1;
}

static int read_clock(lua_State *lua) {
    const Shell *shell = plugin_of(lua)->plugins->shell;
    lua_pushnumber(lua, shell->clock_ns ? (lua_Number)shell->clock_ns() / 1e9
                                        : (lua_Number)shell->sim->real_tick / TICKS_PER_SECOND);
    return 1;
}

static int tick(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)sim_of(lua)->tick);
    return 1;
}

static int time_of_day(lua_State *lua) {
    lua_pushinteger(lua, daytime_now(sim_of(lua)));
    return 1;
}

static const ApiFunction functions[] = {
    {"log", write_log, API_READS, "...: any", "", "Writes a line to the server's log."},
    {"now", now, API_READS, "", "integer", "The Unix time."},
    {"clock", read_clock, API_READS, "", "number", "Seconds on a fine clock that never goes back."},
    {"tick", tick, API_READS, "", "integer", "The world's age in ticks."},
    {"time_of_day", time_of_day, API_READS, "", "integer", "Ticks from sunrise, below 24,000."},
    {0}};

const ApiPart log_api = {functions};
