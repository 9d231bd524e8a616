/* The files that extend a server, which are read at its start and again by `reload`. */
#pragma once

#include "server/admin/command.h"

typedef struct {
    Sources plugins;
    Network network;
} Extensions;

/* For any thread. The caller frees them, on failure too. */
bool extensions_read(const Settings *settings, Extensions *extensions, Error *error);
/* Returns what plugins_load does. */
json_t *extensions_take_up(Admin *admin, Extensions *extensions);
void extensions_free(Extensions *extensions);
