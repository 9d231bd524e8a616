/* Runs a mod's tests: the Lua files in its tests/, each test on a new world. */
#pragma once

#include "server/content/mods/mod.h"
#include "server/content/profile.h"

typedef struct {
    const char *parents, *folders; /* of the mods that run, as in ModPlaces */
    Terrain terrain;
    const char *only; /* a part of the names of the tests to run, or NULL */
    int passed, failed;
} TestRun;

/* Prints a line for each test. False if a file cannot be read or run. */
bool mod_tests_run(TestRun *run, const Mod *mod, Error *error);
