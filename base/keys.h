/* X25519 keys, and how they are written in files. Call sodium_init first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { KEY_SIZE = 32 };

typedef struct {
    uint8_t secret[KEY_SIZE], public_key[KEY_SIZE];
} KeyPair;

typedef struct {
    char text[2 * KEY_SIZE + 1];
} KeyText;

KeyPair key_pair_generate(void);
KeyPair key_pair_of_secret(const uint8_t secret[KEY_SIZE]);

/* 64 hexadecimal digits. */
KeyText key_to_text(const uint8_t key[KEY_SIZE]);
/* Takes white space and a byte-order mark round the digits. Edits `text`. */
bool key_from_text(char *text, uint8_t key[KEY_SIZE]);
