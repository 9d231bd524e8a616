#include "base/bytes.h"

#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

Bytes bytes_line(Bytes text, size_t line) {
    size_t start = 0, size = 0;
    for (; start < text.size && line > 0; start++) {
        line -= text.data[start] == '\n';
    }
    while (start + size < text.size && text.data[start + size] != '\n') {
        size++;
    }
    return size ? (Bytes){text.data + start, size} : (Bytes){0};
}

void buffer_make_room(Buffer *buffer, size_t size) {
    buffer->capacity = MAX_OF(buffer->size + size, buffer->capacity * 2 + 64);
    buffer->data = memory_resize(buffer->data, buffer->capacity);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t capacity = (size_t)MAX_OF(size, 0) + 1;
    va_start(arguments, format);
    (void)vsnprintf((char *)buffer_extend(buffer, capacity), capacity, format, arguments);
    va_end(arguments);
    buffer->size--; /* its zero */
}

void buffer_text(Buffer *buffer, const char *text) {
    size_t size = strlen(text);
    buffer_number(buffer, size, 2);
    buffer_append(buffer, text, size);
}

char *buffer_finish_text(Buffer *buffer) {
    buffer_number(buffer, 0, 1);
    return (char *)buffer->data;
}

void buffer_drop_front(Buffer *buffer, size_t size) {
    buffer->size -= size;
    if (size && buffer->size) {
        memmove(buffer->data, buffer->data + size, buffer->size);
    }
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

uint64_t read_at_most(Reader *reader, size_t size, uint64_t max) {
    uint64_t value = read_number(reader, size);
    reader->failed |= value > max;
    return reader->failed ? 0 : value;
}

char *read_text(Reader *reader, size_t max_size) {
    Bytes bytes = read_bytes(reader, read_at_most(reader, 2, max_size));
    reader->failed |= !text_is_printable((const char *)bytes.data, bytes.size);
    return text_copy_part((const char *)bytes.data, reader->failed ? 0 : bytes.size);
}

void read_text_into(Reader *reader, char *out, size_t size) {
    char *text = read_text(reader, size - 1);
    text_print(out, size, "%s", text);
    free(text);
}
