/* The Lua functions for what a mod keeps on a block: data, and a timer. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/values.h"
#include "server/sim/mod_records.h"

enum { SECONDS_MAX = 366 * DAY_SECONDS };

static int get_data(lua_State *lua) {
    BlockPos cell;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    Bytes stored = mod_record(sim_of(lua), RECORDS_DATA, plugin_of(lua)->name, cell);
    value_hand_over(lua, stored.size ? json_loadb((const char *)stored.data, stored.size,
                                                  JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL)
                                     : NULL);
    return 1;
}

static bool store(lua_State *lua, BlockPos cell, const json_t *value, Verdict *refusal) {
    char *text = json_is_null(value)
                     ? text_copy("")
                     : memory_checked(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
    const char *mod = plugin_of(lua)->name;
    bool fits =
        mod_record_check(sim_of(lua), RECORDS_DATA, mod, cell, bytes_of_text(text), refusal);
    if (fits) {
        mod_record_put(sim_of(lua), RECORDS_DATA, mod, cell, bytes_of_text(text));
    }
    free(text);
    return fits;
}

static int set_data(lua_State *lua) {
    BlockPos cell;
    luaL_checkany(lua, 4);
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    Error error;
    Verdict refusal;
    sandbox_enter_host();
    /* The shortest value is stored in two bytes, and what is stored is measured again. */
    json_t *value = value_from_lua(lua, 4, MOD_RECORD_MAX * VALUE_COST, &error);
    bool is_plain = value != NULL, is_stored = is_plain && store(lua, cell, value, &refusal);
    json_decref(value);
    sandbox_leave_host();
    return is_stored ? succeed(lua) : refuse(lua, is_plain ? refusal.text : error.message);
}

static int set_timer(lua_State *lua) {
    BlockPos cell;
    luaL_checkany(lua, 4);
    bool is_wanted = !lua_isnil(lua, 4);
    lua_Number seconds = is_wanted ? number_at(lua, 4) : 0;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault || !(seconds >= 0 && seconds <= SECONDS_MAX)) {
        return refuse(lua, fault ? fault : "wanted seconds, from 0 to a year");
    }
    uint64_t ticks = is_wanted ? MAX_OF((uint64_t)llround(seconds * TICKS_PER_SECOND), 1) : 0;
    Verdict refusal;
    sandbox_enter_host();
    bool is_set = mod_timer_set(sim_of(lua), plugin_of(lua)->name, cell, ticks, &refusal);
    sandbox_leave_host();
    return is_set ? succeed(lua) : refuse(lua, refusal.text);
}

static int get_timer(lua_State *lua) {
    BlockPos cell;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    sandbox_enter_host();
    int64_t ticks = mod_timer_left(sim_of(lua), plugin_of(lua)->name, cell);
    sandbox_leave_host();
    ticks < 0 ? lua_pushnil(lua) : lua_pushnumber(lua, (lua_Number)ticks / TICKS_PER_SECOND);
    return 1;
}

static const ApiFunction functions[] = {
    {"get_data", get_data, API_READS, API_CELL, "any; string?",
     "A copy of what this mod keeps on the block."},
    {"set_data", set_data, API_ACTS, API_CELL "; value: any", API_DONE,
     "Keeps plain data on the block, or with nil removes it."},
    {"set_timer", set_timer, API_ACTS, API_CELL "; seconds: number?", API_DONE,
     "Asks for the event `timer` on the block, or with nil no longer."},
    {"get_timer", get_timer, API_READS, API_CELL, "number?; string?",
     "The seconds that the block's timer has left."},
    {0}};

const ApiPart block_record_api = {functions};
