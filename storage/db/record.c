#include "storage/db/record.h"

enum { MORE = 0x80, SIZE_BITS_MAX = 28 };

void record_begin_extra(Buffer *record, uint8_t tag, size_t size) {
    buffer_number(record, tag, 1);
    for (; size >= MORE; size >>= 7) {
        buffer_number(record, size | MORE, 1);
    }
    buffer_number(record, size, 1);
}

static size_t read_size(Reader *record) {
    size_t size = 0;
    for (int shift = 0; shift < SIZE_BITS_MAX; shift += 7) {
        size_t byte = read_number(record, 1);
        size |= (byte % MORE) << shift;
        if (byte < MORE) {
            return size;
        }
    }
    record->failed = true;
    return 0;
}

bool record_next_extra(Reader *record, Extra *extra) {
    record->failed |= extra->value.failed;
    *extra = (Extra){0};
    while (!extra->tag && record->rest.size && !record->failed) {
        extra->tag = (uint8_t)read_number(record, 1);
    }
    extra->value.rest = read_bytes(record, extra->tag ? read_size(record) : 0);
    return extra->tag && !record->failed;
}

bool record_finish(Reader *record) {
    for (Extra extra = {0}; record_next_extra(record, &extra);) {
    }
    return !record->failed;
}
