#include "protocol/voxel/cell_data.h"

#include "base/text.h"

bool cell_data_next(Reader *reader, CellData *record) {
    if (!reader->rest.size) {
        return false;
    }
    record->cell = (int)read_number(reader, 2);
    record->data = read_bytes(reader, read_number(reader, 2));
    return !reader->failed;
}

Bytes cell_data_find(Bytes records, int cell) {
    Reader reader = {records};
    for (CellData record; cell_data_next(&reader, &record);) {
        if (record.cell == cell) {
            return record.data;
        }
    }
    return (Bytes){0};
}

void cell_data_append(Buffer *records, CellData record) {
    buffer_number(records, (uint64_t)record.cell, 2);
    buffer_number(records, record.data.size, 2);
    buffer_append(records, record.data.data, record.data.size);
}

void cell_data_put(Buffer *records, CellData record) {
    Bytes old = cell_data_find(buffer_bytes(records), record.cell);
    if (old.size) {
        size_t end = (size_t)(old.data - records->data) + old.size;
        size_t size = CELL_DATA_HEAD_BYTES + old.size;
        memmove(records->data + end - size, records->data + end, records->size - end);
        records->size -= size;
    }
    if (record.data.size) {
        cell_data_append(records, record);
    }
}

bool sign_text_is_valid(Bytes text) {
    bool is_valid = text.size <= SIGN_TEXT_MAX;
    for (size_t at = 0, start = 0, lines = 0; is_valid && text.size && at <= text.size; at++) {
        if (at == text.size || text.data[at] == '\n') {
            is_valid = ++lines <= SIGN_LINES_MAX &&
                       text_is_printable((const char *)text.data + start, at - start);
            start = at + 1;
        }
    }
    return is_valid;
}
