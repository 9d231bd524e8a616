/* Small files that are written in one piece. */
#pragma once

#include "protocol/base/bytes.h"
#include "protocol/base/error.h"

typedef enum { FILE_WRITTEN, FILE_EXISTS, FILE_FAILED } FileOutcome;

/* The file appears whole and on disk, or what was there stays. Only with `replace` does it take the
 * place of another, which must be a plain file or a link to one. Sets the error unless written. */
FileOutcome whole_file_write(const char *path, Bytes bytes, bool replace, Error *error);
