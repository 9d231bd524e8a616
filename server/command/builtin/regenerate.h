/* What `rollback` and `undo` need of `regenerate`. */
#pragma once

#include "server/command/command.h"

/* With a rollback, a regeneration or an undo. One runs at a time. */
bool land_is_busy(const Shell *shell);
/* The number of the regeneration to undo, if it came after any rollback that there is to undo; or
 * 0. */
int64_t regeneration_to_undo(const Sim *sim);
/* For a call that has done nothing yet. It takes the call over, and returns as a handler does. */
json_t *undo_regeneration(Call *call);
