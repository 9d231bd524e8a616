/* Runs the commands in a stream of text, one at a time. A command loads the chunks that it needs,
 * and replies once its changes are on disk. */
#pragma once

#include "server/command/command.h"

enum { COMMAND_LINE_MAX = 4096 };

/* Set `shell` in a zeroed one. */
typedef struct {
    Shell *shell;
    Account *caller;             /* NULL for the console */
    const Account *remote_admin; /* who is at the console, if that is on another machine */
    const char *origin;          /* for the log, if it is neither a player nor standard input */
    const char *mod;             /* whose terminal it is, or NULL */
    bool hides_arguments;        /* from the log */
    Buffer input;
    bool input_ended;
    bool skipping; /* the rest of a line that was too long */
    bool busy;
    Call call;
} Terminal;

/* Add to `input` only while this is true, which bounds it. */
bool terminal_wants_input(const Terminal *terminal);
/* The next reply, or NULL if there is none yet. It may have REPLY_WORDS. */
json_t *terminal_advance(Terminal *terminal);
/* Whether every line has been answered, and no more will come. */
bool terminal_is_finished(const Terminal *terminal);
/* Call when it is not busy; or else a job that is under way is leaked. */
void terminal_free(Terminal *terminal);
