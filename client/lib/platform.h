/* What the library takes from outside: a transport and a clock. Everything else in this folder is
 * the same wherever it runs. A folder beside enet/ may give another default. */
#pragma once

#include "client/lib/hamlet.h"
#include "protocol/wire/messages.h"
#include "protocol/wire/refusal.h"

typedef enum {
    TRANSPORT_NOTHING,
    TRANSPORT_CONNECT,
    TRANSPORT_PACKET,
    TRANSPORT_DISCONNECT
} TransportEventKind;

typedef struct {
    TransportEventKind kind;
    Channel channel;
    Bytes packet;     /* lasts until the next `receive` or `close` */
    uint32_t refusal; /* of a disconnect */
} TransportEvent;

/* A `peer` is what `open` returned. */
typedef struct {
    /* Starts to connect, asking for PROTOCOL_VERSION. NULL, with lasting words, on failure. */
    void *(*open)(void *context, const char *host, int port, RefusalWords *failure);
    /* Copies the packet. Motion may be lost; the other channels are reliable and ordered. */
    void (*send)(void *peer, Channel channel, Bytes packet);
    void (*flush)(void *peer);
    /* With `reads` it may wait; without, it gives only what has been read already. A server that
     * does not answer, or falls silent, is a disconnect. */
    TransportEvent (*receive)(void *peer, bool reads, uint32_t timeout_ms);
    /* Tells the server if it can, and frees the peer. */
    void (*close)(void *peer);
    uint32_t (*round_trip_ms)(const void *peer);
    /* What a program may wait on, or -1. */
    int64_t (*descriptor)(const void *peer);
    /* Whether `open` also takes the URL of a server's page for its host. */
    bool takes_pages;
} ClientTransport;

typedef struct {
    const ClientTransport *transport;
    uint32_t (*now_ms)(void *context); /* from any start; it may wrap */
    void *context;
} Platform;

/* What hamlet_connect uses. */
extern const Platform default_platform;

/* hamlet_connect, on that platform. Transfers stay on it too. */
HamletClient *client_connect(Platform platform, const char *host, int32_t port, const char *name,
                             const uint8_t *secret_key, const uint8_t *server_key);
