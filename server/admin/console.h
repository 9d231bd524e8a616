/* Commands on standard input, answered in words on standard output. */
#pragma once

#include "server/admin/terminal.h"

/* Call once a tick. Standard input may be of any kind, and its end changes nothing. */
void console_read(Terminal *console);
void console_advance(Terminal *console);
