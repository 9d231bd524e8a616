/* SQLite's record format, read from untrusted bytes: https://sqlite.org/fileformat.html */
#pragma once

#include <sqlite3.h>

#include "base/array.h"
#include "base/bytes.h"

typedef struct {
    int type; /* SQLITE_NULL, SQLITE_INTEGER and so on */
    int64_t integer;
    double real;
    Bytes bytes; /* of a text or a blob, borrowed */
} RawValue;

typedef ARRAY(RawValue) RawValues;

uint64_t read_big_endian(Reader *reader, size_t size);
uint64_t read_varint(Reader *reader);

/* Replaces `values`. `start` is as much as is left of a record of `size` bytes; values past it are
 * cut short. False if it is no such record. */
bool raw_record_read(Bytes start, uint64_t size, RawValues *values);
/* Returns SQLite's result. The value must last until the statement has run. */
int raw_value_bind(const RawValue *value, sqlite3_stmt *statement, int index);
