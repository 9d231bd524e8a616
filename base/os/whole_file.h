/* Small files that are read and written in one piece. */
#pragma once

#include <sys/types.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/keys.h"

typedef enum { FILE_WRITTEN, FILE_READ, FILE_EXISTS, FILE_ABSENT, FILE_FAILED } FileOutcome;

/* The file appears whole and on disk, or what was there stays. Only with `replace` does it take the
 * place of another, which must be a plain file or a link to one, and whose mode it keeps. A new
 * file has `mode`, less the umask. Sets the error unless written. */
FileOutcome whole_file_write(const char *path, Bytes bytes, mode_t mode, bool replace,
                             Error *error);
/* As much of it as fits in `size` bytes with a NUL. Sets the error unless read. */
FileOutcome whole_file_read(const char *path, char *text, size_t size, Error *error);
/* One that is absent is a success. */
bool whole_file_remove(const char *path, Error *error);
/* Makes the folders that lead to a file, for their owner alone. If that fails, writing it does. */
void whole_file_make_folders(const char *path);

/* Keys are stored as a line of hexadecimal digits. */

/* For its owner alone; it appears whole and on disk. A file that is there already stays, and that
 * is a success, so that two programs may race to make one. */
bool key_file_create(const char *path, const uint8_t key[KEY_SIZE], Error *error);
bool key_file_read(const char *path, uint8_t key[KEY_SIZE], Error *error);
