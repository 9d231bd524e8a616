#include "storage/repair/raw_record.h"

#include <string.h>

#include "base/numbers.h"

enum { SERIAL_REAL = 7, SERIAL_ZERO, SERIAL_ONE, SERIAL_BYTES = 12, COLUMNS_MAX = 2000 };

uint64_t read_big_endian(Reader *reader, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | read_number(reader, 1);
    }
    return number;
}

uint64_t read_varint(Reader *reader) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t byte = read_number(reader, 1);
        number = number << 7 | (byte & 0x7F);
        if (byte < 0x80) {
            return number;
        }
    }
    return number << 8 | read_number(reader, 1);
}

static uint64_t size_of(uint64_t serial) {
    static const uint8_t sizes[SERIAL_BYTES] = {0, 1, 2, 3, 4, 6, 8, 8};
    return serial < SERIAL_BYTES ? sizes[serial] : (serial - SERIAL_BYTES) / 2;
}

static RawValue value_of(uint64_t serial, Bytes bytes) {
    if (serial >= SERIAL_BYTES) {
        return (RawValue){serial % 2 ? SQLITE_TEXT : SQLITE_BLOB, .bytes = bytes};
    }
    uint64_t bits = read_big_endian(&(Reader){bytes}, bytes.size);
    if (bytes.size && bytes.size < sizeof bits && bytes.data[0] & 0x80) {
        bits |= UINT64_MAX << 8 * bytes.size;
    }
    RawValue value = {serial == 0             ? SQLITE_NULL
                      : serial == SERIAL_REAL ? SQLITE_FLOAT
                                              : SQLITE_INTEGER,
                      serial == SERIAL_ONE ? 1 : (int64_t)bits};
    memcpy(&value.real, &bits, sizeof bits);
    return value;
}

bool raw_record_read(Bytes start, uint64_t size, RawValues *values) {
    Reader body = {start};
    uint64_t used = read_varint(&body), prefix = start.size - body.rest.size;
    values->count = 0;
    if (body.failed || used <= prefix || used > start.size) {
        return false;
    }
    Reader serials = {read_bytes(&body, used - prefix)};
    while (serials.rest.size && !serials.failed && values->count < COLUMNS_MAX) {
        uint64_t serial = read_varint(&serials), wanted = size_of(serial);
        if ((serial > SERIAL_ONE && serial < SERIAL_BYTES) || wanted > size - used) {
            return false;
        }
        used += wanted;
        ARRAY_PUSH(values, value_of(serial, read_bytes(&body, MIN_OF(wanted, body.rest.size))));
    }
    return reader_finished(&serials) && used == size;
}

int raw_value_bind(const RawValue *value, sqlite3_stmt *statement, int index) {
    const void *data = value->bytes.size ? (const void *)value->bytes.data : "";
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text64(statement, index, data, value->bytes.size, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, index, data, value->bytes.size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, index);
    }
}
