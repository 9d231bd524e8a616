/* Calls between mods. Each has its own Lua state, so values are copied. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/values.h"

enum { EXPORTS_MAX = 256, CHAIN_MAX = 8, VALUES_BYTES_MAX = 1 << 20 };

typedef struct {
    char name[WORD_MAX + 1];
    int function;
} Export;

typedef ARRAY(Export) Exports;

extern const ApiPart export_api;

/* 0 if it has none of that name. */
static int exported(const Plugin *plugin, const char *name) {
    const Exports *exports = plugin_state(plugin, &export_api);
    ARRAY_EACH (i, exports) {
        if (strcmp(exports->items[i].name, name) == 0) {
            return exports->items[i].function;
        }
    }
    return 0;
}

static int export(lua_State *lua) {
    Exports *exports = plugin_state(plugin_of(lua), &export_api);
    const char *name = plain_text_at(lua, 1, WORD_MAX);
    luaL_argcheck(lua, name && *name, 1, "wanted a name of 1 to 63 bytes");
    if (exported(plugin_of(lua), name)) {
        return luaL_error(lua, "%s is exported already", name);
    }
    Export added = {.function = keep_function(lua, 2, exports->count, EXPORTS_MAX, "exports")};
    sandbox_enter_host();
    text_print(added.name, sizeof added.name, "%s", name);
    ARRAY_PUSH(exports, added);
    sandbox_leave_host();
    return 0;
}

/* The caller holds both lists. */
typedef struct {
    int function;
    json_t *arguments, *results;
} ModCall;

static int answer_call(lua_State *lua) {
    const ModCall *mod_call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod_call->function);
    sandbox_call(lua, values_push(lua, mod_call->arguments), LUA_MULTRET);
    Error error;
    sandbox_enter_host();
    bool is_plain = values_from_lua(lua, 2, mod_call->results, VALUES_BYTES_MAX, &error);
    sandbox_leave_host();
    lua_settop(lua, 0);
    return is_plain ? 0 : luaL_error(lua, "its results cannot be copied: %s", error.message);
}

static bool check_callee(const Plugin *caller, const Plugin *callee, const char *name,
                         Error *error) {
    if (!callee) {
        return FAIL(error, "no mod of that name runs Lua%s",
                    caller->is_in_force ? "" : " yet; list it under needs, to start it first");
    }
    int depth = 1;
    for (const Plugin *link = caller; link; link = link->caller, depth++) {
        if (link == callee) {
            return FAIL(error, "that mod is in the middle of a call; use hamlet.after");
        }
    }
    return (depth <= CHAIN_MAX || FAIL(error, "a chain of calls has at most %d mods", CHAIN_MAX)) &&
           (exported(callee, name) || FAIL(error, "that mod exports nothing of that name"));
}

/* The host's work. */
static bool call_mod(lua_State *lua, Plugin *callee, const char *name, ModCall *mod_call,
                     Error *error) {
    Plugin *caller = plugin_of(lua);
    if (!check_callee(caller, callee, name, error) ||
        !values_from_lua(lua, 3, mod_call->arguments, VALUES_BYTES_MAX, error)) {
        return false;
    }
    if (sandbox_time_is_up()) { /* or the callee would get the blame */
        return FAIL(error, "out of time");
    }
    Trigger trigger = caller->trigger;
    trigger.origin = mod_call->function = exported(callee, name);
    if (plugin_run(callee, trigger, answer_call, mod_call, error)) {
        return true;
    }
    if (callee->sandbox) {
        traceback_adopt(sandbox_traceback(caller->sandbox), sandbox_traceback(callee->sandbox),
                        sandbox_time_is_up() ? "" : error->message);
    }
    return false;
}

static int call(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const char *mod = name_at(lua, 1), *name = name_at(lua, 2);
    size_t held_before = plugin->held.count;
    Error error;
    sandbox_enter_host();
    ModCall mod_call = {0, plugin_hold_value(plugin, memory_checked(json_array())),
                        plugin_hold_value(plugin, memory_checked(json_array()))};
    bool succeeded = call_mod(lua, plugin_named(plugin->plugins, mod), name, &mod_call, &error);
    sandbox_leave_host();
    int count = succeeded ? values_push(lua, mod_call.results) : 0;
    sandbox_enter_host();
    plugin_release_values(plugin, held_before);
    sandbox_leave_host();
    return succeeded ? count
                     : luaL_error(lua, "%s called %s of the mod %s: %s", plugin->name, name, mod,
                                  error.message);
}

static int name_caller(lua_State *lua) {
    const Plugin *caller = plugin_of(lua)->caller;
    lua_pushstring(lua, caller ? caller->name : NULL);
    return 1;
}

static void stop(Plugin *plugin) {
    Exports *exports = plugin_state(plugin, &export_api);
    ARRAY_FREE(exports);
}

static const ApiFunction functions[] = {
    {"export", export, API_READS, "name: string; handler: function", "",
     "Lets other mods call it."},
    {"call", call, API_READS, "mod: string; name: string; ...: any", "any",
     "Calls what another mod exports, and returns copies of its results."},
    {"caller", name_caller, API_READS, "", "string?",
     "In an exported function, the mod that calls."},
    {0}};

const ApiPart export_api = {functions, .state_size = sizeof(Exports), .stop = stop};
