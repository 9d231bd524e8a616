/* What a half-typed command could go on with. */
#pragma once

#include "server/command/command.h"

typedef struct {
    CommandTable table;
    const char *world; /* the running one's folder, whose control socket is asked for names */
    struct RemoteServer *remote; /* that is asked instead, or NULL */
} Completion;

/* A Completer, for any thread. Its context is a Completion. */
bool complete_command(void *context, const char *line, TextList *words);
