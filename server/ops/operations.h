/* What the commands that operate a server act on, beside its world. */
#pragma once

#include "server/content/host/network.h"
#include "server/content/host/sites.h"
#include "server/net/web/web.h"
#include "server/ops/tick_times.h"
#include "server/plugin/plugins.h"
#include "server/stream/overload.h"

/* Until a stop that was put off. */
typedef struct {
    int64_t ticks_left; /* 0 if none is planned */
    char reason[CHAT_TEXT_MAX + 1];
} Countdown;

typedef struct Operations {
    Plugins *plugins; /* NULL without a folder of them, or of mods */
    struct Backups *backups;
    Web *web;
    TickTimes tick_times;
    const Overload *overload;
    Countdown countdown;
    uint64_t next_mod_reload_tick;
    /* For `reload`: the words that the server was started with, and what came of them. */
    int argc;
    char **argv;
    const WorldChoice *choice;
    Settings *settings;
    int players_ceiling;
    char motd[MOTD_MAX + 1], mod_http[SITES_BYTES_MAX + 1]; /* once they have been reloaded */
} Operations;

/* The mods, the plugins and the network file, which are read at the start and by `reload`. A zeroed
 * one is empty. */
typedef struct {
    Mods *mods;
    bool has_lua; /* there is a place from which some may come */
    Network network;
} Extensions;

/* For any thread. The caller frees them, on failure too. */
bool extensions_read(const WorldChoice *choice, const Settings *settings, Extensions *extensions,
                     Error *error);
/* Returns the plugins' part of the reply to `reload`. */
json_t *extensions_take_up(Shell *shell, Extensions *extensions);
/* Those whose Lua and settings are in force. The setup has those whose content is. */
Mods *extensions_running(const Shell *shell);
/* For `status`: each mod's name and version. */
json_t *extensions_list_mods(const Shell *shell);
void extensions_free(Extensions *extensions);

json_t *run_reload(Call *call);

/* In countdown.c. */
json_t *run_stop(Call *call);
json_t *run_stop_cancel(Call *call);
void countdown_tick(Shell *shell);
