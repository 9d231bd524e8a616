/* Calling plugins for commands and timers. */
#pragma once

#include "server/plugin/plugin.h"

/* The last is nil and a reason, as from a function of `hamlet` that could not do its work. */
typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_COULD_NOT } Answer;

/* For a body. Calls the function below its one argument, and leaves two results. */
Answer plugin_ask(lua_State *lua);

/* For a body. The words of a string, a number, a span or a list, cut to fit; else nothing. */
void plugin_plain_text(lua_State *lua, int index, char *text, size_t capacity);

/* Does as much as there is time for, and leaves the rest for a later tick. */
void plugin_run_timers(Plugin *plugin);

/* `caller` is NULL for the console. Returns the reply. */
json_t *plugin_run_command(Plugin *plugin, const PluginCommand *command, const Account *caller,
                           const char *text);
