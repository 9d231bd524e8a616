/* Reading the parts of worldgen.yaml. For the files of this folder alone. */
#pragma once

#include <ctype.h>

#include "base/numbers.h"
#include "server/content/generation/worldgen_rules.h"

/* How many entries of a mapping to read, whose keys the file chooses. */
static inline int entry_count(Node mapping, int most) {
    size_t count = node_pair_count(mapping);
    if (count > (size_t)most) {
        node_fail(mapping, "at most %d entries", most);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        (void)node_get(mapping, node_text(node_key(mapping, i))); /* fails on a repeated key */
    }
    return (int)count;
}

/* The same in any letter case. It is part of the generator's output. */
static inline uint64_t name_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = mix_bits(hash + (uint64_t)tolower((uint8_t)*name));
    }
    return hash;
}

/* life_rules.c: `trees` and `biomes`, once the climate is known. */
void life_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules);
void block_picks_read(Node mapping, const BlockTable *blocks, Picks *picks);

/* scatter_rules.c: `structures`, once the biomes and `villages` are known. */
void scatter_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules);

/* level_rules.c: `terrain`, `layers` and `platform`, once the common blocks are known. */
void level_rules_read(Node root, const BlockTable *blocks, WorldgenRules *rules);
