#include "server/net/connection.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "server/report/log.h"

enum { JOIN_MS = 8000, CLOSE_MS = 2000, STUCK_MS = 3000 };

struct Connection {
    Connections *all;
    Transport *transport;
    void *peer;
    ConnectionId id;
    Handshake *handshake; /* until it is done */
    Cipher cipher;
    bool has_joined, closing;
    uint64_t deadline_ms; /* of an outsider */
    ListLink outside;
    uint64_t limit_key;
    PeerIdentity other;
};

void connections_init(Connections *all, Quota *quota) {
    *all = (Connections){.quota = quota,
                         .places = memory_zeroed(quota->capacity, sizeof(Connection *))};
}

/* The loop thread knows a connection from the end of its handshake until it starts to close. */
static void tell_loop(const Connection *connection, Packet packet, Bytes contents) {
    if (!connection->handshake && !connection->closing) {
        packet.connection = connection->id;
        packet_queue_push(connection->all->to_loop, packet, contents);
    }
}

static void put_outside(Connection *connection, uint64_t for_ms) {
    connection->deadline_ms = uv_now(connection->all->loop) + for_ms;
    list_append(&connection->all->outsiders, &connection->outside);
}

void connection_close(Connection *connection, Refusal refusal) {
    if (!connection->closing) {
        tell_loop(connection, (Packet){.kind = PACKET_CLOSE}, (Bytes){0});
        connection->closing = true;
        put_outside(connection, CLOSE_MS);
        connection->transport->close(connection->peer, refusal);
    }
}

static void refuse(Connection *connection, Refusal refusal) {
    if (!connection->closing) {
        log_refusal(ip_text(connection->other.address).text, refusal_words(refusal).text);
    }
    connection_close(connection, refusal);
}

Connection *connection_open(Connections *all, Transport *transport, void *peer, IpAddress address,
                            uint32_t version) {
    uint64_t limit_key = ip_limit_key(address);
    if (!quota_take(all->quota, limit_key)) {
        return NULL;
    }
    size_t place = 0; /* the first free one, so that the loop thread has few to look at */
    while (all->places[place]) {
        place++;
    }
    Connection *connection = all->places[place] = NEW(Connection);
    *connection = (Connection){all,
                               transport,
                               peer,
                               {++all->last_serial, (uint16_t)place},
                               NEW(Handshake),
                               .limit_key = limit_key,
                               .other = {.address = address, transport}};
    put_outside(connection, JOIN_MS);
    handshake_start(connection->handshake, false, &all->key);
    if (version != PROTOCOL_VERSION) {
        refuse(connection, REFUSAL_VERSION);
    }
    if (all->admits_no_more) {
        connection_close(connection, REFUSAL_STOPPING);
    } else if (!quota_allows_attempt(all->quota, limit_key, uv_now(all->loop))) {
        refuse(connection, REFUSAL_TOO_FAST);
    }
    return connection;
}

void connection_mark_foreign(Connection *connection) {
    connection->other.is_foreign = true;
}

static void drop(Connection *connection, Refusal refusal) {
    connection->transport->drop(connection->peer, refusal); /* which may report deliveries */
    tell_loop(connection, (Packet){.kind = PACKET_CLOSE}, (Bytes){0});
    connection->all->places[connection->id.place] = NULL;
    quota_give_back(connection->all->quota, connection->limit_key);
    list_remove(&connection->outside);
    free(connection->handshake);
    free(connection);
}

void connection_destroy(Connection *connection) {
    drop(connection, REFUSAL_NONE);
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
        tell_loop(connection, (Packet){.kind = PACKET_OPENED},
                  (Bytes){(const uint8_t *)&connection->other, sizeof connection->other});
        return true;
    }
    Buffer *reply = &connection->all->scratch;
    reply->size = 0;
    if (!handshake_write(handshake, reply)) {
        return false;
    }
    uint8_t *out =
        connection->transport->send(connection->peer, CHANNEL_CONTROL, reply->size, false);
    if (out) {
        memcpy(out, reply->data, reply->size);
    }
    return true;
}

void connection_receive(Connection *connection, Channel channel, Bytes packet) {
    Buffer *plain = &connection->all->scratch;
    if (connection->closing) {
        return;
    }
    if (connection->handshake) {
        if (channel != CHANNEL_CONTROL || !continue_handshake(connection, packet)) {
            refuse(connection, REFUSAL_HANDSHAKE);
        }
    } else if (cipher_open(&connection->cipher, channel, packet, plain)) {
        tell_loop(connection, (Packet){.kind = PACKET_DATA, .channel = (uint8_t)channel},
                  buffer_bytes(plain));
    } else {
        tell_loop(connection,
                  (Packet){.kind = PACKET_GARBLED,
                           .channel = (uint8_t)channel,
                           .number = (uint32_t)packet.size},
                  (Bytes){0});
    }
}

void connection_delivered(const Connection *connection, size_t size, uint32_t round_trip_ms) {
    tell_loop(connection,
              (Packet){.kind = PACKET_ACKNOWLEDGED,
                       .round_trip_ms = (uint16_t)MIN_OF(round_trip_ms, UINT16_MAX),
                       .number = (uint32_t)size},
              (Bytes){0});
}

void connection_send(Connection *connection, Channel channel, Bytes plain) {
    if (connection->closing) {
        return;
    }
    if (!connection->has_joined) {
        connection->has_joined = true;
        list_remove(&connection->outside);
    }
    uint8_t *out = connection->transport->send(connection->peer, channel,
                                               cipher_packet_size(channel, plain.size),
                                               channel != CHANNEL_MOTION);
    if (out) {
        cipher_seal(&connection->cipher, channel, plain, out);
    }
}

void connections_prefetch(const Connections *all, ConnectionId id) {
    memory_prefetch(all->places[id.place], offsetof(Connection, deadline_ms));
}

Connection *connections_find(const Connections *all, ConnectionId id) {
    Connection *connection = all->places[id.place];
    return connection && connection->id.serial == id.serial ? connection : NULL;
}

bool connections_may_read(Connections *all) {
    if (all->to_loop->takes != all->loop_takes || !all->loop_seen_ms) {
        all->loop_takes = all->to_loop->takes;
        all->loop_seen_ms = uv_now(all->loop);
    }
    return !packet_queue_is_full(all->to_loop) && uv_now(all->loop) - all->loop_seen_ms <= STUCK_MS;
}

void connections_publish(Connections *all) {
    packet_queue_publish(all->to_loop);
}

void connections_ping(Connections *all, const Ping *ping) {
    packet_queue_push(all->to_loop, (Packet){.kind = PACKET_PING},
                      (Bytes){(const uint8_t *)ping, sizeof *ping});
}

void connections_make_room(Connections *all, const Transport *transport, size_t count) {
    for (ListLink *link = all->outsiders.first, *next; link && count; link = next) {
        next = link->next;
        Connection *connection = LIST_OWNER(link, Connection, outside);
        if (connection->transport == transport) {
            drop(connection, REFUSAL_HANDSHAKE);
            count--;
        }
    }
}

void connections_sweep(Connections *all) {
    for (ListLink *link = all->outsiders.first, *next; link; link = next) {
        next = link->next;
        Connection *connection = LIST_OWNER(link, Connection, outside);
        bool late = uv_now(all->loop) >= connection->deadline_ms;
        if (all->quota->capacity - all->quota->count < FREE_PLACES_MIN) {
            drop(connection, REFUSAL_HANDSHAKE);
        } else if (late && connection->closing) {
            connection_destroy(connection);
        } else if (late) {
            refuse(connection, REFUSAL_HANDSHAKE);
        }
    }
}

void connections_admit_no_more(Connections *all) {
    all->admits_no_more = true;
    for (size_t i = 0; i < all->quota->capacity; i++) {
        if (all->places[i]) {
            connection_close(all->places[i], REFUSAL_STOPPING);
        }
    }
}

void connections_free(Connections *all) {
    for (size_t i = 0; i < all->quota->capacity; i++) {
        if (all->places[i]) {
            connection_destroy(all->places[i]);
        }
    }
    free(all->places);
    buffer_free(&all->scratch);
}
