#include "server/plugin/hearing.h"

static void note_handler(Plugins *plugins, const Handler *handler) {
    ARRAY_EACH (block, &plugins->sim->content->blocks) {
        if (!handler->filter.blocks || handler->filter.blocks[block]) {
            plugins->heard_of_block[block] |= 1U << handler->type;
        }
    }
}

void hearing_publish(Plugins *plugins) {
    free(plugins->heard_of_block);
    plugins->listener.heard_of_block = plugins->heard_of_block =
        memory_zeroed(plugins->sim->content->blocks.count, sizeof *plugins->heard_of_block);
    uint32_t heard = 0;
    ARRAY_EACH (i, &plugins->all) {
        const Plugin *plugin = plugins->all.items[i];
        heard |= plugin->heard;
        ARRAY_EACH (at, &plugin->handlers) {
            note_handler(plugins, &plugin->handlers.items[at]);
        }
    }
    /* A leave that is still waiting must be heard before its player is back. */
    plugins->listener.heard = heard | (heard >> EVENT_LEAVE & 1) << EVENT_JOIN;
}

void hearing_hand_out(Plugins *plugins) {
    ARRAY_EACH (at, &plugins->events) {
        ARRAY_EACH (i, &plugins->all) {
            plugin_add_report(plugins->all.items[i], &plugins->events.items[at]);
        }
    }
    ARRAY_FREE(&plugins->events);
}

const char *hearing_hear(Plugins *plugins, const Event *event) {
    EventManner manner = event_kinds[event->type].manner;
    if (manner == EVENT_IS_REPORTED) {
        if (plugins->events.count < EVENTS_WAITING_MAX || event->type == EVENT_LEAVE) {
            ARRAY_PUSH(&plugins->events, *event);
        }
        return NULL;
    }
    /* No plugin is ever re-entered: what happens during a call is that plugin's own doing. */
    if (plugins->running) {
        return NULL;
    }
    if (event_preceding(event->type) != event->type) {
        hearing_hand_out(plugins);
    }
    const char *refusal = NULL;
    for (size_t i = 0; i < plugins->all.count && !(refusal && manner == EVENT_IS_ASKED); i++) {
        Plugin *plugin = plugins->all.items[i];
        const char *own = (manner == EVENT_IS_DUE ? plugin_run_due : plugin_refusal)(plugin, event);
        refusal = own ? own : refusal;
    }
    return refusal;
}
