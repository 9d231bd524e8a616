#include "tests/fuzz/fuzz.h"

#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

Seeds fuzz_start(void) {
    /* Outside a test, cmocka would otherwise exit without a word. */
    assert_int_equal(setenv("CMOCKA_TEST_ABORT", "1", 1), 0);
    assert_true(sodium_init() >= 0);
    Seeds seeds = {0};
    fuzz_seeds(&seeds);
    assert_true(seeds.count > 0);
    return seeds;
}

void seeds_free(Seeds *seeds) {
    ARRAY_EACH (i, seeds) {
        buffer_free(&seeds->items[i]);
    }
    ARRAY_FREE(seeds);
}

void seeds_add(Seeds *seeds, int kind, Bytes rest) {
    Buffer seed = {0};
    buffer_number(&seed, (uint64_t)kind, 1);
    buffer_append(&seed, rest.data, rest.size);
    ARRAY_PUSH(seeds, seed);
}

bool explained(bool accepted, const Error *error) {
    assert_true(accepted || error->message[0]);
    return accepted;
}

const char *path_with(Bytes bytes) {
    static int file = -1;
    static char path[32];
    file = file < 0 ? memfd_create("input", MFD_CLOEXEC) : file;
    assert_int_equal(ftruncate(file, 0), 0);
    assert_int_equal(pwrite(file, bytes.data, bytes.size, 0), bytes.size);
    text_print(path, sizeof path, "/proc/self/fd/%d", file);
    return path;
}
