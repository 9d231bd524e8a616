#include "client/lib/link.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"

void link_fail(Link *link, const char *code, const char *text) {
    if (!link->code[0]) {
        text_print(link->code, sizeof link->code, "%s", code);
        error_set(&link->error, "%s", text);
    }
    if (link->peer) {
        link->platform.transport->close(link->peer);
        link->peer = NULL;
    }
}

void link_open(Link *link, const char *host, int port, const uint8_t secret[KEY_SIZE],
               const uint8_t *pin) {
    RefusalWords failure = {"no_socket", "cannot start libsodium"};
    if (sodium_init() < 0 || !(link->peer = link->platform.transport->open(link->platform.context,
                                                                           host, port, &failure))) {
        link_fail(link, failure.code, failure.text);
        return;
    }
    KeyPair own = key_pair_of_secret(secret);
    handshake_start(&link->handshake, true, &own);
    link->has_pin = pin != NULL;
    if (pin) {
        memcpy(link->pin, pin, KEY_SIZE);
    }
}

void link_free(Link *link) {
    link_flush(link);
    link_fail(link, "closed", "");
    inbox_free(&link->inbox);
    outbox_free(&link->outbox);
    buffer_free(&link->scratch);
    sodium_memzero(link, sizeof *link);
}

void link_flush(Link *link) {
    if (!link->peer || !handshake_done(&link->handshake)) {
        return;
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (Bytes plain; (plain = outbox_take(&link->outbox, channel, PACKET_PLAIN_MAX)).size;) {
            link->scratch.size = 0;
            cipher_seal(&link->cipher, channel, plain,
                        buffer_extend(&link->scratch, cipher_packet_size(channel, plain.size)));
            link->platform.transport->send(link->peer, channel, buffer_bytes(&link->scratch));
        }
    }
    link->platform.transport->flush(link->peer);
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
        link->platform.transport->send(link->peer, CHANNEL_CONTROL, buffer_bytes(&link->scratch));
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
    if (!link->peer) {
        return false;
    }
    TransportEvent event = link->platform.transport->receive(link->peer, reads, timeout_ms);
    if (event.kind == TRANSPORT_CONNECT) {
        link->connected = true;
        write_handshake(link);
    } else if (event.kind == TRANSPORT_PACKET) {
        receive_packet(link, event.channel, event.packet);
    } else if (event.kind == TRANSPORT_DISCONNECT && link->connected) {
        fail_for(link, event.refusal);
    } else if (event.kind == TRANSPORT_DISCONNECT) {
        link_fail(link, "no_answer", "no server answers at that address and port");
    }
    return event.kind != TRANSPORT_NOTHING;
}
