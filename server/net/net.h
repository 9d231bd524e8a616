/* The UDP port: ENet, driven by the libuv loop. */
#pragma once

#include <uv.h>

#include "protocol/wire/keys.h"
#include "server/stream/session.h"

/* By how much max_players may grow while serving. */
enum { PLAYERS_ADDED_MAX = 256 };

typedef struct Net Net;

typedef struct {
    uint64_t connections, bytes_sent, bytes_received;
} Traffic;

/* Takes the port, and answers nobody yet. A process has one at a time. */
ExitStatus net_bind(const Settings *settings, Net **net, Error *error);
int net_port(const Net *net);
bool net_start(Net *net, uv_loop_t *loop, Hub *hub, const KeyPair *key, Error *error);

/* Sends what is waiting. Call before the loop sleeps. */
void net_send(Net *net);
/* Call once a tick, as ENet's own counts wrap at 4 GiB. */
Traffic net_traffic(Net *net);

/* Tells every client that the server is stopping, and admits no more. */
void net_stop(Net *net);
bool net_is_empty(const Net *net);
/* Destroys every session, without a word to the clients. */
void net_drop_all(Net *net);
/* Once the loop has closed its handles. */
void net_destroy(Net *net);

/* Whether net_bind would accept the settings. It opens no socket. */
bool net_check_settings(const Settings *settings, Error *error);
