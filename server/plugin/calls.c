#include "server/plugin/calls.h"

/* The last is nil and a reason, as from a function of `hamlet` that could not do its work. */
typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_COULD_NOT } Answer;

typedef struct {
    const Event *event;
    int function;
    Answer answer;
} Hearing;

static void set_text(lua_State *lua, const char *key, const char *text) {
    if (text && *text) {
        lua_pushstring(lua, text);
        lua_setfield(lua, -2, key);
    }
}

/* Calls the function below its one argument, and leaves two results. */
static Answer ask(lua_State *lua) {
    sandbox_call(lua, 1, 2);
    if (lua_isnil(lua, -2)) {
        return lua_isnil(lua, -1) ? ANSWER_YES : ANSWER_COULD_NOT;
    }
    return lua_toboolean(lua, -2) ? ANSWER_YES : ANSWER_NO;
}

static int call_handler(lua_State *lua) {
    Hearing *hearing = lua_touserdata(lua, 1);
    const Event *event = hearing->event;
    const Sim *sim = sim_of(lua);
    const Account *account = account_by_id(sim, event->player);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, hearing->function);
    lua_createtable(lua, 0, 6);
    set_text(lua, "player", account ? account->name : NULL);
    set_text(lua, "block", event->has_block ? sim->content->blocks.items[event->block].text : NULL);
    set_text(lua, "machine", event->machine);
    set_text(lua, "text", event->text);
    set_text(lua, "to", event->to ? account_by_id(sim, event->to)->name : NULL);
    set_text(lua, "through", event->through);
    const int32_t axes[] = {event->place.x, event->place.y, event->place.z};
    for (int axis = 0; axis < 3 && event->has_place; axis++) {
        lua_pushinteger(lua, axes[axis]);
        lua_setfield(lua, -2, (char[]){(char)('x' + axis), '\0'});
    }
    if (event->is_repeated) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, "reloaded");
    }
    hearing->answer = ask(lua);
    return 0;
}

static bool run_handler(Plugin *plugin, Hearing *hearing) {
    Trigger trigger = {
        hearing->event->player, hearing->function, .has_arguments = hearing->event->to != 0,
        .is_muted = hearing->event->is_repeated, .is_private = hearing->event->to != 0};
    Error unused; /* it is logged */
    return plugin_run(plugin, trigger, call_handler, hearing, &unused);
}

bool plugin_listens_to(const Plugin *plugin, EventType type) {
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
    if (plugin_listens_to(plugin, event->type) &&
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
            run_handler(plugin, &hearing);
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
        if (!keeps_to_share || plugin_has_time(plugin, (Trigger){report->event.player})) {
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
static bool is_admin_joining(const Sim *sim, const Event *event) {
    return event->type == EVENT_JOIN &&
           account_role(sim, account_by_id(sim, event->player)) == ROLE_ADMIN;
}

const char *plugin_refusal(Plugin *plugin, const Event *event) {
    static const char busy[] = "a plugin of this server is busy; try again in a moment";
    bool is_exempt = is_admin_joining(plugin->plugins->sim, event);
    Report *leave = event->type == EVENT_JOIN ? waiting_leave(plugin, event->player) : NULL;
    if (leave) {
        if (!is_exempt && !plugin_has_time(plugin, (Trigger){event->player})) {
            return busy;
        }
        deliver(plugin, leave);
    }
    ARRAY_EACH (i, &plugin->handlers) {
        if (plugin->handlers.items[i].type != event->type) {
            continue;
        }
        if (!is_exempt && !plugin_has_time(plugin, (Trigger){event->player})) {
            return busy;
        }
        Hearing hearing = {event, plugin->handlers.items[i].function};
        if (!run_handler(plugin, &hearing) && !is_exempt) {
            return "a plugin of this server failed; an admin can see why in the log";
        }
        if (hearing.answer == ANSWER_NO || (hearing.answer == ANSWER_COULD_NOT && !is_exempt)) {
            return event->type == EVENT_JOIN ? "a plugin of this server keeps you out"
                                             : "a plugin of this server does not allow that";
        }
    }
    return NULL;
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
    set_text(lua, "player", call->caller ? call->caller->name : NULL);
    lua_pushstring(lua, call->text);
    lua_setfield(lua, -2, "text");
    call->refused = ask(lua) != ANSWER_YES;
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
    Trigger trigger = {caller ? caller->id : NO_PLAYER, command->function,
                       .has_arguments = *text != '\0'};
    if (caller && !plugin_has_time(plugin, trigger)) {
        return reply_error("plugin_busy", "the plugin %s is busy; try again in a moment",
                           plugin->name);
    }
    Invocation call = {command->function, caller, text};
    Error error;
    if (plugin_run(plugin, trigger, call_command, &call, &error)) {
        return answer_of(&call);
    }
    bool may_know = !caller || account_role(plugin->plugins->sim, caller) == ROLE_ADMIN;
    return reply_error("plugin_failed", "the plugin %s failed: %s", plugin->name,
                       may_know ? error.message : "the log says where");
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

static int compare_timers(const void *first, const void *second) {
    const Timer *a = first, *b = second;
    return a->due_tick != b->due_tick ? (a->due_tick > b->due_tick) - (a->due_tick < b->due_tick)
                                      : (a->id > b->id) - (a->id < b->id);
}

/* Those that have been due the longest go first, so that a slow one starves no other. */
void plugin_run_timers(Plugin *plugin) {
    uint64_t tick = plugin->plugins->sim->real_tick;
    ARRAY(Timer) due = {0}; /* copies, as a timer may add and cancel others */
    ARRAY_EACH (i, &plugin->timers) {
        if (plugin->timers.items[i].due_tick <= tick) {
            ARRAY_PUSH(&due, plugin->timers.items[i]);
        }
    }
    ARRAY_SORT(&due, compare_timers);
    for (size_t i = 0; i < due.count && plugin->plugins->work_left_us > 0; i++) {
        Timer *copy = &due.items[i];
        Timer *timer = plugin_has_time(plugin, copy->trigger)
                           ? plugin_timer_with_id(plugin, (lua_Number)copy->id)
                           : NULL;
        if (!timer) {
            continue;
        }
        timer->due_tick = tick + timer->period;
        if (timer->period == 0) {
            ARRAY_SWAP_REMOVE(&plugin->timers, timer - plugin->timers.items);
        }
        Error unused; /* it is logged */
        plugin_run(plugin, copy->trigger, call_timer, copy, &unused);
    }
    ARRAY_FREE(&due);
}

Timer *plugin_timer_with_id(const Plugin *plugin, lua_Number id) {
    ARRAY_EACH (i, &plugin->timers) {
        if ((lua_Number)plugin->timers.items[i].id == id) {
            return &plugin->timers.items[i];
        }
    }
    return NULL;
}

const PluginCommand *plugin_command_named(const Plugin *plugin, const char *name) {
    ARRAY_EACH (i, &plugin->commands) {
        if (strcmp(plugin->commands.items[i].command.name, name) == 0) {
            return &plugin->commands.items[i];
        }
    }
    return NULL;
}
