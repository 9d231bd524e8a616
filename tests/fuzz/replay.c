/* A target without libFuzzer: its seeds must be accepted, and damaged copies must do no harm. */
#include "tests/fuzz/fuzz.h"

enum { DAMAGED_COPIES = 100 };

/* Odd ones are cut short, and even ones have a byte changed. */
static bool run_damaged(const Buffer *seed, int number, uint64_t *random) {
    size_t at = (size_t)random_below(random, (int)seed->size);
    size_t size = number % 2 ? at + 1 : seed->size;
    uint8_t *copy = memory_copy(seed->data, size); /* exact, so that ASan sees a step past it */
    copy[at] ^= number % 2 ? 0 : (uint8_t)(1 + random_below(random, UINT8_MAX));
    bool accepted = fuzz_one((Bytes){copy, size});
    free(copy);
    return accepted;
}

int main(void) {
    Seeds seeds = fuzz_start();
    ARRAY_EACH (i, &seeds) {
        if (!fuzz_one(buffer_bytes(&seeds.items[i]))) {
            fail_msg("seed %zu is refused", i);
        }
    }
    uint64_t random = 1;
    int refused = 0;
    for (int i = 0; i < DAMAGED_COPIES; i++) {
        refused += !run_damaged(&seeds.items[random_below(&random, (int)seeds.count)], i, &random);
    }
    assert_true(refused > 0);
    seeds_free(&seeds);
    return 0;
}
