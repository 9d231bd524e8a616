/* What a generator holds. For the files of this folder alone. */
#pragma once

#include "server/content/buildings.h"
#include "server/worldgen/cache.h"
#include "server/worldgen/generator.h"
#include "server/worldgen/land.h"
#include "server/worldgen/scattered.h"

/* Only the caches change after it is made. */
struct Generator {
    const BlockTable *blocks;
    Land land;
    uint8_t ore_key[ORE_KEY_SIZE];
    ARRAY(VeinRules) added_veins;
    bool has_villages;
    Buildings buildings;
    Scattering scatterings[SCATTERED_KINDS_MAX];
    Template tree_templates[TREE_KINDS_MAX]; /* of the trees that have one */
    Cache *villages, *entrances, *proposals;
};

static inline const WorldgenRules *rules_of(const Generator *generator) {
    return &generator->land.shape.rules;
}

/* entrances.c */

/* Marks the columns that are undermined and, unless `hollows` is NULL, opens the cells. */
void dig_entrance(const Generator *generator, ChunkPos position, const Relief *relief,
                  Surface *surface, Hollows *hollows);

/* The list of the balls that make up a cell's passage, for the generator's cache. */
CacheMaker entrance_plan;

/* villages.c */

/* The list of a region's drawn pieces, for the generator's cache. */
CacheMaker village_plan;
