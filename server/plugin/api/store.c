/* hamlet.store: a plugin's own keys and values, which commit with the world. */
#include "server/plugin/api/arguments.h"
#include "server/plugin/values.h"
#include "server/sim/key_values.h"

enum { KEY_BYTES_MAX = 128, TEXT_BYTES_MAX = 64 << 10, TABLE_BYTES_MAX = 256 << 10 };
enum { ENTRY_COST = 64, STORE_BYTES_MAX = 4 << 20 };

typedef struct {
    size_t bytes;
    uint64_t counted_at; /* one more than the failed loads by then; 0 for never */
} StoreUse;

extern const ApiPart store_api;

static const char key_rule[] = "a key is one line of UTF-8, of up to 128 bytes";
static const char value_rule[] =
    "a value is a boolean, a finite number, up to 64 KiB of UTF-8, or a table";
static const char size_rule[] = "a plugin stores at most 4 MiB";

static size_t entry_size(const char *key, const json_t *entry) {
    return entry
               ? ENTRY_COST + strlen(key) + value_size(json_object_get(entry, "value")) - VALUE_COST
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
    value_push(lua, json_incref(json_object_get(entry, "value")));
    return 1;
}

/* Returns what is wrong, or NULL. */
static const char *store(lua_State *lua, const char *key, Error *error) {
    Plugin *plugin = plugin_of(lua);
    json_t *value = value_from_lua(
        lua, 2, lua_istable(lua, 2) ? TABLE_BYTES_MAX : TEXT_BYTES_MAX + VALUE_COST, error);
    if (!value) {
        return lua_istable(lua, 2) ? error->message : value_rule;
    }
    json_t *entry = json_is_null(value) ? NULL : memory_checked(json_pack("{s:o}", "value", value));
    size_t size = *store_bytes(plugin) - entry_size(key, json_object_get(entries_of(lua), key)) +
                  entry_size(key, entry);
    if (size > STORE_BYTES_MAX) {
        json_decref(entry);
        plugin->limit_met = "store";
        return size_rule;
    }
    *store_bytes(plugin) = size;
    kv_set(sim_of(lua), plugin->store_kind, key, entry);
    return NULL;
}

static int set(lua_State *lua) {
    const char *key = plain_text_at(lua, 1, KEY_BYTES_MAX);
    if (!key) {
        return refuse(lua, key_rule);
    }
    lua_settop(lua, 2);
    luaL_argcheck(lua,
                  lua_isnil(lua, 2) || lua_isboolean(lua, 2) || lua_isstring(lua, 2) ||
                      lua_istable(lua, 2),
                  2, value_rule);
    if (!kv_has_room(sim_of(lua))) {
        return refuse(lua, "the server cannot save just now");
    }
    Error error;
    sandbox_enter_host();
    const char *fault = store(lua, key, &error);
    sandbox_leave_host();
    return !fault                ? succeed(lua)
           : fault == value_rule ? refuse(lua, fault)
                                 : luaL_argerror(lua, 2, fault);
}

/* Copied out first: making the table may run a finalizer, which may change the store. */
static int keys(lua_State *lua) {
    const char *prefix = luaL_optstring(lua, 1, ""), *key;
    sandbox_enter_host();
    json_t *entry, *found = memory_checked(json_array());
    json_object_foreach(entries_of(lua), key, entry) {
        if (text_starts_with(key, prefix)) {
            reply_append(found, json_string(key));
        }
    }
    value_hand_over(lua, found);
    return 1;
}

static const ApiFunction functions[] = {
    {"store.get", get, API_READS, "key: string", "any", "What is stored under the key, or nil."},
    {"store.set", set, API_ACTS, "key: string; value: any", API_DONE,
     "Stores it with the world; nil removes it."},
    {"store.keys", keys, API_READS, "prefix?: string", "string[]",
     "The keys that start so, in no order."},
    {0}};

const ApiPart store_api = {functions, .state_size = sizeof(StoreUse)};
