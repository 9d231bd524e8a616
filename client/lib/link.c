#include "client/lib/link.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "protocol/wire/recovery.h"
#include "protocol/wire/transport.h"

enum { WAITING_DATA_MAX = 4 << 20, CONNECT_MIN_MS = 5000, CONNECT_MAX_MS = 7000 };

void link_fail(Link *link, const char *code, const char *text) {
    if (!link->code[0]) {
        text_print(link->code, sizeof link->code, "%s", code);
        error_set(&link->error, "%s", text);
    }
    if (link->host) {
        if (link->peer) {
            enet_peer_disconnect_now(link->peer, REFUSAL_NONE);
        }
        enet_host_destroy(link->host);
        link->host = NULL;
        link->peer = NULL;
    }
}

void link_open(Link *link, const char *host, int port, const uint8_t secret[KEY_SIZE],
               const uint8_t *pin) {
    ENetAddress address = {.port = (enet_uint16)port};
    if (sodium_init() < 0 || enet_initialize() != 0 ||
        !(link->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0))) {
        link_fail(link, "no_socket", "cannot open a UDP socket");
        return;
    }
    if (port < 1 || port > UINT16_MAX || enet_address_set_host(&address, host) != 0) {
        link_fail(link, "bad_address",
                  "wanted a host with an IPv4 address, and a port from 1 to 65535");
        return;
    }
    KeyPair own = key_pair_of_secret(secret);
    handshake_start(&link->handshake, true, &own);
    link->has_pin = pin != NULL;
    if (pin) {
        memcpy(link->pin, pin, KEY_SIZE);
    }
    link->host->mtu = TRANSPORT_MTU;
    link->host->maximumPacketSize = cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX);
    link->host->maximumWaitingData = WAITING_DATA_MAX;
    link->peer =
        memory_checked(enet_host_connect(link->host, &address, CHANNEL_COUNT, PROTOCOL_VERSION));
    link->peer->mtu = TRANSPORT_MTU;
    enet_peer_timeout(link->peer, 0, CONNECT_MIN_MS, CONNECT_MAX_MS);
}

void link_free(Link *link) {
    link_flush(link);
    link_fail(link, "closed", "");
    inbox_free(&link->inbox);
    outbox_free(&link->outbox);
    buffer_free(&link->scratch);
    sodium_memzero(link, sizeof *link);
}

/* ENet refuses a packet only for a peer that is on its way out, which an event then reports. */
static void hand_over(Link *link, Channel channel, Bytes bytes) {
    ENetPacket *packet = memory_checked(enet_packet_create(
        bytes.data, bytes.size, channel == CHANNEL_MOTION ? 0 : ENET_PACKET_FLAG_RELIABLE));
    if (enet_peer_send(link->peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void link_flush(Link *link) {
    if (!link->host || !handshake_done(&link->handshake)) {
        return;
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (Bytes plain; (plain = outbox_take(&link->outbox, channel, PACKET_PLAIN_MAX)).size;) {
            link->scratch.size = 0;
            cipher_seal(&link->cipher, channel, plain,
                        buffer_extend(&link->scratch, cipher_packet_size(channel, plain.size)));
            hand_over(link, channel, buffer_bytes(&link->scratch));
        }
    }
    enet_host_flush(link->host);
    if (link->outbox.overflowed) {
        link_fail(link, "too_fast", "too many requests were made between two polls");
    }
}

static void fail_for(Link *link, uint32_t refusal) {
    link_fail(link, refusal_words(refusal).code, refusal_words(refusal).text);
}

static void write_handshake(Link *link) {
    link->scratch.size = 0;
    if (handshake_write(&link->handshake, &link->scratch)) {
        hand_over(link, CHANNEL_CONTROL, buffer_bytes(&link->scratch));
    } else {
        fail_for(link, REFUSAL_HANDSHAKE);
    }
}

/* The server's key is checked before the client's own is shown. */
static void finish_handshake(Link *link, Bytes message) {
    if (!handshake_read(&link->handshake, message)) {
        fail_for(link, REFUSAL_HANDSHAKE);
    } else if (link->has_pin && memcmp(link->pin, link->handshake.remote, KEY_SIZE) != 0) {
        link_fail(link, "server_key_changed",
                  "the server's key is not the one that it had before: either it was replaced, or "
                  "someone else is answering at its address");
    } else {
        write_handshake(link);
        link->cipher = handshake_split(&link->handshake);
    }
}

static void receive_packet(Link *link, Channel channel, Bytes packet) {
    Error error;
    link->bytes_received += (int64_t)packet.size;
    if (!handshake_done(&link->handshake)) {
        finish_handshake(link, packet);
    } else if (cipher_open(&link->cipher, channel, packet, &link->scratch)) {
        if (!inbox_receive(&link->inbox, channel, buffer_bytes(&link->scratch), &error)) {
            link_fail(link, "bad_server", error.message);
        }
    } else if (channel != CHANNEL_MOTION) { /* a motion packet may just be late */
        link_fail(link, "bad_server", "a packet did not decrypt");
    }
}

bool link_receive(Link *link, bool reads, uint32_t timeout_ms) {
    if (link->host && link->connected &&
        link->host->serviceTime - link->hastened_ms >= RECOVERY_PERIOD_MS) {
        link->hastened_ms = link->host->serviceTime;
        peer_hasten_recovery(link->peer);
    }
    ENetEvent event;
    /* A failure is about one datagram; a dead path shows as a timeout. */
    if (!link->host || (reads ? enet_host_service(link->host, &event, timeout_ms)
                              : enet_host_check_events(link->host, &event)) <= 0) {
        return false;
    }
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        link->connected = true;
        enet_peer_timeout(link->peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
        enet_peer_throttle_configure(link->peer, THROTTLE_INTERVAL_MS, THROTTLE_ACCELERATION,
                                     THROTTLE_DECELERATION);
        write_handshake(link);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        receive_packet(link, event.channelID,
                       (Bytes){event.packet->data, event.packet->dataLength});
        enet_packet_destroy(event.packet);
    } else if (link->connected) {
        fail_for(link, event.data);
    } else {
        link_fail(link, "no_answer", "no server answers at that address and port");
    }
    return true;
}
