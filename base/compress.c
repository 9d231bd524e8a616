#include "base/compress.h"

#include "base/memory.h"

/* With room for the worst case and fixed parameters, zstd fails only for lack of memory. */
static size_t checked(size_t result) {
    if (ZSTD_isError(result)) {
        memory_checked(NULL);
    }
    return result;
}

Bytes compress_bytes(Compressor *compressor, Bytes raw) {
    if (!compressor->packing) {
        compressor->packing = memory_checked(ZSTD_createCCtx());
        checked(ZSTD_CCtx_setParameter(compressor->packing, ZSTD_c_compressionLevel, 1));
        checked(ZSTD_CCtx_setParameter(compressor->packing, ZSTD_c_checksumFlag, 1));
    }
    size_t room = ZSTD_compressBound(raw.size);
    compressor->result.size = 0;
    uint8_t *out = buffer_extend(&compressor->result, room);
    size_t size = checked(ZSTD_compress2(compressor->packing, out, room, raw.data, raw.size));
    return (Bytes){out, size};
}

bool expand_bytes(Compressor *compressor, Bytes frame, size_t max_size, Bytes *raw) {
    unsigned long long claimed = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (claimed > max_size) { /* zstd's "unknown" and "error" are the two largest values */
        return false;
    }
    if (!compressor->unpacking) {
        compressor->unpacking = memory_checked(ZSTD_createDCtx());
    }
    size_t size = (size_t)claimed;
    compressor->result.size = 0;
    uint8_t *out = buffer_extend(&compressor->result, size);
    *raw = (Bytes){out, size};
    return ZSTD_decompressDCtx(compressor->unpacking, out, size, frame.data, frame.size) == size;
}

void compressor_free(Compressor *compressor) {
    ZSTD_freeCCtx(compressor->packing);
    ZSTD_freeDCtx(compressor->unpacking);
    buffer_free(&compressor->result);
    *compressor = (Compressor){0};
}
