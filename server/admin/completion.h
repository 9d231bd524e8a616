/* What a half-typed command could go on with. */
#pragma once

#include "server/admin/command.h"

/* A Completer, for any thread. Its context is the folder of the running world, whose control socket
 * it asks for names. */
bool complete_command(void *world, const char *line, TextList *words);

/* The command that answers it. */
json_t *run_names(Call *call);
