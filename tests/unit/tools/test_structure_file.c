/* Damaged bytes, by the thousand. tests/e2e/test_import.py has the refusals one by one. */
#include "server/content/structures.h"
#include "server/tools/import/structure_file.h"
#include "tests/support/testing.h"

/* clang-format off */
static const char sample[] =
    "\12\0\0"
    "\11\0\4size" "\3\0\0\0\3" "\0\0\0\2" "\0\0\0\1" "\0\0\0\1"
    "\11\0\10palettes" "\11\0\0\0\1" "\12\0\0\0\1"
        "\10\0\4Name" "\0\3log"
        "\12\0\12Properties" "\10\0\4axis" "\0\1x" "\0"
        "\0"
    "\11\0\6blocks" "\12\0\0\0\1"
        "\13\0\3pos" "\0\0\0\3" "\0\0\0\1" "\0\0\0\0" "\0\0\0\0"
        "\4\0\5state" "\0\0\0\0\0\0\0\0"
        "\0"
    "\0";
/* clang-format on */

enum { SAMPLE_SIZE = sizeof sample - 1 };

/* Reads an exact copy, so that a sanitizer sees any step past the end. */
static bool is_taken(const char *bytes, size_t size) {
    uint8_t *copy = memory_copy(bytes, size);
    StructureFile file;
    Error error;
    bool taken = structure_file_read((Bytes){copy, size}, 0, &file, &error);
    if (taken) {
        ASSERT_OK(structure_check_size(file.size, &error), &error);
        for (size_t i = 0; i < structure_volume(file.size); i++) {
            assert_in_range(file.cells[i], 0, file.palette.count);
        }
    } else {
        assert_true(strstr(error.message, "byte ") || strstr(error.message, "and this is "));
        assert_true(text_is_printable(error.message, strlen(error.message)));
    }
    structure_file_free(&file);
    free(copy);
    return taken;
}

TEST(a_file_cut_anywhere_is_refused) {
    assert_true(is_taken(sample, SAMPLE_SIZE));
    for (size_t size = 1; size < SAMPLE_SIZE; size++) {
        assert_false(is_taken(sample, size));
    }
}

TEST(with_any_one_byte_changed_a_file_is_refused_or_sound) {
    int refused = 0;
    for (size_t at = 0; at < SAMPLE_SIZE; at++) {
        char bytes[SAMPLE_SIZE];
        memcpy(bytes, sample, SAMPLE_SIZE);
        for (int value = 0; value <= UINT8_MAX; value++) {
            bytes[at] = (char)value;
            refused += !is_taken(bytes, SAMPLE_SIZE);
        }
    }
    assert_true(refused > SAMPLE_SIZE * UINT8_MAX / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(with_any_one_byte_changed_a_file_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
