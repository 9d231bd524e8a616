#include "server/net/connection.h"

#include "server/report/log.h"

enum {
    JOIN_MS = 8000,
    CLOSE_MS = 2000,
    /* Control messages may overdraw the budget by this, so that chunks never hold them up. */
    CONTROL_ALLOWANCE = 4096,
    WORTHWHILE_PACKET = 1024,
};

static void begin_closing(Connection *connection, Refusal refusal, uint64_t now_ms) {
    if (connection->session) {
        session_destroy(connection->session);
        connection->session = NULL;
    }
    connection->closing = true;
    connection->deadline_ms = now_ms + CLOSE_MS;
    enet_peer_disconnect_later(connection->peer, refusal);
}

void connection_refuse(Connection *connection, Refusal refusal, uint64_t now_ms) {
    log_refusal(connection->address, refusal_words(refusal).text);
    begin_closing(connection, refusal, now_ms);
}

Connection *connection_open(ENetPeer *peer, uint32_t version, const KeyPair *key, uint64_t now_ms) {
    Connection *connection = NEW(Connection);
    *connection = (Connection){peer, "?", NEW(Handshake), .budget = budget_start(),
                               .deadline_ms = now_ms + JOIN_MS};
    (void)enet_address_get_host_ip(&peer->address, connection->address, sizeof connection->address);
    handshake_start(connection->handshake, false, key);
    peer->data = connection;
    peer->mtu = MIN_OF(peer->mtu, TRANSPORT_MTU);
    enet_peer_timeout(peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    enet_peer_throttle_configure(peer, THROTTLE_INTERVAL_MS, THROTTLE_ACCELERATION,
                                 THROTTLE_DECELERATION);
    if (version != PROTOCOL_VERSION || peer->channelCount != CHANNEL_COUNT) {
        connection_refuse(connection, REFUSAL_VERSION, now_ms);
    }
    return connection;
}

void connection_destroy(Connection *connection) {
    enet_peer_reset(connection->peer); /* frees its packets, whose callbacks use the connection */
    connection->peer->data = NULL;
    if (connection->session) {
        session_destroy(connection->session);
    }
    free(connection->handshake);
    free(connection);
}

static void packet_done(ENetPacket *packet) {
    Connection *connection = packet->userData;
    budget_acknowledge(&connection->budget, packet->dataLength, connection->peer->roundTripTime);
}

/* Takes the packet. ENet refuses one only for a peer that is on its way out. */
static void hand_over(Connection *connection, Channel channel, ENetPacket *packet) {
    if (channel != CHANNEL_MOTION) {
        packet->flags |= ENET_PACKET_FLAG_RELIABLE;
        packet->userData = connection;
        packet->freeCallback = packet_done;
        connection->budget.in_flight += packet->dataLength;
    }
    if (enet_peer_send(connection->peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static bool continue_handshake(Connection *connection, Hub *hub, Bytes message, Buffer *scratch) {
    Handshake *handshake = connection->handshake;
    if (!handshake_read(handshake, message)) {
        return false;
    }
    if (handshake_done(handshake)) {
        connection->cipher = handshake_split(handshake);
        connection->session = session_create(hub, handshake->remote, connection->address);
        free(handshake);
        connection->handshake = NULL;
        return true;
    }
    scratch->size = 0;
    if (!handshake_write(handshake, scratch)) {
        return false;
    }
    hand_over(connection, CHANNEL_CONTROL,
              memory_checked(enet_packet_create(scratch->data, scratch->size, 0)));
    return true;
}

void connection_receive(Connection *connection, Hub *hub, const ENetEvent *event, Buffer *scratch,
                        uint64_t now_ms) {
    Bytes packet = {event->packet->data, event->packet->dataLength};
    Channel channel = event->channelID;
    if (connection->closing) {
        return;
    }
    if (!connection->session) {
        if (channel != CHANNEL_CONTROL || !continue_handshake(connection, hub, packet, scratch)) {
            connection_refuse(connection, REFUSAL_HANDSHAKE, now_ms);
        }
    } else if (cipher_open(&connection->cipher, channel, packet, scratch)) {
        session_receive(connection->session, channel, buffer_bytes(scratch));
    } else if (channel == CHANNEL_MOTION) { /* which may just be late */
        session_charge(connection->session, packet.size);
    } else {
        session_end(
            connection->session,
            verdict_refusal("bad_packet", "a packet on channel %d did not decrypt", channel));
    }
}

/* Returns whether there was anything to send. */
static bool send_packet(Connection *connection, Channel channel, size_t most) {
    Bytes plain =
        outbox_take(&connection->session->outbox, channel, MIN_OF(most, PACKET_PLAIN_MAX));
    if (plain.size) {
        ENetPacket *packet =
            memory_checked(enet_packet_create(NULL, cipher_packet_size(channel, plain.size), 0));
        cipher_seal(&connection->cipher, channel, plain, packet->data);
        hand_over(connection, channel, packet);
    }
    return plain.size > 0;
}

static void send_waiting(Connection *connection) {
    const Budget *budget = &connection->budget;
    send_packet(connection, CHANNEL_MOTION, MOTION_PLAIN_MAX);
    while (budget->in_flight < budget->limit + CONTROL_ALLOWANCE &&
           send_packet(connection, CHANNEL_CONTROL, CONTROL_ALLOWANCE)) {
    }
    session_fill(connection->session, budget_room(budget));
    /* Several packets to a budget, so that room comes back in steps and the path stays busy. */
    while (budget_room(budget) >= WORTHWHILE_PACKET &&
           send_packet(connection, CHANNEL_WORLD, MIN_OF(budget_room(budget), budget->limit / 4))) {
    }
}

static void send_last_words(Connection *connection, uint64_t now_ms) {
    while (send_packet(connection, CHANNEL_CONTROL, PACKET_PLAIN_MAX)) {
    }
    begin_closing(connection, REFUSAL_NONE, now_ms);
}

bool connection_send(Connection *connection, uint64_t now_ms) {
    Session *session = connection->session;
    if (connection->closing) {
        return now_ms < connection->deadline_ms;
    }
    if (session && session->outbox.overflowed) {
        connection_refuse(connection, REFUSAL_TOO_SLOW, now_ms);
    } else if (session && session->ended) {
        send_last_words(connection, now_ms);
    } else if (session && session->player) {
        send_waiting(connection);
    } else if (now_ms >= connection->deadline_ms) {
        connection_refuse(connection, REFUSAL_HANDSHAKE, now_ms);
    }
    return true;
}

void connection_stop(Connection *connection, uint64_t now_ms) {
    RefusalWords words = refusal_words(REFUSAL_STOPPING);
    if (connection->session) {
        session_end(connection->session, verdict_refusal(words.code, "%s", words.text));
        send_last_words(connection, now_ms);
    } else if (!connection->closing) {
        begin_closing(connection, REFUSAL_STOPPING, now_ms);
    }
}
