/* What Lua is told of its own mod, and of the others. */
#include "server/plugin/values.h"

static void push_mod(lua_State *lua, const Mod *mod) {
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, mod->name);
    lua_setfield(lua, -2, "name");
    if (mod_has_manifest(mod)) {
        lua_pushstring(lua, mod->version);
        lua_setfield(lua, -2, "version");
    }
}

static int list_mods(lua_State *lua) {
    const Mods *mods = plugin_of(lua)->plugins->mods;
    lua_newtable(lua);
    lua_Integer count = 0;
    ARRAY_EACH (i, mods) {
        if (mods->items[i].kind != MOD_CONTENT) {
            push_mod(lua, &mods->items[i]);
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, ++count);
            lua_setfield(lua, -2, mods->items[i].name);
        }
    }
    return 1;
}

/* A nil would pass for false. */
static int refuse_setting(lua_State *lua) {
    return luaL_error(lua, "mod.yaml declares no setting \"%s\"", luaL_tolstring(lua, 2, NULL));
}

static void set_values(lua_State *lua) {
    const Mod *mod = plugin_of(lua)->mod;
    push_mod(lua, mod);
    lua_setfield(lua, -2, "mod");
    if (mod->settings.values) {
        value_copy(lua, mod->settings.values);
    } else {
        lua_newtable(lua);
    }
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, refuse_setting);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "settings");
}

static const ApiFunction functions[] = {
    {"mods", list_mods, API_READS, "", "table<integer|string, hamlet.Mod>",
     "The mods and plugins, as a list in load order, and also by name."},
    {0}};

static const ApiClass classes[] = {{"Mod", "name: string; version?: string"}, {0}};

const ApiPart mod_api = {functions, classes, .open = set_values,
                         .values = "mod: hamlet.Mod; settings: table<string, any>"};
