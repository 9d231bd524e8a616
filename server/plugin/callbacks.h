/* Lua functions that wait for one result, such as a command's reply. */
#pragma once

#include "server/plugin/plugin.h"

enum { CALLBACKS_MAX = 4096 }; /* that wait, in one plugin */

/* Keeps the function at that index, or with nil there gives one that does nothing. It raises an
 * error for anything else, and past the limit; so call it last of what may raise one. Each is
 * answered or dropped once, unless its plugin is freed first. */
Callback callback_keep(lua_State *lua, int index);
/* In the call that kept it, and outside the host's work: as if it had not been kept. */
void callback_forget(lua_State *lua, Callback callback);
/* Calls it soon, within the plugin's share of the time. Takes `arguments`, which is a list. These
 * two are the host's work, inside a call or outside. */
void callback_answer(Plugin *plugin, Callback callback, json_t *arguments);
void callback_drop(Plugin *plugin, Callback callback);
/* Whether much waits to be heard. Work with large results should then not start. */
bool callbacks_are_behind(const Plugin *plugin);

/* Does as much as there is time for. */
void plugin_run_callbacks(Plugin *plugin);
