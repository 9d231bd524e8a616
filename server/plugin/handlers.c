#include "server/plugin/handlers.h"

#include "server/plugin/calls.h"
#include "server/plugin/event_tables.h"

static const char busy[] = "a plugin of this server is busy; try again in a moment";

static bool is_in_region(const Plugin *plugin, const char *name, const Event *event) {
    const Sim *sim = plugin->plugins->sim;
    if (event->type == EVENT_ENTER || event->type == EVENT_EXIT) {
        return strcmp(name, event->name) == 0;
    }
    const Region *region = region_named(sim, &plugin->regions, name);
    return region &&
           region_holds(region,
                        event->has_place
                            ? event->place
                            : cell_containing(account_feet(account_by_id(sim, event->player))));
}

static bool takes(const Plugin *plugin, const Handler *handler, const Event *event) {
    const Filter *filter = &handler->filter;
    return handler->type == event->type &&
           (!filter->blocks || (event->has_block && filter->blocks[event->block])) &&
           (!filter->items || filter->items[event->item]) &&
           (!filter->creatures || (event->creature && filter->creatures[event->creature->index])) &&
           (!filter->region || is_in_region(plugin, filter->region, event));
}

static bool is_for(const Plugin *plugin, const Event *event) {
    return plugin_listens_to(plugin, event->type) &&
           (!event->mod[0] || strcmp(event->mod, plugin->name) == 0);
}

/* From that one on; or the count of them, if none does. A handler may add others. */
static size_t next_taker(const Plugin *plugin, const Event *event, size_t from) {
    while (from < plugin->handlers.count && !takes(plugin, &plugin->handlers.items[from], event)) {
        from++;
    }
    return from;
}

#define EACH_TAKER(index, plugin, event)                                                           \
    for (size_t index = next_taker(plugin, event, 0); (index) < (plugin)->handlers.count;          \
         (index) = next_taker(plugin, event, (index) + 1))

typedef struct {
    const Event *event;
    int function;
    Answer answer;
    bool has_reason;
} HandlerCall;

/* The outcome changes only if all has gone well. The reason of a failed function of `hamlet` was
 * not written for the player. */
static int call_handler(lua_State *lua) {
    HandlerCall *call = lua_touserdata(lua, 1);
    const Event *event = call->event;
    event_push(lua, event);
    int table = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    lua_pushvalue(lua, table);
    Answer answer = plugin_ask(lua);
    if (answer == ANSWER_NO) {
        char reason[2 * EVENT_TEXT_MAX];
        plugin_plain_text(lua, -1, reason, sizeof reason);
        event_text_from(reason, plugin_of(lua)->plugins->reason);
        call->has_reason = *reason != '\0';
    }
    if (answer == ANSWER_YES && event->outcome) {
        EventOutcome outcome = *event->outcome;
        event_read_outcome(lua, table, event, &outcome);
        *event->outcome = outcome;
    }
    call->answer = answer;
    return 0;
}

/* Whoever causes a call pays for it. What is due is the plugin's own work. */
static Trigger trigger_of(const Event *event, int function) {
    bool has_attacker = event->harm && event->harm->cause.player;
    return (Trigger){has_attacker ? event->harm->cause.player : event->player,
                     function,
                     .is_timer = event_kinds[event->type].manner == EVENT_IS_DUE,
                     .has_arguments = event->to != 0,
                     .is_muted = event->is_repeated,
                     .is_private = event->to != 0};
}

static bool run_handler(Plugin *plugin, HandlerCall *call) {
    Error unused; /* it is logged */
    return plugin_run(plugin, trigger_of(call->event, call->function), call_handler, call, &unused);
}

EventType event_preceding(EventType type) {
    return type == EVENT_JOIN ? EVENT_LEAVE : type == EVENT_ENTER ? EVENT_EXIT : type;
}

static Report *waiting_report(const Plugin *plugin, EventType type, uint32_t player) {
    for (ListLink *link = plugin->reports.list.first; link; link = link->next) {
        Report *report = LIST_OWNER(link, Report, link);
        if (report->event.type == type && report->event.player == player) {
            return report;
        }
    }
    return NULL;
}

/* A leave is never dropped, as it may end what the player was allowed. One for each player is
 * enough: while it waits, the plugin hears no join of theirs. */
void plugin_add_report(Plugin *plugin, const Event *event) {
    if (is_for(plugin, event) && next_taker(plugin, event, 0) < plugin->handlers.count &&
        (event->type == EVENT_LEAVE ? !waiting_report(plugin, EVENT_LEAVE, event->player)
                                    : plugin->reports.count < EVENTS_WAITING_MAX)) {
        Report *report = NEW(Report);
        report->event = *event;
        list_append(&plugin->reports.list, &report->link);
        plugin->reports.count++;
    }
}

/* What has been replaced since is no concern of its handlers. */
static bool is_block_gone(const Sim *sim, const Event *event) {
    const Block *now = event->has_block ? space_block(&sim->space, event->place) : NULL;
    return event->has_block && (!now || now->family != sim_block_type(sim, event->block)->family);
}

static void deliver(Plugin *plugin, Report *report) {
    EACH_TAKER(i, plugin, &report->event) {
        if (!is_block_gone(plugin->plugins->sim, &report->event)) {
            run_handler(plugin, &(HandlerCall){&report->event, plugin->handlers.items[i].function});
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

/* False if there is no time for that. */
static bool catch_up(Plugin *plugin, const Event *event, bool is_exempt) {
    EventType earlier = event_preceding(event->type);
    for (Report *report;
         earlier != event->type && (report = waiting_report(plugin, earlier, event->player));) {
        if (!is_exempt && !plugin_has_time(plugin, (Trigger){event->player})) {
            return false;
        }
        deliver(plugin, report);
    }
    return true;
}

/* Whether it is for just the thing that the player uses, to which it so gives a use. */
static bool gives_use(const Handler *handler) {
    return handler->filter.blocks || handler->filter.items || handler->filter.creatures;
}

const char *plugin_refusal(Plugin *plugin, const Event *event) {
    bool is_exempt = is_admin_joining(plugin->plugins->sim, event);
    bool fails_closed = event_kinds[event->type].fails_closed && !event->fails_open && !is_exempt;
    if (event->mod[0] && !is_for(plugin, event)) {
        return NULL;
    }
    if (!catch_up(plugin, event, is_exempt)) {
        return fails_closed ? busy : NULL;
    }
    if (!plugin_listens_to(plugin, event->type)) {
        return NULL;
    }
    EACH_TAKER(i, plugin, event) {
        HandlerCall call = {event, plugin->handlers.items[i].function};
        if (!is_exempt && !plugin_has_time(plugin, trigger_of(event, call.function))) {
            return fails_closed ? busy : NULL;
        }
        if (!run_handler(plugin, &call) && fails_closed) {
            return "a plugin of this server failed; an admin can see why in the log";
        }
        if (call.answer == ANSWER_NO || (call.answer == ANSWER_COULD_NOT && !is_exempt)) {
            return call.has_reason             ? plugin->plugins->reason
                   : event->type == EVENT_JOIN ? "a plugin of this server keeps you out"
                                               : plain_refusal;
        }
        if (event->outcome) {
            event->outcome->has_use |= gives_use(&plugin->handlers.items[i]);
        }
    }
    return NULL;
}

const char *plugin_run_due(Plugin *plugin, const Event *event) {
    Plugins *plugins = plugin->plugins;
    if (!is_for(plugin, event) || !plugin->sandbox) {
        return NULL;
    }
    size_t first = next_taker(plugin, event, 0);
    if (first < plugin->handlers.count &&
        (plugins->block_work_left_us <= 0 ||
         !plugin_has_time(plugin, trigger_of(event, plugin->handlers.items[first].function)))) {
        return busy;
    }
    int64_t left_before_us = plugins->work_left_us;
    Event told = *event;
    told.outcome = NULL;
    EACH_TAKER(i, plugin, &told) {
        if (!is_block_gone(plugins->sim, event)) {
            run_handler(plugin, &(HandlerCall){&told, plugin->handlers.items[i].function});
        }
    }
    plugins->block_work_left_us -= left_before_us - plugins->work_left_us;
    plugins->work_left_us = left_before_us;
    if (event->outcome) {
        event->outcome->is_handled = true;
    }
    return NULL;
}
