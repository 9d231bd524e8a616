/* The server that a mod's test plays on, as the Lua functions that config/mod-kit/testing.lua
 * wraps.
 */
#pragma once

#include <lua.h>

#include "server/app/local_server.h"

/* It must not move. */
typedef struct {
    TextList words;
    CommandLine line;
    WorldChoice choice;
    Settings settings;
    LocalServer server;
    json_t *reply; /* the latest */
    bool is_open;
} TestWorld;

/* Pushes the table of those functions. */
void test_world_push_functions(lua_State *lua, TestWorld *world);

/* Takes `words`, which are flags of `hamlet serve`. The caller closes it, on failure too. */
bool test_world_open(TestWorld *world, TextList words, const char *parents, const char *folders,
                     Error *error);
/* False if it could not save. */
bool test_world_close(TestWorld *world, Error *error);
