#include "protocol/wire/cipher.h"

#include <sodium.h>

enum { COUNTER_SIZE = 7, NONCE_SIZE = 12 };

static void write_number(uint8_t *out, uint64_t value, int size) {
    for (int i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
}

void seal_with(const uint8_t key[KEY_SIZE], uint64_t nonce, Bytes associated, Bytes plain,
               uint8_t *out) {
    uint8_t wide[NONCE_SIZE] = {0};
    write_number(wide + 4, nonce, 8);
    /* It fails only for 256 GiB and more. */
    (void)crypto_aead_chacha20poly1305_ietf_encrypt(
        out, NULL, plain.data, plain.size, associated.data, associated.size, NULL, wide, key);
}

bool open_with(const uint8_t key[KEY_SIZE], uint64_t nonce, Bytes associated, Bytes sealed,
               uint8_t *out) {
    uint8_t wide[NONCE_SIZE] = {0};
    write_number(wide + 4, nonce, 8);
    return sealed.size >= TAG_SIZE && crypto_aead_chacha20poly1305_ietf_decrypt(
                                          out, NULL, NULL, sealed.data, sealed.size,
                                          associated.data, associated.size, wide, key) == 0;
}

/* Only motion packets, which may be lost, carry their counter. */
static int counter_size(Channel channel) {
    return channel == CHANNEL_MOTION ? COUNTER_SIZE : 0;
}

static uint64_t nonce_of(Channel channel, uint64_t counter) {
    return (uint64_t)channel << (8 * COUNTER_SIZE) | counter;
}

size_t cipher_packet_size(Channel channel, size_t plain_size) {
    return (size_t)counter_size(channel) + plain_size + TAG_SIZE;
}

void cipher_seal(Cipher *cipher, Channel channel, Bytes plain, uint8_t *packet) {
    uint64_t counter = cipher->next_sent[channel]++;
    write_number(packet, counter, counter_size(channel));
    seal_with(cipher->send_key, nonce_of(channel, counter), (Bytes){0}, plain,
              packet + counter_size(channel));
}

bool cipher_open(Cipher *cipher, Channel channel, Bytes packet, Buffer *plain) {
    Reader reader = {packet};
    uint64_t counter = channel == CHANNEL_MOTION ? read_number(&reader, COUNTER_SIZE)
                                                 : cipher->next_received[channel];
    if (packet.size < cipher_packet_size(channel, 0) || counter < cipher->next_received[channel]) {
        return false;
    }
    plain->size = 0;
    if (!open_with(cipher->receive_key, nonce_of(channel, counter), (Bytes){0}, reader.rest,
                   buffer_extend(plain, reader.rest.size - TAG_SIZE))) {
        return false;
    }
    cipher->next_received[channel] = counter + 1;
    return true;
}
