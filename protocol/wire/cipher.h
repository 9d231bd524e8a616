/* Encryption of packets once the handshake is done. The nonce is channel * 2^56 plus a counter for
 * each channel and direction. */
#pragma once

#include "base/keys.h"
#include "protocol/wire/messages.h"

enum { TAG_SIZE = 16 };

typedef struct {
    uint8_t send_key[KEY_SIZE], receive_key[KEY_SIZE];
    uint64_t next_sent[CHANNEL_COUNT], next_received[CHANNEL_COUNT];
} Cipher;

/* Noise's ChaChaPoly. `out` takes plain.size + TAG_SIZE bytes, or sealed.size - TAG_SIZE. */
void seal_with(const uint8_t key[KEY_SIZE], uint64_t nonce, Bytes associated, Bytes plain,
               uint8_t *out);
bool open_with(const uint8_t key[KEY_SIZE], uint64_t nonce, Bytes associated, Bytes sealed,
               uint8_t *out);

size_t cipher_packet_size(Channel channel, size_t plain_size);
/* Packets must go out in the order in which they are sealed. */
void cipher_seal(Cipher *cipher, Channel channel, Bytes plain, uint8_t *packet);
/* Replaces `plain`. A reliable channel takes only its next packet, and motion any later one. */
bool cipher_open(Cipher *cipher, Channel channel, Bytes packet, Buffer *plain);
