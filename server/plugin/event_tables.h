/* An event as the table that a handler gets, and what the handler has changed in it. For bodies. */
#pragma once

#include "server/plugin/plugin.h"

void event_push(lua_State *lua, const Event *event);
/* From the table at that index, into a copy of the event's outcome. It raises an error that names
 * the field, for a value that will not do. */
void event_read_outcome(lua_State *lua, int index, const Event *event, EventOutcome *outcome);
/* A text of Lua's, cut to size and made printable. */
void event_text_from(const char *given, char text[EVENT_TEXT_MAX + 1]);
