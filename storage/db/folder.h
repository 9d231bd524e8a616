/* The folder that holds a world. */
#pragma once

#include "base/error.h"

#define WORLD_FILE "world.db"
#define LOCK_FILE "lock"
#define OLD_FORMAT_FILE "world-format-%d.db" /* the copy that a migration keeps */
#define KEY_FILE "server.key"
#define STRUCTURES_FOLDER "structures"
#define RESCUE_INFIX ".rescued-" /* between a world's name and a number */

/* With its parents, unless it is there. */
bool folder_make(const char *folder, Error *error);

/* An empty file for a world, where there is none. It will hold the seed and the ore key, so it is
 * not for other users. */
bool folder_create_file(const char *path, Error *error);

/* Creates the folder if it is absent and locks it against other servers, which SQLite would let
 * write too. Returns the descriptor that holds the lock until it is closed, or -1. */
int folder_lock(const char *folder, Error *error);

/* False if a rescue of that world lies beside it or in it, and has never been served. Whatever is
 * in the folder then lacks what the rescue has. */
bool folder_check_no_rescue_waits(const char *folder, Error *error);

/* A file is made under another name and then put in place, so that a crash leaves either all of it
 * or none. The first clears away an earlier attempt and returns that name, which the caller frees.
 */
char *folder_clear_draft(const char *folder);
/* The same for a new world's; NULL if the folder has the remains of one. */
char *folder_begin_world(const char *folder, Error *error);
/* Once the draft is closed. */
bool folder_finish_draft(const char *folder, const char *name, Error *error);
