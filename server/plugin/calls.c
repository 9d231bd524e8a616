#include "server/plugin/calls.h"

#include "server/game/admission.h"

typedef struct {
    const Event *event;
    int function;
    bool refused;
} Hearing;

static void set_text(lua_State *lua, const char *key, const char *text) {
    if (text && *text) {
        lua_pushstring(lua, text);
        lua_setfield(lua, -2, key);
    }
}

static int call_handler(lua_State *lua) {
    Hearing *hearing = lua_touserdata(lua, 1);
    const Event *event = hearing->event;
    const Game *game = game_of(lua);
    const Account *account = roster_by_id(&game->roster, event->player);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, hearing->function);
    lua_createtable(lua, 0, 6);
    set_text(lua, "player", account ? account->row.name : NULL);
    set_text(lua, "block",
             event->has_block ? game->content->blocks.items[event->block].text : NULL);
    set_text(lua, "machine", event->machine);
    set_text(lua, "text", event->text);
    const int32_t axes[] = {event->place.x, event->place.y, event->place.z};
    for (int axis = 0; axis < 3 && event->has_place; axis++) {
        lua_pushinteger(lua, axes[axis]);
        lua_setfield(lua, -2, (char[]){(char)('x' + axis), '\0'});
    }
    sandbox_call(lua, 1, 1);
    hearing->refused = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
    return 0;
}

static bool listens_to(const Plugin *plugin, EventType type) {
    ARRAY_EACH (i, &plugin->handlers) {
        if (plugin->handlers.items[i].type == type) {
            return true;
        }
    }
    return false;
}

static Report *waiting_leave(const Plugin *plugin, uint32_t player) {
    for (ListLink *link = plugin->reports.list.first; link; link = link->next) {
        Report *report = LIST_OWNER(link, Report, link);
        if (report->event.type == EVENT_LEAVE && report->event.player == player) {
            return report;
        }
    }
    return NULL;
}

/* A leave is never dropped, as it may end what the player was allowed. One for each player is
 * enough: while it waits, the plugin hears no join of theirs. */
void plugin_add_report(Plugin *plugin, const Event *event) {
    if (listens_to(plugin, event->type) &&
        (event->type == EVENT_LEAVE ? !waiting_leave(plugin, event->player)
                                    : plugin->reports.count < EVENTS_WAITING_MAX)) {
        Report *report = NEW(Report);
        report->event = *event;
        list_append(&plugin->reports.list, &report->link);
        plugin->reports.count++;
    }
}

static void deliver(Plugin *plugin, Report *report) {
    ARRAY_EACH (i, &plugin->handlers) {
        Hearing hearing = {&report->event, plugin->handlers.items[i].function};
        if (plugin->handlers.items[i].type == report->event.type) {
            plugin_run(plugin, report->event.player, call_handler, &hearing, NULL);
        }
    }
    list_remove(&report->link);
    plugin->reports.count--;
    free(report);
}

static void run_reports(Plugin *plugin, bool keeps_to_share) {
    for (ListLink *link = plugin->reports.list.first, *next;
         link && plugin->plugins->work_left_us > 0; link = next) {
        next = link->next;
        Report *report = LIST_OWNER(link, Report, link);
        if (!keeps_to_share || plugin_has_time(plugin, report->event.player)) {
            deliver(plugin, report);
        }
    }
}

void plugin_run_reports(Plugin *plugin) {
    run_reports(plugin, true);
}

void plugin_finish_reports(Plugin *plugin) {
    run_reports(plugin, false);
}

/* A broken plugin must not shut out those who would mend it. */
static bool is_admin_joining(const Game *game, const Event *event) {
    return event->type == EVENT_JOIN &&
           account_role(game, roster_by_id(&game->roster, event->player)) == ROLE_ADMIN;
}

bool plugin_permits(Plugin *plugin, const Event *event) {
    bool is_exempt = is_admin_joining(plugin->plugins->game, event);
    Report *leave = event->type == EVENT_JOIN ? waiting_leave(plugin, event->player) : NULL;
    if (leave) {
        if (!is_exempt && !plugin_has_time(plugin, event->player)) {
            return false;
        }
        deliver(plugin, leave);
    }
    ARRAY_EACH (i, &plugin->handlers) {
        if (plugin->handlers.items[i].type != event->type) {
            continue;
        }
        Hearing hearing = {event, plugin->handlers.items[i].function};
        bool answered = (is_exempt || plugin_has_time(plugin, event->player)) &&
                        plugin_run(plugin, event->player, call_handler, &hearing, NULL);
        if (hearing.refused || (!answered && !is_exempt)) {
            return false;
        }
    }
    return true;
}

typedef struct {
    int function;
    const Account *caller;
    const char *text;
    char answer[4096];
    bool refused;
} Invocation;

static int call_command(lua_State *lua) {
    Invocation *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    lua_createtable(lua, 0, 2);
    set_text(lua, "player", call->caller ? call->caller->row.name : NULL);
    lua_pushstring(lua, call->text);
    lua_setfield(lua, -2, "text");
    sandbox_call(lua, 1, 2);
    call->refused = lua_isboolean(lua, -2) && !lua_toboolean(lua, -2);
    const char *answer = lua_tostring(lua, call->refused ? -1 : -2);
    text_print(call->answer, sizeof call->answer, "%s", answer ? answer : "");
    return 0;
}

static json_t *answer_of(Invocation *call) {
    if (call->refused) {
        return reply_error("refused", "%s", call->answer[0] ? call->answer : "the plugin refused");
    }
    json_t *lines = json_array();
    for (char *rest = call->answer; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        reply_append(lines, json_string(line));
    }
    return reply_ok("{s:o}", "lines", lines);
}

json_t *plugin_run_command(Plugin *plugin, const PluginCommand *command, const Account *caller,
                           const char *text) {
    if (caller && !plugin_has_time(plugin, caller->row.id)) {
        return reply_error("plugin_busy", "the plugin %s is busy; try again in a moment",
                           plugin->name);
    }
    Invocation call = {command->function, caller, text};
    return plugin_run(plugin, caller ? caller->row.id : NO_PLAYER, call_command, &call, text)
               ? answer_of(&call)
               : reply_error("plugin_failed", "the plugin %s failed; the log says why",
                             plugin->name);
}

static int call_timer(lua_State *lua) {
    const Timer *timer = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, timer->function);
    if (timer->period == 0) {
        luaL_unref(lua, LUA_REGISTRYINDEX, timer->function);
    }
    sandbox_call(lua, 0, 0);
    return 0;
}

/* The one that has been due the longest, so that a slow one starves no other. Or NULL. */
static Timer *next_timer(const Plugin *plugin, uint64_t tick) {
    Timer *next = NULL;
    ARRAY_EACH (i, &plugin->timers) {
        Timer *timer = &plugin->timers.items[i];
        if (timer->due_tick <= tick &&
            (!next || timer->due_tick < next->due_tick ||
             (timer->due_tick == next->due_tick && timer->id < next->id))) {
            next = timer;
        }
    }
    return next;
}

void plugin_run_timers(Plugin *plugin) {
    uint64_t tick = plugin->plugins->game->tick;
    /* A timer may add and cancel others, so the search starts anew after each. */
    for (Timer *due; plugin->plugins->work_left_us > 0 && (due = next_timer(plugin, tick)) &&
                     plugin_has_time(plugin, NO_PLAYER);) {
        Timer timer = *due;
        due->due_tick = tick + timer.period;
        if (timer.period == 0) {
            ARRAY_SWAP_REMOVE(&plugin->timers, due - plugin->timers.items);
        }
        plugin_run(plugin, NO_PLAYER, call_timer, &timer, NULL);
    }
}
