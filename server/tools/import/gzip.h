/* Expanding gzip from untrusted bytes. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

bool gzip_is_marked(Bytes bytes);
/* `packed` is under 4 GiB. Joins its members, and ignores stray bytes after the last one's
 * checksum. Stops as soon as the result passes `mib_max`. The caller frees `raw`, on failure too.
 */
bool gzip_expand(Bytes packed, size_t mib_max, Buffer *raw, Error *error);
