/* The JSON of the table `rules`: bans, areas, homes, a rollback's ledger, items' data and the rest.
 * A server starts on it, and then does all that reads it. */
#include "tests/fuzz/odd_json.h"
#include "tests/fuzz/saved_world.h"

bool fuzz_one(Bytes input) {
    static const char *const lines[] = {
        "bans",  "mutes",      "area list",      "allowlist list",     "border show",
        "spawn", "difficulty", "player ada",     "player cy",          "permission list ada",
        "read",  "/homes",     "/home",          "/ignored",           "role cy player",
        "undo",  "undo",       "rollback bo 1h", "regenerate 8 8 8 8", NULL};
    Reader reader = {input};
    uint64_t row = read_number(&reader, 1);
    json_t *value = odd_json_read(reader.rest);
    char *text = json_is_object(value) ? memory_checked(json_dumps(value, JSON_COMPACT)) : NULL;
    bool accepted = text && saved_world_try(row, bytes_of_text(text), lines);
    free(text);
    json_decref(value);
    return accepted;
}

void fuzz_seeds(Seeds *seeds) {
    saved_world_seeds(seeds, SAVED_RULES, ODD_JSON_PADDING);
}
