#include "server/tools/import/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

/* Added to the window's bits, this asks zlib for gzip's header and checksum. */
enum { GZIP_WRAPPER = 16 };

bool gzip_is_marked(Bytes bytes) {
    return bytes.size >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

static bool inflate_member(z_stream *stream, Bytes packed, size_t mib_max, Buffer *raw,
                           Error *error) {
    for (int result = inflateReset(stream); result != Z_STREAM_END;) {
        uint8_t part[16384];
        stream->next_out = part;
        stream->avail_out = sizeof part;
        result = result == Z_OK ? inflate(stream, Z_NO_FLUSH) : result;
        stream->next_out = NULL;
        size_t at = packed.size - stream->avail_in, size = sizeof part - stream->avail_out;
        if (result == Z_BUF_ERROR) {
            return FAIL(error, "byte %zu: the gzip data ends too early", at);
        }
        if (result != Z_OK && result != Z_STREAM_END) {
            return FAIL(error, "byte %zu: the gzip data is damaged: %s", at,
                        stream->msg ? stream->msg : zError(result));
        }
        if (raw->size + size > mib_max << 20) {
            return FAIL(error, "byte %zu: it expands to over the limit of %zu MiB", at, mib_max);
        }
        buffer_append(raw, part, size);
    }
    return true;
}

bool gzip_expand(Bytes packed, size_t mib_max, Buffer *raw, Error *error) {
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    int result = inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS);
    if (result != Z_OK) {
        return FAIL(error, "zlib cannot start: %s", zError(result));
    }
    bool expanded;
    do {
        expanded = inflate_member(&stream, packed, mib_max, raw, error);
    } while (expanded && gzip_is_marked((Bytes){stream.next_in, stream.avail_in}));
    (void)inflateEnd(&stream); /* which fails only on a stream that never started */
    return expanded;
}
