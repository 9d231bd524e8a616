/* The Lua functions by which a plugin asks to be called: timers and commands. */
#include "server/plugin/api/arguments.h"
#include "server/report/log.h"

enum { SECONDS_MAX = 366 * DAY_SECONDS };
/* For each owner. The second holds while a plugin has a crowd's timers, which could fill its
 * memory. */
enum { TIMERS_MAX = 1024, TIMERS_IN_CROWD_MAX = 16, CROWD_OF_TIMERS = 4096 };

static int keep_timer_function(lua_State *lua, int index) {
    const Plugin *plugin = plugin_of(lua);
    size_t count = 0;
    int origin = plugin->trigger.origin;
    uint32_t player = plugin->trigger.player;
    for (size_t i = plugin->timers.count; i > 0; i--) {
        const Trigger *other = &plugin->timers.items[i - 1].trigger;
        count += other->player == player && other->origin == origin;
    }
    /* A timer can always set its successor. */
    bool is_crowded = plugin->timers.count >= CROWD_OF_TIMERS &&
                      plugin->trigger.player != NO_PLAYER && !plugin->trigger.is_timer;
    return keep_function(lua, index, count, is_crowded ? TIMERS_IN_CROWD_MAX : TIMERS_MAX,
                         "timers");
}

static int add_timer(lua_State *lua, bool repeats) {
    Plugin *plugin = plugin_of(lua);
    lua_Number seconds = number_at(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (!(seconds >= 0 && seconds <= SECONDS_MAX)) {
        return refuse(lua, "wanted seconds, from 0 to a year");
    }
    uint64_t ticks = MAX_OF((uint64_t)(seconds * TICKS_PER_SECOND), 1);
    Timer timer = {++plugin->last_timer, sim_of(lua)->real_tick + ticks, repeats ? ticks : 0,
                   keep_timer_function(lua, 2), trigger_for_later(plugin->trigger, repeats)};
    sandbox_enter_host();
    ARRAY_PUSH(&plugin->timers, timer);
    sandbox_leave_host();
    lua_pushinteger(lua, timer.id);
    return 1;
}

static int after(lua_State *lua) {
    return add_timer(lua, false);
}

static int every(lua_State *lua) {
    return add_timer(lua, true);
}

static int cancel(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    Timer *timer = plugin_timer_with_id(plugin, number_at(lua, 1));
    if (timer) {
        int function = timer->function;
        ARRAY_SWAP_REMOVE(&plugin->timers, timer - plugin->timers.items);
        luaL_unref(lua, LUA_REGISTRYINDEX, function);
    }
    return 0;
}

/* NULL if no plugin has the command. While a plugin starts, it is not yet in the list. */
static const Plugin *owner_of_command(const Plugin *asker, const char *name) {
    ARRAY_EACH (i, &asker->plugins->all) {
        if (plugin_command_named(asker->plugins->all.items[i], name)) {
            return asker->plugins->all.items[i];
        }
    }
    return plugin_command_named(asker, name) ? asker : NULL;
}

static void take_role(lua_State *lua, int index, AddedCommand *command) {
    const char *name = luaL_checkstring(lua, index);
    if (!strchr(name, '.')) {
        command->role = (Role)(ROLE_GUEST + luaL_checkoption(lua, index, NULL, role_names));
        return;
    }
    const Permission *permission = plugin_permission_named(plugin_of(lua), name);
    if (!permission) {
        luaL_argerror(lua, index, "there is no such permission; call hamlet.permission first");
        return;
    }
    command->role = permission->role;
    memcpy(command->permission, permission->name, sizeof command->permission);
}

static int command(lua_State *lua) {
    Plugin *plugin = plugin_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_argcheck(
        lua, block_word_is_valid(name), 1,
        lua_pushfstring(lua, "wanted 1 to %d lower-case letters, digits or _", BLOCK_WORD_MAX));
    const Plugin *owner = owner_of_command(plugin, name);
    if (owner) {
        return luaL_error(lua, "the plugin %s has a command %s already", owner->name, name);
    }
    PluginCommand added = {0};
    take_role(lua, 2, &added.command);
    const char *help = plain_text_at(lua, 3, sizeof added.command.help - 1);
    luaL_argcheck(lua, help, 3, "wanted one line of UTF-8, of up to 127 bytes");
    added.function = keep_function(lua, 4, plugin->commands.count, COMMANDS_MAX, "commands");
    sandbox_enter_host();
    text_print(added.command.name, sizeof added.command.name, "%s", name);
    text_print(added.command.help, sizeof added.command.help, "%s", help);
    ARRAY_PUSH(&plugin->commands, added);
    plugin->plugins->changed = true;
    if (command_is_built_in(plugin->plugins->shell->table, name)) {
        log_line(LOG_WARNING,
                 "plugin %s: its command %s hides the built-in one; for that, type %s%s",
                 plugin->name, name, BUILT_IN_PREFIX, name);
    }
    sandbox_leave_host();
    return 0;
}

static const ApiFunction functions[] = {
    {"after", after, API_READS, "seconds: number; callback: fun()", "integer?; string?",
     "Calls it once, and returns an id for `cancel`."},
    {"every", every, API_READS, "seconds: number; callback: fun()", "integer?; string?",
     "Calls it again and again, and returns an id for `cancel`."},
    {"cancel", cancel, API_READS, "id: integer", "", "Stops a timer."},
    {"command", command, API_READS,
     "name: string; role: string; help: string; handler: fun(call: hamlet.Call): any, string?", "",
     "Adds a command, for a role and those above it, or for those who have a permission."},
    {0}};

static const ApiClass classes[] = {{"Call", "player?: string; text: string"}, {0}};

const ApiPart hook_api = {functions, classes};
