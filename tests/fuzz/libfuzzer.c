/* libFuzzer's way into a target. The seeds are written to the folder HAMLET_FUZZ_SEEDS names. */
#include "base/os/whole_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    Seeds seeds = fuzz_start();
    const char *folder = getenv("HAMLET_FUZZ_SEEDS");
    for (size_t i = 0; folder && i < seeds.count; i++) {
        char *path = text_format("%s/seed-%zu", folder, i);
        Error error;
        ASSERT_OK(whole_file_write(path, buffer_bytes(&seeds.items[i]), 0666, true, &error) ==
                      FILE_WRITTEN,
                  &error);
        free(path);
    }
    seeds_free(&seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((Bytes){data, size});
    return 0;
}
