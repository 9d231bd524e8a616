/* One ENet peer, on the network thread: its handshake and its encryption. */
#pragma once

#include <enet/enet.h>

#include "base/list.h"
#include "protocol/wire/handshake.h"
#include "protocol/wire/transport.h"
#include "server/net/tray.h"

/* Who is at the other end. */
typedef struct {
    uint8_t key[KEY_SIZE];
    char address[16];
} Introduction;

/* What all connections share. */
typedef struct {
    KeyPair key;
    Tray *to_loop;
    List outsiders; /* those that have not joined or are closing, the oldest first */
    uint32_t last_serial;
    uint64_t now_ms;
    bool must_flush;
    Buffer scratch;
} Connections;

typedef struct {
    Connections *all;
    ENetPeer *peer;
    ConnectionId id;
    Handshake *handshake; /* until it is done */
    Cipher cipher;
    bool closing;
    uint64_t deadline_ms; /* of an outsider */
    ListLink outside;
    Introduction other;
} Connection;

Connection *connection_open(Connections *all, ENetPeer *peer, uint32_t version);
/* Resets the peer. */
void connection_destroy(Connection *connection);

void connection_receive(Connection *connection, Channel channel, Bytes packet);
/* With the first, the connection counts as joined. */
void connection_send(Connection *connection, Channel channel, Bytes plain);

/* Each disconnects once all is sent, with the reason in ENet's disconnect. A refusal is logged. */
void connection_close(Connection *connection, Refusal refusal);
void connection_refuse(Connection *connection, Refusal refusal);
