/* The network as the loop thread has it: a session for each connection. */
#pragma once

#include "base/keys.h"
#include "server/net/transport.h"
#include "server/stream/session.h"

/* By how much max_players may grow while serving. */
enum { PLAYERS_ADDED_MAX = 256 };

typedef struct Net Net;

typedef struct {
    uint64_t connections, bytes_sent, bytes_received;
} Traffic;

/* How many connections there is room for, over all transports together. */
size_t net_capacity(const Settings *settings);
Net *net_create(const Settings *settings);
/* Takes the transport, for one of the settings' network threads. Before the start. */
void net_add_transport(Net *net, int thread, Transport *transport);
Traffic net_traffic(const Net *net);
/* `wake` asks for a call of net_receive. */
bool net_start(Net *net, Hub *hub, const KeyPair *key, Wake wake, Error *error);

/* Hands the sessions what has arrived. */
void net_receive(Net *net);
/* Whether a network thread has yet to start on the last tick's packets. */
bool net_is_behind(const Net *net);
/* Sends what is waiting. Call before the loop sleeps. */
void net_send(Net *net);

/* Tells every client that the server is stopping, and admits no more. `reason` may be empty. */
void net_stop(Net *net, const char *reason);
/* Destroys every session, without a word to the clients. Takes NULL too. */
void net_destroy(Net *net);
