/* What a generator holds. For the files of this folder alone. */
#pragma once

#include "server/content/buildings.h"
#include "server/worldgen/cache.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/land.h"

/* Only the caches change after it is made. */
struct Generator {
    const BlockTable *blocks;
    Land land;
    uint8_t ore_key[ORE_KEY_SIZE];
    bool has_villages;
    Buildings buildings;
    Cache *villages, *entrances, *proposals;
};

static inline const WorldgenRules *rules_of(const Generator *generator) {
    return &generator->land.shape.rules;
}
