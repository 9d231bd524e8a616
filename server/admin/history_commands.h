/* The commands that show what players did, and take it back. */
#pragma once

#include "server/admin/command.h"

enum { ROLLBACK_ENTRIES_MAX = 100000 };

json_t *run_history(Call *call);
json_t *run_rollback(Call *call);
json_t *run_undo(Call *call);
