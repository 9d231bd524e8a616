/* The Lua functions for a mod's regions. */
#include "server/plugin/api/arguments.h"

static const char *take_corner(lua_State *lua, int index, BlockPos *corner) {
    int32_t axes[3];
    for (int axis = 0; axis < 3; axis++) {
        lua_Number value = floor(number_at(lua, index + axis));
        if (isnan(value)) {
            return "a coordinate is no number";
        }
        axes[axis] = (int32_t)CLAMP(value, -WORLD_EDGE, WORLD_EDGE);
    }
    *corner = (BlockPos){axes[0], axes[1], axes[2]};
    return NULL;
}

static int set_region(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const char *name = plain_text_at(lua, 1, EVENT_NAME_MAX);
    BlockPos first, last;
    const char *fault = take_corner(lua, 2, &first);
    fault = fault ? fault : take_corner(lua, 5, &last);
    if (fault || !name || !*name) {
        return refuse(lua, fault ? fault : "a region's name is 1 to 63 bytes of UTF-8");
    }
    Error error;
    sandbox_enter_host();
    plugin->regions.mod = plugin->name;
    bool is_set = region_set(sim_of(lua), &plugin->regions, name, first, last, &error);
    sandbox_leave_host();
    return is_set ? succeed(lua) : refuse(lua, error.message);
}

static int remove_region(lua_State *lua) {
    const char *name = name_at(lua, 1);
    sandbox_enter_host();
    bool was_there = region_remove(sim_of(lua), &plugin_of(lua)->regions, name);
    sandbox_leave_host();
    return was_there ? succeed(lua) : refuse(lua, "there is no such region");
}

static int in_region(lua_State *lua) {
    const char *name = name_at(lua, 1);
    BlockPos cell;
    const char *fault = take_corner(lua, 2, &cell);
    sandbox_enter_host();
    const Region *region = region_named(sim_of(lua), &plugin_of(lua)->regions, name);
    sandbox_leave_host();
    if (fault || !region) {
        return refuse(lua, fault ? fault : "there is no such region");
    }
    lua_pushboolean(lua, region_holds(region, cell));
    return 1;
}

static void stop(Plugin *plugin) {
    regions_remove_all(plugin->plugins->sim, &plugin->regions);
}

static const ApiFunction functions[] = {
    {"region", set_region, API_READS,
     "name: string; x0: number; y0: number; z0: number; x1: number; y1: number; z1: number",
     API_DONE, "Makes or moves a box of blocks, for `enter`, `exit` and filters."},
    {"remove_region", remove_region, API_READS, "name: string", API_DONE, "Removes a region."},
    {"in_region", in_region, API_READS, "name: string; " API_CELL, "boolean?; string?",
     "Whether the region holds that point."},
    {0}};

const ApiPart region_api = {functions, .stop = stop};
