/* Chunks' attachments, such as timers, signs and mods' data, and the rows of stations, players and
 * creatures, in a world that ticks. */
#include "tests/fuzz/saved_world.h"

bool fuzz_one(Bytes input) {
    static const char *const lines[] = {"read",
                                        "sign 4 4 1",
                                        "contents -2 4 3",
                                        "entities 0 0 16",
                                        "player ada",
                                        "/graves take",
                                        "tick 25",
                                        "fill 2 4 1 7 4 3 air",
                                        "kill",
                                        NULL};
    Reader reader = {input};
    uint64_t row = read_number(&reader, 1);
    return saved_world_try(row, reader.rest, lines);
}

void fuzz_seeds(Seeds *seeds) {
    saved_world_seeds(seeds, SAVED_CHUNKS | SAVED_STATIONS | SAVED_PLAYERS | SAVED_CREATURES, 0);
}
