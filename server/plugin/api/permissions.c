/* The Lua functions for permissions by name. */
#include "server/plugin/api/arguments.h"

enum { PERMISSIONS_MAX = 256 };

static int declare(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const char *name = name_at(lua, 1);
    luaL_argcheck(lua, permission_name_is_valid(name), 1, "wanted " PERMISSION_NAME_RULE);
    Permission added = {.role = (Role)(ROLE_GUEST + luaL_checkoption(lua, 2, NULL, role_names))};
    const char *help = plain_text_at(lua, 3, sizeof added.help - 1);
    luaL_argcheck(lua, help, 3, "wanted one line of UTF-8, of up to 127 bytes");
    if (plugin_permission_named(plugin, name)) {
        const Plugin *owner = plugin;
        ARRAY_EACH (i, &plugin->plugins->all) {
            const Plugin *other = plugin->plugins->all.items[i];
            owner = permission_find(&other->permissions, name) ? other : owner;
        }
        return luaL_error(lua, "the mod %s has a permission %s already", owner->name, name);
    }
    if (plugin->permissions.count == PERMISSIONS_MAX) {
        return luaL_error(lua, "the limit of %d permissions is reached", PERMISSIONS_MAX);
    }
    sandbox_enter_host();
    text_print(added.name, sizeof added.name, "%s", name);
    text_print(added.help, sizeof added.help, "%s", help);
    ARRAY_PUSH(&plugin->permissions, added);
    plugin->plugins->changed = true;
    sandbox_leave_host();
    return 0;
}

static int allowed(lua_State *lua) {
    const char *name = name_at(lua, 2);
    Account *account;
    const char *fault = take_account(lua, 1, &account);
    const Permission *permission = plugin_permission_named(plugin_of(lua), name);
    if (fault || !permission) {
        return refuse(lua, fault ? fault : "no mod has that permission");
    }
    lua_pushboolean(lua, permission_holds(sim_of(lua), account, name, permission->role));
    return 1;
}

static const ApiFunction functions[] = {
    {"permission", declare, API_READS, "name: string; role: string; help: string", "",
     "Declares a permission, which that role and those above it have by default."},
    {"allowed", allowed, API_READS, "player: string; permission: string", "boolean?; string?",
     "Whether the player has it."},
    {0}};

const ApiPart permission_api = {functions};
