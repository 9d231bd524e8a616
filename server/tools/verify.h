/* The replies of `hamlet check` about a world. Each prints its reply, and returns the exit status.
 */
#pragma once

#include "server/content/settings.h"

/* With a sound header, the content and the choice are tried against the world too. */
ExitStatus verify_world(const WorldChoice *choice);
ExitStatus verify_and_repair(const WorldChoice *choice, const char *target);
