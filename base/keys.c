#include "base/keys.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"

KeyPair key_pair_of_secret(const uint8_t secret[KEY_SIZE]) {
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_SIZE);
    (void)crypto_scalarmult_base(pair.public_key, pair.secret); /* every secret is valid */
    return pair;
}

KeyPair key_pair_generate(void) {
    uint8_t secret[KEY_SIZE];
    randombytes_buf(secret, sizeof secret);
    return key_pair_of_secret(secret);
}

KeyText key_to_text(const uint8_t key[KEY_SIZE]) {
    KeyText out;
    sodium_bin2hex(out.text, sizeof out.text, key, KEY_SIZE);
    return out;
}

bool key_from_text(char *text, uint8_t key[KEY_SIZE]) {
    const char *digits = text_trim_line(text);
    size_t size;
    return sodium_hex2bin(key, KEY_SIZE, digits, strlen(digits), NULL, &size, NULL) == 0 &&
           size == KEY_SIZE;
}
