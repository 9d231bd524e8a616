/* Calling plugins: for events, commands and timers. */
#pragma once

#include "server/plugin/plugin.h"

bool plugin_listens_to(const Plugin *plugin, EventType type);
/* NULL if the plugin lets the event happen; else why not, in words for the player. With no answer
 * it does not, unless an admin joins. */
const char *plugin_refusal(Plugin *plugin, const Event *event);

/* Keeps an event that has happened until the plugin has time to hear of it. */
void plugin_add_report(Plugin *plugin, const Event *event);
/* Each does as much as there is time for, and leaves the rest for a later tick. */
void plugin_run_reports(Plugin *plugin);
void plugin_run_timers(Plugin *plugin);
/* For the server's stop, which cannot wait for the plugin's share. */
void plugin_finish_reports(Plugin *plugin);

/* `caller` is NULL for the console. Returns the reply. */
json_t *plugin_run_command(Plugin *plugin, const PluginCommand *command, const Account *caller,
                           const char *text);
