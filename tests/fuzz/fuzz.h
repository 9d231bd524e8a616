/* What a fuzz target is. A finding is a crash, a sanitizer's report or a failed assertion. */
#pragma once

#include "tests/support/testing.h"

typedef ARRAY(Buffer) Seeds;

/* Each target defines these two. The first returns whether the input was accepted as sound, which
 * every seed must be. */
bool fuzz_one(Bytes input);
void fuzz_seeds(Seeds *seeds);

/* Prepares the process, and returns the target's seeds. */
Seeds fuzz_start(void);
void seeds_free(Seeds *seeds);
/* Most inputs start with a byte that says what the rest is. */
void seeds_add(Seeds *seeds, int kind, Bytes rest);

/* A refusal must have words. Returns `accepted`. */
bool explained(bool accepted, const Error *error);

/* For what reads only files: the path of one in memory, which lasts until the next call. */
const char *path_with(Bytes bytes);
