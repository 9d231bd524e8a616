/* A SQLite connection goes on committing to files that were deleted or written over. This is the
 * second witness of a commit: it knows the world's folder by its descriptor, wherever that is
 * moved, and whether the files in it are still the connection's own. It also runs the checkpoints,
 * since it must know of each change that is the connection's. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "base/error.h"

typedef struct FileWatch FileWatch;

/* For the connection that writes the world at `path`, once that has been read. It keeps other
 * servers out of the folder. Stop it before the connection is closed; NULL is taken too. */
FileWatch *file_watch_start(sqlite3 *sqlite, const char *path, Error *error);
void file_watch_stop(FileWatch *watch);

/* These are for the connection's thread. */

/* The length of the log, in pages, at which it is folded into the file. */
void file_watch_set_checkpoint_pages(FileWatch *watch, int pages);
/* Whether a commit would build on the connection's own bytes. */
bool file_watch_may_write(FileWatch *watch);
/* Call after each attempt to commit, and now and then between. Returns whether all that has been
 * committed is in the world's folder. Once false it stays so, and the connection is given up. */
bool file_watch_confirm(FileWatch *watch, Error *error);
/* Notes the world's age at the last commit, outside SQLite's files. A watch that stops with its
 * files in place withdraws the note. */
void file_watch_note_age(FileWatch *watch, int64_t age);
/* The size of a log that has outlasted a checkpoint, because something still reads it; or 0. */
int64_t file_watch_held_log_bytes(const FileWatch *watch);

/* These are for any thread. */

/* Where the folder is now, or else where it was at first. The caller frees it. */
char *file_watch_folder(const FileWatch *watch);
/* Removes a file from that very folder, if it is there. */
void file_watch_remove(const FileWatch *watch, const char *name);
/* What has become of the files, or NULL while they are in place. Once it says, the connection is
 * free for a rescue. */
const char *file_watch_loss(const FileWatch *watch);
/* After a loss: whether the connection may still hold a whole world. */
bool file_watch_can_rescue(const FileWatch *watch);
/* Whether the files at that path are the watched ones, for a connection that was just opened. */
bool file_watch_is_at(const FileWatch *watch, const char *path);

/* The age that a server noted beside the world at `path` and did not live to withdraw, or 0. */
int64_t file_watch_noted_age(const char *path);
