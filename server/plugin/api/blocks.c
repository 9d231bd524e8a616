/* The Lua functions for single blocks. */
#include "server/plugin/api/arguments.h"
#include "server/sim/change.h"

static int get_block(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    BlockPos cell;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    lua_pushstring(lua, sim->content->blocks.items[sim_block(sim, cell)].text);
    return 1;
}

static int set_block(lua_State *lua) {
    Sim *sim = sim_of(lua);
    const char *name = name_at(lua, 4);
    BlockId id;
    Error unused; /* it quotes the name */
    sandbox_enter_host();
    bool is_known = block_table_find_defined(&sim->content->blocks, name, &id, &unused);
    sandbox_leave_host();
    BlockPos cell;
    const char *fault = take_loaded_cell(lua, 1, &cell);
    if (!is_known || fault) {
        return refuse(lua, is_known ? fault : "there is no such block");
    }
    Verdict refusal;
    sandbox_enter_host();
    Change change = {sim, {BY_MOD}};
    change_set_block(&change, cell, id);
    bool is_done = change_commit(&change, &refusal);
    sandbox_leave_host();
    return is_done                                    ? succeed(lua)
           : strcmp(refusal.error, "not_loaded") == 0 ? refuse(lua, "not loaded")
           : strcmp(refusal.error, "unreadable") == 0 ? refuse(lua, "the land there is damaged")
                                                      : refuse(lua, refusal.text);
}

static const ApiFunction functions[] = {{"get_block", get_block, API_READS, API_CELL,
                                         "string?; string?", "The block that holds that point."},
                                        {"set_block", set_block, API_ACTS,
                                         API_CELL "; block: string", API_DONE,
                                         "Sets a block in loaded land."},
                                        {0}};

const ApiPart block_api = {functions};
