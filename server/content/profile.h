/* All that decides what the generator makes. A world stores its profile when it is created, since
 * untouched land is generated again on every visit. */
#pragma once

#include "server/content/generation/worldgen_rules.h"

enum { GENERATOR_VERSION = 1, ORE_KEY_SIZE = 16 };

typedef struct {
    int version;
    int64_t seed;
    /* Places ores and loot. Village sites give the seed away, so this is kept apart from it. */
    uint8_t ore_key[ORE_KEY_SIZE];
    Terrain terrain;
    bool villages;
    Sources files; /* worldgen.yaml, loot.yaml, buildings/ and structures/ */
    /* Not stored: these follow the content that is loaded. In the order of their names' hashes. */
    ARRAY(VeinRules) added_veins;
} Profile;

/* A whole number is its own seed; other text is hashed. */
int64_t seed_of_text(const char *text);

/* Without `seed`, the seed and the ore key are both random; with it, the key follows from it.
 * It copies the generator's among `files`, which have one of each name. */
Profile profile_create(const char *seed, Terrain terrain, bool villages, const Sources *files);
void profile_free(Profile *profile);
