/* The Lua functions that keep land loaded. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/callbacks.h"

enum { HELD_CHUNKS_MAX = 2048 };

typedef struct {
    lua_Integer id;
    LandHold land;
    Callback callback; /* until it is answered */
} Hold;

typedef struct {
    ARRAY(Hold) all;
    lua_Integer last_id;
} Holds;

extern const ApiPart hold_api;

static Holds *holds_of(const Plugin *plugin) {
    return plugin_state(plugin, &hold_api);
}

static int64_t chunks_held(const Holds *holds) {
    int64_t count = 0;
    ARRAY_EACH (i, &holds->all) {
        count += land_chunk_count(&holds->all.items[i].land);
    }
    return count;
}

static int hold(lua_State *lua) {
    BlockPos first, last;
    const char *fault = take_column(lua, 1, &first);
    fault = fault ? fault : take_column(lua, 3, &last);
    if (fault) {
        return refuse(lua, fault);
    }
    Plugin *plugin = plugin_of(lua);
    Holds *holds = holds_of(plugin);
    Hold added = {.land = land_of_box(first, last, NEED_AREA), .callback = callback_keep(lua, 5)};
    sandbox_enter_host();
    bool fits = chunks_held(holds) + land_chunk_count(&added.land) <= HELD_CHUNKS_MAX;
    if (fits) {
        added.id = ++holds->last_id;
        land_hold(sim_of(lua)->world, &added.land);
        ARRAY_PUSH(&holds->all, added);
    } else {
        callback_drop(plugin, added.callback);
    }
    sandbox_leave_host();
    if (!fits) {
        return refuse(lua, "a mod holds at most 2048 chunks, with those round each hold");
    }
    lua_pushinteger(lua, added.id);
    return 1;
}

static void end_hold(Plugin *plugin, size_t index) {
    Holds *holds = holds_of(plugin);
    land_release(plugin->plugins->sim->world, &holds->all.items[index].land);
    callback_drop(plugin, holds->all.items[index].callback);
    ARRAY_SWAP_REMOVE(&holds->all, index);
}

static int release(lua_State *lua) {
    lua_Number id = number_at(lua, 1);
    const Holds *holds = holds_of(plugin_of(lua));
    ARRAY_EACH (i, &holds->all) {
        if ((lua_Number)holds->all.items[i].id == id) {
            sandbox_enter_host();
            end_hold(plugin_of(lua), i);
            sandbox_leave_host();
            return succeed(lua);
        }
    }
    return refuse(lua, "there is no such hold");
}

static void release_all(Plugin *plugin) {
    Holds *holds = holds_of(plugin);
    while (holds->all.count) {
        end_hold(plugin, 0);
    }
    ARRAY_FREE(&holds->all);
}

static void answer_loaded(Plugin *plugin) {
    Holds *holds = holds_of(plugin);
    if (!plugin->sandbox) {
        release_all(plugin);
    }
    ARRAY_EACH (i, &holds->all) {
        Hold *it = &holds->all.items[i];
        Error cause;
        LandState state = it->callback.function
                              ? land_state(plugin->plugins->sim->world, &it->land, &cause)
                              : LAND_LOADING;
        if (state != LAND_LOADING) {
            callback_answer(plugin, it->callback,
                            state == LAND_LOADED ? json_pack("[b]", true)
                                                 : json_pack("[n,s]", LAND_IS_DAMAGED));
            it->callback = (Callback){0};
        }
    }
}

static const ApiFunction functions[] = {
    {"hold", hold, API_READS,
     "x0: number; z0: number; x1: number; z1: number; callback?: fun(loaded: true?, reason: "
     "string?)",
     "integer?; string?", "Loads that land, and keeps it loaded. Returns an id."},
    {"release", release, API_READS, "id: integer", API_DONE, "Ends a hold."},
    {0}};

const ApiPart hold_api = {functions, .state_size = sizeof(Holds), .pass = answer_loaded,
                          .stop = release_all};
