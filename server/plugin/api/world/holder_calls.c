#include "server/plugin/api/world/holder_calls.h"

#include "server/plugin/values.h"

enum { TABLE_SIZE_MAX = 1 << 20 };

const char *const armour_names[ARMOUR_SLOTS + 1] = {"head", "chest", "legs", "feet"};

const char *take_holder(lua_State *lua, HolderCall *call) {
    if (!lua_istable(lua, 1)) {
        return take_account(lua, 1, &call->account);
    }
    for (char axis[] = "x"; *axis <= 'z'; ++*axis) {
        luaL_argcheck(lua, lua_getfield(lua, 1, axis) != LUA_TNIL, 1,
                      "a container is a table with x, y and z");
    }
    const char *fault = take_cell(lua, lua_gettop(lua) - 2, &call->cell);
    lua_pop(lua, 3);
    return fault;
}

int holder_serve(lua_State *lua, HolderCall *call, const char *fault, int index, HolderWork work) {
    if (fault) {
        return refuse(lua, fault);
    }
    call->plugin = plugin_of(lua);
    sandbox_enter_host();
    call->value = index ? table_at(lua, index, TABLE_SIZE_MAX, &call->complaint) : json_null();
    json_t *result = call->value ? work(call) : NULL;
    json_decref(call->value);
    free(call->items.data);
    value_hand_over(lua, result);
    return result ? 1 : complain(lua, &call->complaint);
}

bool holder_call_open(HolderCall *call) {
    return holder_open(&call->holder, call->plugin->plugins->sim, call->account, call->cell,
                       &call->complaint.refusal);
}

bool holder_call_commit(HolderCall *call) {
    return holder_commit(&call->holder, (Cause){BY_MOD}, &call->complaint.refusal);
}
