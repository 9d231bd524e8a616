/* The folder that holds a world. */
#pragma once

#include "protocol/base/error.h"

#define WORLD_FILE "world.db"

/* Creates the folder if it is absent and locks it against other servers, which SQLite would let
 * write too. Returns the descriptor that holds the lock until it is closed, or -1. */
int folder_lock(const char *folder, Error *error);
