/* What the commands that operate a server act on, beside its world. */
#pragma once

#include "server/content/network.h"
#include "server/ops/tick_times.h"
#include "server/plugin/plugins.h"

typedef struct Operations {
    Plugins *plugins; /* NULL without a folder of them */
    struct Backups *backups;
    TickTimes tick_times;
    /* For `reload`: the words that the server was started with, and what came of them. */
    int argc;
    char **argv;
    const WorldChoice *choice;
    Settings *settings;
    int players_ceiling;
} Operations;

/* The plugins and the network file, which are read at the start and by `reload`. A zeroed one is
 * empty. */
typedef struct {
    Sources plugins;
    Network network;
} Extensions;

/* For any thread. The caller frees them, on failure too. */
bool extensions_read(const Settings *settings, Extensions *extensions, Error *error);
/* Returns the plugins' part of the reply to `reload`. */
json_t *extensions_take_up(Shell *shell, Extensions *extensions);
void extensions_free(Extensions *extensions);

json_t *run_reload(Call *call);
