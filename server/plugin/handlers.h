/* One plugin's handlers of events. */
#pragma once

#include "server/plugin/plugin.h"

static inline bool plugin_listens_to(const Plugin *plugin, EventType type) {
    return plugin->heard >> type & 1;
}

/* The report that must be heard before that event of the same player; or the type itself. */
EventType event_preceding(EventType type);

/* NULL if the plugin lets the event happen; else why not, in words for the player. */
const char *plugin_refusal(Plugin *plugin, const Event *event);
/* For an event that is due. Returns a refusal only if there is no time for it. */
const char *plugin_run_due(Plugin *plugin, const Event *event);

/* Keeps an event that has happened until the plugin has time to hear of it. */
void plugin_add_report(Plugin *plugin, const Event *event);
/* Does as much as there is time for, and leaves the rest for later. */
void plugin_run_reports(Plugin *plugin);
/* For the server's stop, which cannot wait for the plugin's share. */
void plugin_finish_reports(Plugin *plugin);
