/* Noise_XX_25519_ChaChaPoly_SHA256 with empty payloads. The client writes the first and third of
 * its three messages. */
#pragma once

#include "protocol/wire/cipher.h"

typedef struct {
    bool is_client;
    int messages_done;
    uint8_t hash[32], chaining_key[32], key[KEY_SIZE];
    bool has_key;
    uint64_t nonce;
    KeyPair own, ephemeral;
    uint8_t remote_ephemeral[KEY_SIZE];
    uint8_t remote[KEY_SIZE]; /* proven once the message that carries it has been read */
} Handshake;

void handshake_start(Handshake *handshake, bool is_client, const KeyPair *own);
bool handshake_done(const Handshake *handshake);

/* Call in turn. After a false the handshake is of no more use. */
bool handshake_write(Handshake *handshake, Buffer *out);
bool handshake_read(Handshake *handshake, Bytes message);

/* Once it is done. Wipes its secrets. */
Cipher handshake_split(Handshake *handshake);
