/* The Lua functions that tell who may do what where. */
#include "server/game/players/rights.h"
#include "server/plugin/api/arguments.h"
#include "server/plugin/values.h"

static int may(lua_State *lua, bool uses) {
    const Sim *sim = sim_of(lua);
    Account *account;
    BlockPos cell;
    const char *fault = take_account(lua, 1, &account);
    fault = fault ? fault : (uses ? take_loaded_cell : take_cell)(lua, 2, &cell);
    if (fault) {
        return refuse(lua, fault);
    }
    Verdict verdict;
    sandbox_enter_host();
    if (rights_check_role(sim, account, &verdict)) {
        verdict = rights_check_block(sim, account, cell,
                                     uses ? areas_right_to_use(sim, cell) : RIGHT_BUILD);
    }
    sandbox_leave_host();
    if (!verdict.error[0]) {
        return succeed(lua);
    }
    lua_pushboolean(lua, false);
    lua_pushstring(lua, verdict.text);
    return 2;
}

static int may_build(lua_State *lua) {
    return may(lua, false);
}

static int may_use(lua_State *lua) {
    return may(lua, true);
}

static json_t *area_json(const Sim *sim, const ProtectedArea *area) {
    json_t *members = memory_checked(json_array()), *visitors = memory_checked(json_object());
    ARRAY_EACH (i, &area->members) {
        const Account *member = account_by_id(sim, area->members.items[i]);
        if (member) {
            reply_append(members, json_string(member->name));
        }
    }
    for (Right right = 0; right <= RIGHT_BUILD; right++) {
        reply_put(visitors, right == RIGHT_BUILD ? "build" : right_names[right],
                  json_boolean(area_allows(area, NULL, right)));
    }
    const Account *owner = account_by_id(sim, area->owner);
    Area at = area->ground;
    return memory_checked(json_pack("{s:s,s:s*,s:o,s:o,s:i,s:i,s:i,s:i}", "name", area->name,
                                    "owner", owner ? owner->name : NULL, "members", members,
                                    "visitors", visitors, "x0", at.min.x, "z0", at.min.z, "x1",
                                    at.max.x, "z1", at.max.z));
}

static int find_area(lua_State *lua) {
    const Sim *sim = sim_of(lua);
    BlockPos cell;
    const char *fault = take_cell(lua, 1, &cell);
    const ProtectedArea *area = fault ? NULL : area_at(sim, cell);
    if (!area && (fault || areas_have_damage(sim))) {
        return refuse(lua, fault ? fault : AREAS_DAMAGED);
    }
    sandbox_enter_host();
    value_hand_over(lua, area ? area_json(sim, area) : NULL);
    return 1;
}

static const ApiFunction functions[] = {
    {"may_build", may_build, API_READS, "player: string; " API_CELL, "boolean?; string?",
     "Whether the server would let them dig or build there, or else why not."},
    {"may_use", may_use, API_READS, "player: string; " API_CELL, "boolean?; string?",
     "Whether it would let them open that chest, machine or door."},
    {"area_at", find_area, API_READS, API_CELL, "hamlet.Area?; string?",
     "The protected area there, if there is one."},
    {0}};

static const ApiClass classes[] = {
    {"Area", "name: string; owner?: string; members: string[]; visitors: table<string, boolean>; "
             "x0: integer; z0: integer; x1: integer; z1: integer"},
    {0}};

const ApiPart protection_api = {functions, classes};
