/* A small saved world with every kind of row. An input replaces the record of one, which is sealed,
 * and a server then starts on that world. Its first byte picks the row. */
#pragma once

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

typedef enum {
    SAVED_RULES = 1 << 0,
    SAVED_HISTORY = 1 << 1,
    SAVED_REGENERATED = 1 << 2,
    SAVED_CHUNKS = 1 << 3, /* their attachments alone */
    SAVED_STATIONS = 1 << 4,
    SAVED_PLAYERS = 1 << 5,
    SAVED_CREATURES = 1 << 6,
} SavedTable;

/* Makes the world, and a seed of each row of the wanted tables, with `padding` zeros after its
 * first byte. In it, bo has done harm, which a rollback has half taken back. */
void saved_world_seeds(Seeds *seeds, unsigned wanted, size_t padding);

/* With ada playing, unless she is refused; then `lines` are run, whatever they answer. One that
 * starts with / is hers. Returns whether the server found nothing damaged. */
bool saved_world_try(uint64_t row, Bytes record, const char *const *lines);
