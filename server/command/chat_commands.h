/* Commands that players type in chat. The reply comes as chat from the server, and then as the
 * verdict. */
#pragma once

#include "server/command/terminal.h"

/* Set `shell` in a zeroed one. */
typedef struct {
    Shell *shell;
    ARRAY(struct ChatCommand *) under_way; /* at most one for each player */
} ChatCommands;

/* A CommandRunner, whose context is the ChatCommands. */
Verdict chat_commands_run(void *context, Player *player, const char *line);
char *chat_commands_complete(void *context, Player *player, const char *line);
/* A command whose player has left is finished all the same. */
void chat_commands_advance(ChatCommands *commands);
bool chat_commands_are_busy(const ChatCommands *commands);
void chat_commands_free(ChatCommands *commands);
