#include "storage/db/row_changes.h"

#include <string.h>

void row_changes_add(RowChanges *changes, const char *sql, const char *types, ...) {
    RowChange change = {sql};
    va_list arguments;
    va_start(arguments, types);
    for (; *types; types++) {
        buffer_number(&change.values, (uint64_t)*types, 1);
        if (*types == 'i') {
            buffer_number(&change.values, (uint64_t)va_arg(arguments, int64_t), 8);
            continue;
        }
        const char *text = *types == 't' ? va_arg(arguments, const char *) : NULL;
        Bytes bytes =
            text ? (Bytes){(const uint8_t *)text, strlen(text) + 1} : va_arg(arguments, Bytes);
        buffer_number(&change.values, bytes.size, 8);
        buffer_append(&change.values, bytes.data, bytes.size);
    }
    va_end(arguments);
    ARRAY_PUSH(changes, change);
}

void row_changes_write(Database *database, const RowChanges *changes) {
    ARRAY_EACH (i, changes) {
        Query query = query_start(database, changes->items[i].sql);
        for (Reader values = {buffer_bytes(&changes->items[i].values)}; values.rest.size;) {
            uint64_t type = read_number(&values, 1), number = read_number(&values, 8);
            if (type == 'i') {
                query_integer(&query, (int64_t)number);
            } else if (type == 't') {
                query_text(&query, (const char *)read_bytes(&values, number).data);
            } else {
                query_blob(&query, read_bytes(&values, number));
            }
        }
        query_run(&query);
    }
}

void row_changes_join(RowChanges *changes, RowChanges *later) {
    ARRAY_EACH (i, later) {
        ARRAY_PUSH(changes, later->items[i]);
    }
    ARRAY_FREE(later);
}

void row_changes_free(RowChanges *changes) {
    ARRAY_EACH (i, changes) {
        buffer_free(&changes->items[i].values);
    }
    ARRAY_FREE(changes);
}
