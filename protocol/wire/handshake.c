#include "protocol/wire/handshake.h"

#include <sodium.h>
#include <string.h>

enum { HASH_SIZE = 32, MESSAGE_COUNT = 3 };

typedef enum { TOKEN_END, TOKEN_E, TOKEN_S, TOKEN_EE, TOKEN_ES, TOKEN_SE } Token;

static const Token pattern[MESSAGE_COUNT][5] = {
    {TOKEN_E}, {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES}, {TOKEN_S, TOKEN_SE}};

/* libsodium's SHA-256 and HMAC calls always succeed. */
static void mix_hash(Handshake *handshake, Bytes data) {
    crypto_hash_sha256_state state;
    (void)crypto_hash_sha256_init(&state);
    (void)crypto_hash_sha256_update(&state, handshake->hash, HASH_SIZE);
    (void)crypto_hash_sha256_update(&state, data.data, data.size);
    (void)crypto_hash_sha256_final(&state, handshake->hash);
}

/* Noise's HKDF with two outputs, either of which may be the chaining key. */
static void derive(const Handshake *handshake, const uint8_t *material, size_t size,
                   uint8_t first[HASH_SIZE], uint8_t second[HASH_SIZE]) {
    uint8_t key[HASH_SIZE], block[HASH_SIZE + 1];
    (void)crypto_auth_hmacsha256(key, material, size, handshake->chaining_key);
    (void)crypto_auth_hmacsha256(block, (const uint8_t[]){1}, 1, key);
    block[HASH_SIZE] = 2;
    (void)crypto_auth_hmacsha256(second, block, sizeof block, key);
    memcpy(first, block, HASH_SIZE);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

/* False for a remote key of low order. */
static bool mix_exchange(Handshake *handshake, Token token) {
    bool own_is_static = token == (handshake->is_client ? TOKEN_SE : TOKEN_ES);
    bool remote_is_static = token != TOKEN_EE && !own_is_static;
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, (own_is_static ? &handshake->own : &handshake->ephemeral)->secret,
                          remote_is_static ? handshake->remote : handshake->remote_ephemeral)) {
        return false;
    }
    derive(handshake, shared, sizeof shared, handshake->chaining_key, handshake->key);
    sodium_memzero(shared, sizeof shared);
    handshake->has_key = true;
    handshake->nonce = 0;
    return true;
}

static void encrypt_and_hash(Handshake *handshake, Bytes plain, Buffer *out) {
    size_t size = plain.size + (handshake->has_key ? TAG_SIZE : 0);
    uint8_t *sealed = buffer_extend(out, size);
    if (handshake->has_key) {
        seal_with(handshake->key, handshake->nonce++, (Bytes){handshake->hash, HASH_SIZE}, plain,
                  sealed);
    }
    mix_hash(handshake, (Bytes){sealed, size});
}

static void decrypt_and_hash(Handshake *handshake, Reader *reader, uint8_t *plain, size_t size) {
    Bytes sealed = read_bytes(reader, size + (handshake->has_key ? TAG_SIZE : 0));
    if (handshake->has_key) {
        reader->failed |= !open_with(handshake->key, handshake->nonce++,
                                     (Bytes){handshake->hash, HASH_SIZE}, sealed, plain);
    }
    mix_hash(handshake, sealed);
}

void handshake_start(Handshake *handshake, bool is_client, const KeyPair *own) {
    *handshake = (Handshake){.is_client = is_client, .own = *own};
    memcpy(handshake->hash, "Noise_XX_25519_ChaChaPoly_SHA256", HASH_SIZE);
    memcpy(handshake->chaining_key, handshake->hash, HASH_SIZE);
    mix_hash(handshake, bytes_of_text(PROTOCOL_PROLOGUE));
}

bool handshake_done(const Handshake *handshake) {
    return handshake->messages_done == MESSAGE_COUNT;
}

bool handshake_write(Handshake *handshake, Buffer *out) {
    for (const Token *token = pattern[handshake->messages_done]; *token; token++) {
        if (*token == TOKEN_E) {
            handshake->ephemeral = key_pair_generate();
            buffer_append(out, handshake->ephemeral.public_key, KEY_SIZE);
            mix_hash(handshake, (Bytes){handshake->ephemeral.public_key, KEY_SIZE});
        } else if (*token == TOKEN_S) {
            encrypt_and_hash(handshake, (Bytes){handshake->own.public_key, KEY_SIZE}, out);
        } else if (!mix_exchange(handshake, *token)) {
            return false;
        }
    }
    encrypt_and_hash(handshake, (Bytes){0}, out);
    handshake->messages_done++;
    return true;
}

bool handshake_read(Handshake *handshake, Bytes message) {
    Reader reader = {message};
    for (const Token *token = pattern[handshake->messages_done]; *token && !reader.failed;
         token++) {
        if (*token == TOKEN_E) {
            Bytes key = read_bytes(&reader, KEY_SIZE);
            if (key.data) {
                memcpy(handshake->remote_ephemeral, key.data, KEY_SIZE);
            }
            mix_hash(handshake, key);
        } else if (*token == TOKEN_S) {
            decrypt_and_hash(handshake, &reader, handshake->remote, KEY_SIZE);
        } else {
            reader.failed = !mix_exchange(handshake, *token);
        }
    }
    uint8_t empty_payload[1];
    decrypt_and_hash(handshake, &reader, empty_payload, 0);
    handshake->messages_done += reader_finished(&reader);
    return reader_finished(&reader);
}

Cipher handshake_split(Handshake *handshake) {
    Cipher cipher = {0};
    derive(handshake, handshake->hash, 0,
           handshake->is_client ? cipher.send_key : cipher.receive_key,
           handshake->is_client ? cipher.receive_key : cipher.send_key);
    sodium_memzero(&handshake->own, sizeof handshake->own);
    sodium_memzero(&handshake->ephemeral, sizeof handshake->ephemeral);
    sodium_memzero(handshake->chaining_key, sizeof handshake->chaining_key);
    sodium_memzero(handshake->key, sizeof handshake->key);
    return cipher;
}
