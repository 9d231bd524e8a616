#include "server/net/connection.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "server/report/log.h"

enum { JOIN_MS = 8000, CLOSE_MS = 2000 };

/* The loop thread knows a connection from the end of its handshake until it starts to close. */
static void tell_loop(const Connection *connection, Letter letter, Bytes contents) {
    if (!connection->handshake && !connection->closing) {
        letter.connection = connection->id;
        tray_write(connection->all->to_loop, letter, contents);
    }
}

static void put_outside(Connection *connection, uint64_t for_ms) {
    connection->deadline_ms = connection->all->now_ms + for_ms;
    list_append(&connection->all->outsiders, &connection->outside);
}

void connection_close(Connection *connection, Refusal refusal) {
    if (!connection->closing) {
        tell_loop(connection, (Letter){.kind = LETTER_CLOSE}, (Bytes){0});
        connection->closing = connection->all->must_flush = true;
        put_outside(connection, CLOSE_MS);
        enet_peer_disconnect_later(connection->peer, refusal);
    }
}

void connection_refuse(Connection *connection, Refusal refusal) {
    if (!connection->closing) {
        log_refusal(connection->other.address, refusal_words(refusal).text);
    }
    connection_close(connection, refusal);
}

Connection *connection_open(Connections *all, ENetPeer *peer, uint32_t version) {
    Connection *connection = NEW(Connection);
    *connection = (Connection){all,
                               peer,
                               {++all->last_serial, peer->incomingPeerID},
                               NEW(Handshake),
                               .other.address = "?"};
    (void)enet_address_get_host_ip(&peer->address, connection->other.address,
                                   sizeof connection->other.address);
    put_outside(connection, JOIN_MS);
    handshake_start(connection->handshake, false, &all->key);
    peer->data = connection;
    peer->mtu = MIN_OF(peer->mtu, TRANSPORT_MTU);
    enet_peer_timeout(peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    enet_peer_throttle_configure(peer, THROTTLE_INTERVAL_MS, THROTTLE_ACCELERATION,
                                 THROTTLE_DECELERATION);
    if (version != PROTOCOL_VERSION || peer->channelCount != CHANNEL_COUNT) {
        connection_refuse(connection, REFUSAL_VERSION);
    }
    return connection;
}

void connection_destroy(Connection *connection) {
    enet_peer_reset(connection->peer); /* frees its packets, whose callbacks use the connection */
    connection->peer->data = NULL;
    tell_loop(connection, (Letter){.kind = LETTER_CLOSE}, (Bytes){0});
    list_remove(&connection->outside);
    free(connection->handshake);
    free(connection);
}

/* Takes the packet. ENet refuses one only for a peer that is on its way out. */
static void hand_over(Connection *connection, Channel channel, ENetPacket *packet) {
    connection->all->must_flush = true;
    if (enet_peer_send(connection->peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static bool continue_handshake(Connection *connection, Bytes message) {
    Handshake *handshake = connection->handshake;
    if (!handshake_read(handshake, message)) {
        return false;
    }
    if (handshake_done(handshake)) {
        connection->cipher = handshake_split(handshake);
        memcpy(connection->other.key, handshake->remote, KEY_SIZE);
        free(handshake);
        connection->handshake = NULL;
        tell_loop(connection, (Letter){.kind = LETTER_OPENED},
                  (Bytes){(const uint8_t *)&connection->other, sizeof connection->other});
        return true;
    }
    Buffer *reply = &connection->all->scratch;
    reply->size = 0;
    if (!handshake_write(handshake, reply)) {
        return false;
    }
    hand_over(
        connection, CHANNEL_CONTROL,
        memory_checked(enet_packet_create(reply->data, reply->size, ENET_PACKET_FLAG_RELIABLE)));
    return true;
}

void connection_receive(Connection *connection, Channel channel, Bytes packet) {
    Buffer *plain = &connection->all->scratch;
    if (connection->closing) {
        return;
    }
    if (connection->handshake) {
        if (channel != CHANNEL_CONTROL || !continue_handshake(connection, packet)) {
            connection_refuse(connection, REFUSAL_HANDSHAKE);
        }
    } else if (cipher_open(&connection->cipher, channel, packet, plain)) {
        tell_loop(connection, (Letter){.kind = LETTER_PACKET, .channel = (uint8_t)channel},
                  buffer_bytes(plain));
    } else {
        tell_loop(connection,
                  (Letter){.kind = LETTER_GARBLED,
                           .channel = (uint8_t)channel,
                           .number = (uint32_t)packet.size},
                  (Bytes){0});
    }
}

static void packet_done(ENetPacket *packet) {
    const Connection *connection = packet->userData;
    tell_loop(
        connection,
        (Letter){.kind = LETTER_ACKNOWLEDGED,
                 .round_trip_ms = (uint16_t)MIN_OF(connection->peer->roundTripTime, UINT16_MAX),
                 .number = (uint32_t)packet->dataLength},
        (Bytes){0});
}

void connection_send(Connection *connection, Channel channel, Bytes plain) {
    if (connection->closing) {
        return;
    }
    list_remove(&connection->outside);
    ENetPacket *packet =
        memory_checked(enet_packet_create(NULL, cipher_packet_size(channel, plain.size), 0));
    cipher_seal(&connection->cipher, channel, plain, packet->data);
    if (channel != CHANNEL_MOTION) {
        packet->flags |= ENET_PACKET_FLAG_RELIABLE;
        packet->userData = connection;
        packet->freeCallback = packet_done;
    }
    hand_over(connection, channel, packet);
}
