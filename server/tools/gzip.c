#include "server/tools/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

/* Added to the window's bits, this asks zlib for gzip's header and checksum. */
enum { GZIP_WRAPPER = 16 };

bool gzip_is_marked(Bytes bytes) {
    return bytes.size >= 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
}

static bool inflate_all(z_stream *stream, size_t mib_max, Buffer *raw, Error *error) {
    for (int result = Z_OK; result != Z_STREAM_END;) {
        uint8_t part[16384];
        stream->next_out = part;
        stream->avail_out = sizeof part;
        result = inflate(stream, Z_NO_FLUSH);
        stream->next_out = NULL;
        if (result == Z_BUF_ERROR) {
            return FAIL(error, "byte %lu: the gzip data ends too early", stream->total_in);
        }
        if (result != Z_OK && result != Z_STREAM_END) {
            return FAIL(error, "byte %lu: the gzip data is damaged: %s", stream->total_in,
                        stream->msg ? stream->msg : zError(result));
        }
        if (stream->total_out > mib_max << 20) {
            return FAIL(error, "byte %lu: it expands to over the limit of %zu MiB",
                        stream->total_in, mib_max);
        }
        buffer_append(raw, part, sizeof part - stream->avail_out);
    }
    return stream->avail_in == 0 ||
           FAIL(error, "byte %lu: more follows the end of the gzip data", stream->total_in);
}

bool gzip_expand(Bytes packed, size_t mib_max, Buffer *raw, Error *error) {
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    int result = inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS);
    if (result != Z_OK) {
        return FAIL(error, "zlib cannot start: %s", zError(result));
    }
    bool expanded = inflate_all(&stream, mib_max, raw, error);
    (void)inflateEnd(&stream); /* which fails only on a stream that never started */
    return expanded;
}
