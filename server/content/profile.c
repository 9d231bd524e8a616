#include "server/content/profile.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "server/content/files/definition_kinds.h"

/* The start of the SHA-256 of `purpose` and `text`. */
static void derive(const char *purpose, const char *text, uint8_t *out, size_t size) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    char *input = text_format("%s:%s", purpose, text);
    (void)crypto_hash_sha256(hash, (const uint8_t *)input, strlen(input));
    free(input);
    memcpy(out, hash, size);
}

int64_t seed_of_text(const char *text) {
    int64_t seed;
    Error unused;
    if (text_to_integer(text, INT64_MIN, INT64_MAX, &seed, &unused)) {
        return seed;
    }
    uint8_t hash[8];
    derive("seed", text, hash, sizeof hash);
    return (int64_t)read_number(&(Reader){{hash, sizeof hash}}, sizeof hash);
}

Profile profile_create(const char *seed, Terrain terrain, bool villages, const Sources *files) {
    Profile profile = {.version = GENERATOR_VERSION, .terrain = terrain, .villages = villages};
    if (seed) {
        profile.seed = seed_of_text(seed);
        char decimal[24];
        text_print(decimal, sizeof decimal, "%lld", (long long)profile.seed);
        derive("ores", decimal, profile.ore_key, ORE_KEY_SIZE);
    } else {
        randombytes_buf(&profile.seed, sizeof profile.seed);
        randombytes_buf(profile.ore_key, ORE_KEY_SIZE);
    }
    ARRAY_EACH (i, files) {
        if (file_is_read_by(files->items[i].name, READER_GENERATOR) ||
            text_starts_with(files->items[i].name, "structures/")) {
            sources_add(&profile.files, source_copy(&files->items[i]));
        }
    }
    return profile;
}

void profile_free(Profile *profile) {
    sources_free(&profile->files);
    ARRAY_FREE(&profile->added_veins);
}
