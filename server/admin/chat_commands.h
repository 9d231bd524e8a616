/* Commands that players type in chat. The reply comes as chat from the server, and then as the
 * verdict. */
#pragma once

#include "server/admin/terminal.h"

/* Fills the game's hook. The admin must not move. */
void chat_commands_start(Admin *admin);
/* A command whose player has left is finished all the same. */
void chat_commands_advance(Admin *admin);
bool chat_commands_are_busy(const Admin *admin);
void chat_commands_stop(Admin *admin);
