/* Rows of the history and of regenerated chunks, as they are shown, rolled back and undone. */
#include "tests/fuzz/saved_world.h"

bool fuzz_one(Bytes input) {
    static const char *const lines[] = {
        "lookup", "history 2 4 3", "rollback 1h 0 0 16 preview", "rollback bo 1h", "undo", "undo",
        NULL};
    Reader reader = {input};
    uint64_t row = read_number(&reader, 1);
    return saved_world_try(row, reader.rest, lines);
}

void fuzz_seeds(Seeds *seeds) {
    saved_world_seeds(seeds, SAVED_HISTORY | SAVED_REGENERATED, 0);
}
