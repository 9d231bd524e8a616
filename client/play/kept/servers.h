/* The servers that the player has saved, in servers.txt, and what they say of themselves. The file
 * has an address a line, the one last added or joined first. */
#pragma once

#include "client/play/kept/invitation.h"
#include "client/play/system/ping.h"

enum { SERVERS_MAX = 32, PING_PERIOD_MS = 5000 };

typedef struct {
    char address[ADDRESS_SIZE]; /* HOST:PORT; or a line that is none, as it was written */
    PingResult result;          /* the last that came */
    Ping *ping;
    uint64_t due_ms;
} SavedServer;

/* A zeroed one is empty. */
typedef struct {
    SavedServer items[SERVERS_MAX];
    int count;
} ServerList;

/* Of a file that has too many it takes the first, and fails. */
bool servers_load(ServerList *list, Error *error);
/* Each reads the file first, which another window may have changed, and leaves alone one that it
 * could not read whole. A full list takes no more. */
bool servers_save(ServerList *list, const char *address, Error *error);
bool servers_remove(ServerList *list, const char *address, Error *error);
/* Puts it into the list but not the file, in place of the last if it must. */
void servers_show(ServerList *list, const char *address);
/* -1 if it is not there. */
int servers_find(const ServerList *list, const char *address);

/* Asks each in its turn. Call it in every frame in which the list is seen. */
void servers_ping(ServerList *list, uint64_t now_ms);
void servers_free(ServerList *list);
