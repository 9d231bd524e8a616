/* Commands on standard input, answered in words on standard output. */
#pragma once

#include "server/command/terminal.h"
#include "server/ops/prompt/completion.h"

/* On a terminal, starts the line editor. Call when the server is ready for commands, and before the
 * output threads start. What it points to lasts until console_close. */
bool console_open(Completion given, Error *error);
/* Gives the terminal back as it was. */
void console_close(void);

/* Call once a tick. Standard input may be of any kind, and its end changes nothing. */
void console_read(Terminal *console);
void console_advance(Terminal *console);
