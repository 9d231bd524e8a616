#include "server/plugin/api/arguments.h"

#include "server/game/players/movement.h"
#include "server/stream/screens.h"

static const char no_number[] = "a coordinate is no number";

const char *plain_text_at(lua_State *lua, int index, size_t size_max) {
    size_t size;
    const char *text = luaL_checklstring(lua, index, &size);
    return size <= size_max && text_is_printable(text, size) ? text : NULL;
}

lua_Number number_at(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING && !lua_isnumber(lua, index)
               ? NAN
               : luaL_checknumber(lua, index);
}

const char *take_point(lua_State *lua, int index, Vector *point) {
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = number_at(lua, index + axis);
        bool inside = axis == AXIS_Y ? value >= 0 && value <= FEET_HEIGHT_MAX
                                     : value >= -WORLD_EDGE && value <= WORLD_EDGE;
        if (!inside) {
            return isnan(value) ? no_number : "outside the world";
        }
        point->axis[axis] = (int64_t)(value * UNIT);
    }
    return NULL;
}

static const char *cell_holding(const lua_Number point[3], BlockPos *cell) {
    int32_t axes[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = floor(point[axis]);
        if (isnan(value)) {
            return no_number;
        }
        axes[axis] = value > INT32_MIN && value < INT32_MAX ? (int32_t)value : INT32_MIN;
    }
    *cell = (BlockPos){axes[0], axes[1], axes[2]};
    return block_in_world(*cell) ? NULL : "outside the world";
}

const char *take_cell(lua_State *lua, int index, BlockPos *cell) {
    lua_Number point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = number_at(lua, index + axis);
    }
    return cell_holding(point, cell);
}

const char *take_column(lua_State *lua, int index, BlockPos *cell) {
    lua_Number x = number_at(lua, index);
    return cell_holding((lua_Number[]){x, 0, number_at(lua, index + 1)}, cell);
}

const char *check_loaded(const Sim *sim, ChunkPos chunk) {
    return world_is_set_aside(sim->world, chunk) ? LAND_IS_DAMAGED
           : world_chunk(sim->world, chunk)      ? NULL
                                                 : "not loaded";
}

const char *reason_of(const Verdict *refusal) {
    return strcmp(refusal->error, "not_loaded") == 0   ? "not loaded"
           : strcmp(refusal->error, "unreadable") == 0 ? LAND_IS_DAMAGED
                                                       : refusal->text;
}

const char *take_loaded_cell(lua_State *lua, int index, BlockPos *cell) {
    const char *fault = take_cell(lua, index, cell);
    return fault ? fault : check_loaded(sim_of(lua), chunk_containing(*cell));
}

const char *name_at(lua_State *lua, int index) {
    const char *name = plain_text_at(lua, index, CHAT_TEXT_MAX);
    return name ? name : "";
}

const char *take_account(lua_State *lua, int index, Account **account) {
    const char *name = name_at(lua, index);
    sandbox_enter_host();
    *account = account_by_name(sim_of(lua), name);
    sandbox_leave_host();
    return !*account                ? "nobody of that name has joined"
           : (*account)->is_damaged ? "that player's record is damaged"
                                    : NULL;
}

const char *take_player(lua_State *lua, int index, Player **player) {
    Account *account;
    const char *fault = take_account(lua, index, &account);
    *player = fault ? NULL : account_player(account);
    return fault || *player ? fault : "not online";
}

const char *take_viewer(lua_State *lua, int index, Player **player) {
    const char *fault = take_player(lua, index, player);
    Trigger trigger = plugin_of(lua)->trigger;
    return fault                             ? fault
           : !screens_are_supported(*player) ? "their client is too old to show that"
           : trigger.is_private && trigger.player != (*player)->account->id
               ? "a call about a private message reaches only its sender"
               : NULL;
}
