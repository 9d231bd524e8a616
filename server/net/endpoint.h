/* A network thread, which runs some transports and their connections. The loop thread calls these,
 * and otherwise speaks with it only through the two queues. */
#pragma once

#include "server/net/connection.h"

typedef struct Endpoint Endpoint;

/* The quota outlives it. */
Endpoint *endpoint_create(Quota *quota);
/* Takes the transport. Before the start. */
void endpoint_add_transport(Endpoint *endpoint, Transport *transport);
/* Other threads may read its atomic members. */
const Connections *endpoint_connections(const Endpoint *endpoint);

/* Returns the queue that the thread reads, or NULL on failure. */
PacketQueue *endpoint_start(Endpoint *endpoint, const KeyPair *key, PacketQueue *to_loop,
                            Error *error);
/* Ends the thread, and drops every connection without a word. */
void endpoint_destroy(Endpoint *endpoint);
