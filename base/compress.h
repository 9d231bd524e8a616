/* Checksummed zstd frames that state their raw size and use no dictionary. */
#pragma once

#include <zstd.h>

#include "base/bytes.h"

/* Reusable working memory for one thread. A zeroed one is ready. */
typedef struct {
    ZSTD_CCtx *packing;
    ZSTD_DCtx *unpacking;
    Buffer result;
} Compressor;

/* Results last until the compressor's next call. */
Bytes compress_bytes(Compressor *compressor, Bytes raw);
/* False if the frame is damaged or holds more than `max_size`. */
bool expand_bytes(Compressor *compressor, Bytes frame, size_t max_size, Bytes *raw);
void compressor_free(Compressor *compressor);
