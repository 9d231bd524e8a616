/* hamlet.store: a plugin's own keys and values, which commit with the world. */
#include "server/plugin/api/arguments.h"
#include "server/sim/key_values.h"

enum { KEY_BYTES_MAX = 128, VALUE_BYTES_MAX = 65536, ENTRY_COST = 64, STORE_BYTES_MAX = 4 << 20 };

typedef struct {
    size_t bytes;
    uint64_t counted_at; /* one more than the failed loads by then; 0 for never */
} StoreUse;

extern const ApiPart store_api;

static const char key_rule[] = "a key is one line of UTF-8, of up to 128 bytes";
static const char value_rule[] = "a value is a boolean, a finite number, or up to 64 KiB of UTF-8";
static const char size_rule[] = "a plugin stores at most 4 MiB";

static size_t entry_size(const char *key, const json_t *entry) {
    return entry ? ENTRY_COST + strlen(key) + json_string_length(json_object_get(entry, "value"))
                 : 0;
}

static size_t *store_bytes(const Plugin *plugin) {
    StoreUse *use = plugin_state(plugin, &store_api);
    if (use->counted_at <= plugin->plugins->failed_loads) {
        *use = (StoreUse){0, plugin->plugins->failed_loads + 1};
        const char *key;
        json_t *entry;
        json_object_foreach(kv_kind(plugin->plugins->sim, plugin->store_kind), key, entry) {
            use->bytes += entry_size(key, entry);
        }
    }
    return &use->bytes;
}

static json_t *entries_of(lua_State *lua) {
    return kv_kind(sim_of(lua), plugin_of(lua)->store_kind);
}

static int get(lua_State *lua) {
    const char *key = plain_text_at(lua, 1, KEY_BYTES_MAX);
    if (!key) {
        return refuse(lua, key_rule);
    }
    const json_t *entry = json_object_get(entries_of(lua), key);
    /* Not nil, which could pass for "no password yet". */
    if (kv_is_damaged(entry)) {
        return luaL_error(lua, "a stored value is damaged: see the command damage list");
    }
    const json_t *value = json_object_get(entry, "value");
    if (json_is_string(value)) {
        lua_pushstring(lua, json_string_value(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

/* It only reads the stack, so it raises no error. NULL for what cannot be stored. */
static json_t *value_at(lua_State *lua, int index) {
    size_t size = 0;
    const char *text =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    return text ? (size <= VALUE_BYTES_MAX && strlen(text) == size ? json_string(text) : NULL)
           : lua_isinteger(lua, index)           ? json_integer(lua_tointeger(lua, index))
           : lua_type(lua, index) == LUA_TNUMBER ? json_real(lua_tonumber(lua, index))
           : lua_isboolean(lua, index)           ? json_boolean(lua_toboolean(lua, index))
                                                 : NULL;
}

/* Returns what is wrong, or NULL. */
static const char *store(lua_State *lua, const char *key) {
    Plugin *plugin = plugin_of(lua);
    Sim *sim = sim_of(lua);
    bool removes = lua_isnoneornil(lua, 2);
    json_t *entry = removes ? NULL : json_pack("{s:o}", "value", value_at(lua, 2));
    size_t size = *store_bytes(plugin) - entry_size(key, json_object_get(entries_of(lua), key)) +
                  entry_size(key, entry);
    const char *fault = !entry && !removes ? value_rule : size > STORE_BYTES_MAX ? size_rule : NULL;
    if (fault) {
        json_decref(entry);
    } else {
        *store_bytes(plugin) = size;
        kv_set(sim, plugin->store_kind, key, entry);
    }
    return fault;
}

static int set(lua_State *lua) {
    const char *key = plain_text_at(lua, 1, KEY_BYTES_MAX);
    if (!key) {
        return refuse(lua, key_rule);
    }
    luaL_argcheck(lua, lua_isnoneornil(lua, 2) || lua_isboolean(lua, 2) || lua_isstring(lua, 2), 2,
                  value_rule);
    if (!kv_has_room(sim_of(lua))) {
        return refuse(lua, "the server cannot save just now");
    }
    sandbox_enter_host();
    const char *fault = store(lua, key);
    sandbox_leave_host();
    if (fault == size_rule) {
        plugin_of(lua)->limit_met = "store";
        return luaL_argerror(lua, 2, size_rule);
    }
    return fault ? refuse(lua, fault) : succeed(lua);
}

/* Copied out first: making the table may run a finalizer, which may change the store. */
static int keys(lua_State *lua) {
    size_t room = *store_bytes(plugin_of(lua)), size = 0;
    char *copy = lua_newuserdatauv(lua, room + 1, 0);
    const char *key;
    json_t *entry;
    json_object_foreach(entries_of(lua), key, entry) {
        if (size + strlen(key) < room) {
            memcpy(copy + size, key, strlen(key) + 1);
            size += strlen(key) + 1;
        }
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    for (size_t at = 0; at < size; at += strlen(copy + at) + 1) {
        lua_pushstring(lua, copy + at);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static const ApiFunction functions[] = {
    {"store.get", get, API_READS, "key: string", "any", "What is stored under the key, or nil."},
    {"store.set", set, API_ACTS, "key: string; value: any", API_DONE,
     "Stores it with the world; nil removes it."},
    {"store.keys", keys, API_READS, "", "string[]", "All keys."},
    {0}};

const ApiPart store_api = {functions, .state_size = sizeof(StoreUse)};
