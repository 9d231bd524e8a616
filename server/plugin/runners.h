/* Runs the commands that mods give, in order, through one terminal for each mod. A terminal
 * outlasts `reload`, which may be the command that it is running. */
#pragma once

#include "server/plugin/plugin.h"

enum { RUNS_WAITING_MAX = 1024 };

size_t runner_waiting(const Plugin *plugin);
/* For the call that is running. It copies the line. */
void runner_add(Plugin *plugin, const char *line, Callback callback);
/* The plugin is being freed. Its commands go on without their callbacks, if it ever was in force.
 */
void runner_forget(const Plugin *plugin, bool was_in_force);

/* Call outside any loop over the plugins, which it may replace. */
void runners_advance(Plugins *plugins);
void runners_free(Plugins *plugins);
