#include "base/compress.h"
#include "base/map.h"
#include "tests/support/testing.h"

TEST(the_map_agrees_with_a_plain_array) {
    enum { KEYS = 300 };
    static int values[KEYS];
    bool present[KEYS] = {false};
    Map map = {0};
    uint64_t random = 1;
    for (int round = 0; round < 50000; round++) {
        int key = random_below(&random, KEYS);
        void *before = present[key] ? &values[key] : NULL;
        assert_ptr_equal(map_get(&map, (uint64_t)key), before);
        present[key] = random_below(&random, 2);
        assert_ptr_equal(present[key] ? map_put(&map, (uint64_t)key, &values[key])
                                      : map_remove(&map, (uint64_t)key),
                         before);
    }
    size_t cursor = 0, visited = 0;
    for (const int *value; (value = map_next(&map, &cursor)); visited++) {
        assert_true(present[value - values]);
    }
    assert_int_equal(visited, map.count);
    map_free(&map);
}

TEST(a_number_is_taken_whole_or_not_at_all) {
    static const char *const wrong[] = {"",     "-",   "1,000", "12abc", " 1",
                                        "0x10", "1e3", "1.0",   "1001",  "99999999999999999999"};
    int64_t value = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(text_to_integer(wrong[i], -1000, 1000, &value, &error));
        assert_contains(error.message, "from -1000 to 1000");
    }
    assert_true(text_to_integer("010", 0, 99, &value, &error));
    assert_int_equal(value, 10);
}

TEST(decimals_round_to_the_nearest_on_both_sides_of_zero) {
    static const char *const wrong[] = {
        "", ".", "nan", "1e2", "1,5", "100.1", "99999999999999999999"};
    int64_t value = 0;
    Error error;
    assert_true(text_to_fixed("-0.5", 4096, 100, &value, &error));
    assert_true(value == -2048);
    assert_true(text_to_fixed("1.62000000000000000001", 4096, 100, &value, &error));
    assert_int_equal(value, 6636);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(text_to_fixed(wrong[i], 4096, 100, &value, &error));
    }
}

TEST(only_plain_valid_text_is_printable) {
    static const char *const wrong[] = {
        "a\nb", "\x1B[2J",      "\x7F",         "\xC2\x9B", "\xC0\xAF",        "\xE2\x82",
        "\xFF", "\xED\xA0\x80", "\xE2\x80\xA8", "\x80",     "\xF4\x90\x80\x80"};
    const char *right = "caf\xC3\xA9 \xE2\x82\xAC \xF0\x9F\x98\x80";
    assert_true(text_is_printable(right, strlen(right)));
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        char *text = text_copy(wrong[i]);
        assert_false(text_is_printable(text, strlen(text)));
        text_make_printable(text);
        assert_true(text_is_printable(text, strlen(text)));
        free(text);
    }
}

TEST(a_frame_that_is_damaged_or_too_large_is_refused) {
    Compressor packer = {0}, unpacker = {0};
    static const uint8_t raw[5000] = {1, 2, 3};
    Bytes frame = compress_bytes(&packer, (Bytes){raw, sizeof raw}), back;
    assert_true(expand_bytes(&unpacker, frame, sizeof raw, &back));
    assert_memory_equal(back.data, raw, sizeof raw);
    assert_false(expand_bytes(&unpacker, frame, sizeof raw - 1, &back));
    assert_false(expand_bytes(&unpacker, (Bytes){0}, sizeof raw, &back));
    packer.result.data[frame.size - 1] ^= 1;
    assert_false(expand_bytes(&unpacker, frame, sizeof raw, &back));
    compressor_free(&packer);
    compressor_free(&unpacker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_agrees_with_a_plain_array),
        cmocka_unit_test(a_number_is_taken_whole_or_not_at_all),
        cmocka_unit_test(decimals_round_to_the_nearest_on_both_sides_of_zero),
        cmocka_unit_test(only_plain_valid_text_is_printable),
        cmocka_unit_test(a_frame_that_is_damaged_or_too_large_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
