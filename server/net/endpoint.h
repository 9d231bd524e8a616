/* The UDP port, and the network thread that runs ENet on it. The loop thread calls these, and
 * otherwise speaks with it only by letters. */
#pragma once

#include <enet/enet.h>

#include "base/keys.h"
#include "server/content/settings.h"
#include "server/net/tray.h"

/* From this many connections, work is gathered rather than done as it comes. */
enum { CROWD = 64 };

typedef struct Endpoint Endpoint;

/* A request for the server's status. */
typedef struct {
    ENetAddress from;
    uint64_t token;
} Ping;

typedef struct {
    uint64_t connections, bytes_sent, bytes_received;
} Traffic;

/* Takes the port, and answers nobody yet. NULL on failure. A process has one at a time. */
Endpoint *endpoint_bind(ENetAddress address, size_t peers, const Settings *settings, Error *error);
int endpoint_port(const Endpoint *endpoint);
Traffic endpoint_traffic(const Endpoint *endpoint);

/* Returns the tray that the thread reads, or NULL on failure. */
Tray *endpoint_start(Endpoint *endpoint, const KeyPair *key, Tray *to_loop, Error *error);
/* Ends the thread, and drops every connection without a word. */
void endpoint_destroy(Endpoint *endpoint);
