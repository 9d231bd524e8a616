#include "tests/fuzz/odd_json.h"

#include "base/memory.h"
#include "base/numbers.h"

static const char odd_values[] =
    "[null, true, 0, -1, 256, 65535, 65536, 2147483647, -2147483648, 4294967296, 1e308, -0.5,"
    " 9223372036854775807, -9223372036854775808, \"\", \"\\u001b\\n\", \"ada\", [], {}, [[]], "
    "[{}]]";

/* Returns what stands in its place, once `*left` values have been passed. */
static json_t *swap(json_t *value, int *left, json_t *odd) {
    if ((*left)-- == 0) {
        return odd;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        memory_check_status(json_array_set(value, i, swap(json_array_get(value, i), left, odd)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        memory_check_status(
            json_object_iter_set(value, at, swap(json_object_iter_value(at), left, odd)));
    }
    return value;
}

json_t *odd_json_read(Bytes input) {
    Reader reader = {input};
    int left = (int)read_number(&reader, 1);
    size_t pick = read_number(&reader, 1);
    json_t *value = reader.rest.size
                        ? json_loadb((const char *)reader.rest.data, reader.rest.size, 0, NULL)
                        : NULL;
    if (value && left) {
        json_t *odds = memory_checked(json_loads(odd_values, 0, NULL));
        swap(value, &left, json_array_get(odds, pick % json_array_size(odds)));
        json_decref(odds);
    }
    return value;
}
