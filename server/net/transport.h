/* What carries packets between clients and the server. A transport knows no keys, messages or
 * limits: it reports to the functions in connection.h, and is told what to do through this table.
 * All but `destroy` run on its network thread. A `peer` is what it gave to connection_open. */
#pragma once

#include "base/os/ip_address.h"
#include "protocol/wire/messages.h"
#include "protocol/wire/refusal.h"

/* From this many connections, work is gathered rather than done as it comes. */
enum { CROWD = 64 };

typedef struct Connections Connections;
typedef struct Transport Transport;

/* A request for the server's status, from someone who has no connection. */
typedef struct {
    Transport *transport;
    int socket; /* that it came to */
    IpAddress address;
    uint16_t port;
    uint64_t token;
} Ping;

/* The first member of a transport's own state. */
struct Transport {
    /* Before the thread runs. Puts its handles on all->loop, which closes them. False on failure.
     */
    bool (*start)(Transport *transport, Connections *all, Error *error);
    /* Sends what is queued. Called each time before the thread sleeps. */
    void (*flush)(Transport *transport);
    /* Only one that calls connections_ping needs it. */
    void (*answer_ping)(Transport *transport, const Ping *ping, Bytes reply);
    /* Once the thread has ended, or was never started, and every peer is dropped. */
    void (*destroy)(Transport *transport);

    /* Queues a packet, and returns its `size` bytes for the caller to fill at once; or NULL if the
     * peer is on its way out. Motion may be lost, or dropped with NULL; the other channels are
     * reliable and ordered. With `tracked`, connection_delivered follows once it has arrived. */
    uint8_t *(*send)(void *peer, Channel channel, size_t size, bool tracked);
    /* Disconnects once all is sent, and then calls connection_destroy, from a later callback. */
    void (*close)(void *peer, Refusal refusal);
    /* Forgets the peer at once, and makes no later call about it. It may try to pass on a refusal.
     */
    void (*drop)(void *peer, Refusal refusal);

    const char *name; /* as commands show it */
    /* The most plain bytes that a reliable packet should have, or 0 if it is all the same. */
    size_t packet_max;
};
