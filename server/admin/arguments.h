/* Turns a command line into a call. */
#pragma once

#include "server/admin/command.h"

/* Fills in the call's command and arguments. Returns NULL, or the refusal. Edits `line`. */
json_t *arguments_parse(Call *call, char *line);
