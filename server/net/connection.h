/* Encrypted connections, on a network thread: the handshake, the cipher, and the limits on those
 * who have not joined. They are the same over every transport. */
#pragma once

#include "base/list.h"
#include "protocol/wire/handshake.h"
#include "protocol/wire/mailbox.h"
#include "server/net/packet_queue.h"
#include "server/net/quota.h"
#include "server/net/transport.h"

/* So many places are kept free, so that a newcomer always finds one. */
enum { FREE_PLACES_MIN = 32, SWEEP_MS = 50 };

/* Who is at the other end. */
typedef struct {
    uint8_t key[KEY_SIZE];
    IpAddress address;
    const Transport *transport; /* for its name and its packet_max */
    bool is_foreign;
} PeerIdentity;

typedef struct Connection Connection;

/* What all connections of one thread share. */
struct Connections {
    uv_loop_t *loop;
    Quota *quota;
    _Atomic uint64_t bytes_sent, bytes_received; /* transports add to these */

    /* The rest is not for transports. */
    KeyPair key;
    PacketQueue *to_loop;
    Connection **places;
    List outsiders; /* those that have not joined or are closing, the oldest first */
    uint32_t last_serial;
    uint64_t loop_takes, loop_seen_ms; /* when their count last rose */
    bool admits_no_more;
    Buffer scratch;
};

/* ---- For transports ---- */

/* A client that asks for protocol `version` has connected. This may already close the peer. NULL if
 * there is no place for it, or its address has too many: the transport then drops it. */
Connection *connection_open(Connections *all, Transport *transport, void *peer, IpAddress address,
                            uint32_t version);
/* A page of another site's has opened it, in a visitor's browser. Call before any packet. */
void connection_mark_foreign(Connection *connection);
/* The transport lets through no packet over a sealed PACKET_PLAIN_MAX, and no unknown channel. */
void connection_receive(Connection *connection, Channel channel, Bytes packet);
/* A tracked packet of `size` bytes has arrived, or never will. */
void connection_delivered(const Connection *connection, size_t size, uint32_t round_trip_ms);
/* Disconnects once all is sent. */
void connection_close(Connection *connection, Refusal refusal);
/* The peer has gone. This drops it. */
void connection_destroy(Connection *connection);

/* False while the loop thread is behind. Transports then read nothing, and ask again in flush. */
bool connections_may_read(Connections *all);
/* Hands the loop thread what has come so far, which otherwise waits until this thread sleeps. */
void connections_publish(Connections *all);
/* The loop thread answers, so that an answer shows it to be alive. */
void connections_ping(Connections *all, const Ping *ping);
/* Drops up to `count` of its connections, those that have been longest without joining. */
void connections_make_room(Connections *all, const Transport *transport, size_t count);

/* ---- For the endpoint ---- */

/* Set `loop`, `key` and `to_loop` afterwards. */
void connections_init(Connections *all, Quota *quota);
/* Drops every connection without a word. */
void connections_free(Connections *all);

void connections_prefetch(const Connections *all, ConnectionId id);
/* NULL if it has gone. */
Connection *connections_find(const Connections *all, ConnectionId id);
/* With the first, the connection counts as joined. */
void connection_send(Connection *connection, Channel channel, Bytes plain);
/* Ends what has taken too long to join or to close, and keeps places free. Call it every SWEEP_MS
 * while there are outsiders. */
void connections_sweep(Connections *all);
/* Closes those that are open, and all that follow. */
void connections_admit_no_more(Connections *all);
