/* Writing and reading bytes. Numbers are little-endian. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

/* Borrowed bytes. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Owned, growable bytes. A zeroed one is empty. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Reading past the end yields zeros and sets `failed`, which stays set: check it once, last. */
typedef struct {
    Bytes rest;
    bool failed;
} Reader;

/* Without its zero. */
static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_same(Bytes a, Bytes b) {
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}

/* A line of a text, without its break. Counted from 0, and empty past the last. */
Bytes bytes_line(Bytes text, size_t line);

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

void buffer_make_room(Buffer *buffer, size_t size);

/* Grows by `size` unset bytes and returns the first. */
static inline uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        buffer_make_room(buffer, size);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size) {
        memcpy(buffer_extend(buffer, size), data, size);
    }
}

/* Appends the low `size` bytes of `value`. */
static inline void buffer_number(Buffer *buffer, uint64_t value, size_t size) {
    uint8_t *out = buffer_extend(buffer, size);
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
}

void buffer_append_text(Buffer *buffer, const char *text);
void buffer_append_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Appends a 2-byte length and the text. */
void buffer_text(Buffer *buffer, const char *text);
/* Ends it with a zero, and returns its bytes, which are still its own. */
char *buffer_finish_text(Buffer *buffer);
void buffer_drop_front(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

/* Empty on failure. */
static inline Bytes read_bytes(Reader *reader, uint64_t size) {
    reader->failed |= size > reader->rest.size;
    if (reader->failed || size == 0) {
        return (Bytes){0};
    }
    Bytes taken = {reader->rest.data, (size_t)size};
    reader->rest = (Bytes){taken.data + taken.size, reader->rest.size - taken.size};
    return taken;
}

static inline uint64_t read_number(Reader *reader, size_t size) {
    const uint8_t *data = read_bytes(reader, size).data;
    uint64_t value = 0;
    for (size_t i = 0; data && i < size; i++) {
        value |= (uint64_t)data[i] << (8 * i);
    }
    return value;
}

/* A number that fails the reader, and yields 0, if it is over `max`. */
uint64_t read_at_most(Reader *reader, size_t size, uint64_t max);
/* What buffer_text wrote; it must be printable. Never NULL; the caller frees it. */
char *read_text(Reader *reader, size_t max_size);
/* The same into `size` bytes, with its zero. */
void read_text_into(Reader *reader, char *out, size_t size);

static inline bool reader_finished(const Reader *reader) {
    return !reader->failed && reader->rest.size == 0;
}
