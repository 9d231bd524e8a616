/* Commands from `hamlet ctl --server`. They run as the console's do, in their admin's name. */
#pragma once

#include "server/command/terminal.h"

/* Set the first two in a zeroed one. */
typedef struct {
    Shell *shell;
    Hub *hub;
    ARRAY(struct RemoteCommand *) under_way; /* when there are too many, more wait */
} RemoteCommands;

/* A command whose connection has ended is finished all the same. */
void remote_commands_advance(RemoteCommands *commands);
void remote_commands_free(RemoteCommands *commands);
