/* One ENet peer: its handshake, its encryption, and its send budget. */
#pragma once

#include <enet/enet.h>

#include "protocol/wire/handshake.h"
#include "protocol/wire/transport.h"
#include "server/net/budget.h"
#include "server/stream/session.h"

typedef struct {
    ENetPeer *peer;
    char address[16];
    Handshake *handshake; /* until it is done */
    Cipher cipher;
    Session *session; /* from then until the connection starts to close */
    Budget budget;
    bool closing;
    uint64_t deadline_ms; /* for joining, and later for closing */
    ListLink link;
} Connection;

Connection *connection_open(ENetPeer *peer, uint32_t version, const KeyPair *key, uint64_t now_ms);
/* Resets the peer. */
void connection_destroy(Connection *connection);

void connection_receive(Connection *connection, Hub *hub, const ENetEvent *event, Buffer *scratch,
                        uint64_t now_ms);
/* Hands ENet what the budget allows. False once the connection should be destroyed. */
bool connection_send(Connection *connection, uint64_t now_ms);
/* Starts to close, with the reason in ENet's disconnect. */
void connection_refuse(Connection *connection, Refusal refusal, uint64_t now_ms);
/* Tells the client, and starts to close. */
void connection_stop(Connection *connection, uint64_t now_ms);
