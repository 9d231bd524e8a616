/* What comes before messages: the datagram screen, the handshake, and opening packets. */
#include <enet/enet.h>

#include "protocol/wire/handshake.h"
#include "server/net/enet/screen.h"
#include "tests/fuzz/fuzz.h"

/* The input is a datagram, or says how one of the steps of a connection is changed in flight. */
enum { HANDSHAKE_STEPS = 3, STEPS = HANDSHAKE_STEPS + CHANNEL_COUNT, KIND_DATAGRAM = STEPS };

/* The packet takes the mask's size, and its bits are flipped where the mask's are set. */
static bool tamper(Buffer *packet, Bytes mask) {
    bool changed = packet->size != mask.size;
    for (size_t i = 0; i < mask.size; i++) {
        buffer_number(packet, 0, i == packet->size);
        packet->data[i] ^= mask.data[i];
        changed |= mask.data[i] != 0;
    }
    packet->size = mask.size;
    return changed;
}

/* Tampering, and nothing else, must break the connection. With `seeds`, notes each step's size. */
static bool converse(int target, Bytes mask, Seeds *seeds) {
    static const uint8_t zeros[128];
    static KeyPair keys[2];
    Handshake ends[2];
    Cipher ciphers[2] = {0};
    for (int end = 0; end < 2; end++) {
        if (!keys[end].secret[1]) {
            keys[end] = key_pair_of_secret((const uint8_t[KEY_SIZE]){0, (uint8_t)(end + 1)});
        }
        handshake_start(&ends[end], end == 0, &keys[end]);
    }
    Buffer packet = {0}, plain = {0};
    bool going = true, changed = false;
    for (int step = 0; step < STEPS && going; step++) {
        int from = step % 2;
        Channel channel = (Channel)MAX_OF(step - HANDSHAKE_STEPS, 0);
        for (int end = 0; end < 2 && step == HANDSHAKE_STEPS; end++) {
            ciphers[end] = handshake_split(&ends[end]);
        }
        packet.size = 0;
        if (step < HANDSHAKE_STEPS) {
            going = handshake_write(&ends[from], &packet);
        } else {
            cipher_seal(&ciphers[from], channel, bytes_of_text("hello"),
                        buffer_extend(&packet, cipher_packet_size(channel, strlen("hello"))));
        }
        if (seeds) {
            seeds_add(seeds, step, (Bytes){zeros, packet.size});
        }
        changed |= step == target && tamper(&packet, mask);
        going =
            going && (step < HANDSHAKE_STEPS
                          ? handshake_read(&ends[!from], buffer_bytes(&packet))
                          : cipher_open(&ciphers[!from], channel, buffer_bytes(&packet), &plain));
    }
    buffer_free(&packet);
    buffer_free(&plain);
    assert_true(going != changed);
    return going;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    int kind = (int)read_number(&reader, 1);
    return kind >= KIND_DATAGRAM ? datagram_is_harmless(reader.rest)
                                 : converse(kind, reader.rest, NULL);
}

void fuzz_seeds(Seeds *seeds) {
    converse(STEPS, (Bytes){0}, seeds);
    const enet_uint16 size = ENET_HOST_TO_NET_16(TAG_SIZE);
    const ENetProtocol commands[] = {
        {.connect = {{ENET_PROTOCOL_COMMAND_CONNECT}}},
        {.sendReliable = {{ENET_PROTOCOL_COMMAND_SEND_RELIABLE}, size}},
        {.sendUnreliable = {{ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE}, 0, size}},
        {.sendFragment = {{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT},
                          0,
                          size,
                          ENET_HOST_TO_NET_32(2),
                          0,
                          ENET_HOST_TO_NET_32(2 * TAG_SIZE)}},
    };
    Buffer datagram = {0};
    buffer_number(&datagram, 0, 2);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        buffer_append(&datagram, &commands[i],
                      enet_protocol_command_size(commands[i].header.command));
        buffer_append(&datagram, (const uint8_t[TAG_SIZE]){0}, i ? TAG_SIZE : 0);
        seeds_add(seeds, KIND_DATAGRAM, buffer_bytes(&datagram));
    }
    buffer_free(&datagram);
}
