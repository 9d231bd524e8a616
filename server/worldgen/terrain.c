/* The first stage of a chunk: ground, water, caves and veins. */
#include "server/worldgen/parts.h"
#include <sodium.h>
#include <string.h>

#include "server/worldgen/dice.h"

_Static_assert(ORE_KEY_SIZE == crypto_shorthash_KEYBYTES, "the ore key keys SipHash");

/* A chunk as a byte a cell, before it is packed. */
typedef struct {
    _Alignas(64) Material cells[CHUNK_CELLS];
    int sections;                        /* the rest are air, and their cells are not set */
    uint64_t candidates[CHUNK_SECTIONS]; /* a bit for each material that the section may hold */
} Draft;

static uint64_t bit_of(Material material) {
    return UINT64_C(1) << material;
}

static void fill_ground(const Land *land, const Surface *surface, const Relief *relief,
                        const Hollows *hollows, Draft *draft) {
    Strata strata;
    strata.sea_level = (uint8_t)land->sea_level;
    memcpy(strata.height, surface->height, sizeof strata.height);
    uint64_t covering = bit_of(MATERIAL_WATER);
    int highest = land->sea_level, lowest_cover = CHUNK_HEIGHT;
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        Cover cover = land->covers[relief->ground[at]][surface->scenery[at]];
        int height = surface->height[at];
        strata.lid[at] = surface->flags[at] & COLUMN_FROZEN ? land->ice : MATERIAL_WATER;
        strata.top[at] = cover.top;
        strata.soil[at] = cover.soil;
        strata.subsoil[at] = cover.subsoil;
        strata.soil_from[at] = (uint8_t)MAX_OF(height - cover.soil_depth, 0);
        strata.subsoil_from[at] = (uint8_t)MAX_OF(height - cover.subsoil_depth, 0);
        covering |=
            bit_of(strata.lid[at]) | bit_of(cover.top) | bit_of(cover.soil) | bit_of(cover.subsoil);
        highest = MAX_OF(highest, height);
        lowest_cover = MIN_OF(lowest_cover, strata.subsoil_from[at]);
    }
    draft->sections = highest / CHUNK_EDGE + 1;
    for (int i = 0; i < draft->sections; i++) {
        draft->candidates[i] = bit_of(MATERIAL_AIR) | bit_of(MATERIAL_STONE) |
                               (i == 0 ? bit_of(MATERIAL_BEDROCK) : 0) |
                               (i >= lowest_cover / CHUNK_EDGE ? covering : 0);
    }
    land->kernels->fill_layers(&strata, hollows, draft->sections * CHUNK_EDGE, draft->cells);
}

/* SipHash keeps the veins of one chunk from telling anything about the key, or another's. */
static Dice ore_dice(const Generator *generator, ChunkPos position) {
    uint8_t place[8], hash[crypto_shorthash_BYTES];
    for (size_t i = 0; i < sizeof place; i++) {
        place[i] = (uint8_t)(chunk_key(position) >> 8 * i);
    }
    (void)crypto_shorthash(hash, place, sizeof place, generator->ore_key); /* cannot fail */
    return (Dice){read_number(&(Reader){{hash, sizeof hash}}, sizeof hash)};
}

/* A random walk that stays in the chunk, and replaces only stone that is under the surface. */
static void lay_vein(const VeinRules *vein, Material ore, const Surface *surface, Dice *dice,
                     Draft *draft) {
    static const int8_t steps[8][3] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1},
                                       {0, 1, 0}, {0, -1, 0}, {1, 0, 1}, {-1, 0, -1}};
    int y = dice_within(dice, vein->y), column = dice_below(dice, CHUNK_COLUMNS);
    if (y >= surface->height[column]) {
        return;
    }
    int x = column % CHUNK_EDGE, z = column / CHUNK_EDGE, top = draft->sections * CHUNK_EDGE - 1;
    uint64_t bits = 0;
    for (int step = 0; step < vein->size; step++, bits >>= 3) {
        Material *cell = &draft->cells[cell_index(x, y, z)];
        bool in_rock = (*cell == MATERIAL_STONE) & (y < surface->height[cell_index(x, 0, z)]);
        *cell = in_rock ? ore : *cell;
        draft->candidates[y / CHUNK_EDGE] |= bit_of(ore);
        bits = step % 16 == 0 ? dice_bits(dice) : bits;
        x = CLAMP(x + steps[bits & 7][0], 0, CHUNK_EDGE - 1);
        y = CLAMP(y + steps[bits & 7][1], 1, top);
        z = CLAMP(z + steps[bits & 7][2], 0, CHUNK_EDGE - 1);
    }
}

static void lay_veins(const Generator *generator, ChunkPos position, const Surface *surface,
                      Draft *draft) {
    const WorldgenRules *rules = rules_of(generator);
    Dice dice = ore_dice(generator, position);
    for (int kind = 0; kind < rules->vein_count; kind++) {
        for (int i = 0; i < rules->veins[kind].count; i++) {
            lay_vein(&rules->veins[kind], generator->land.veins[kind], surface, &dice, draft);
        }
    }
}

static void pack(const Land *land, const Surface *surface, const Draft *draft, Chunk *chunk) {
    /* Sections that plants may enter get room in their palettes, which saves repacking them. */
    int lowest_root = CHUNK_HEIGHT, highest_root = 0;
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        uint8_t root =
            surface->flags[at] & (COLUMN_FERTILE | COLUMN_SHORE) ? surface->height[at] : 0;
        lowest_root = MIN_OF(lowest_root, root ? root : CHUNK_HEIGHT);
        highest_root = MAX_OF(highest_root, root);
    }
    for (int i = 0; i < draft->sections; i++) {
        bool planted = i >= (lowest_root + 1) / CHUNK_EDGE && i <= (highest_root + 8) / CHUNK_EDGE;
        land->kernels->pack_section(&draft->cells[i * SECTION_CELLS], &land->materials,
                                    draft->candidates[i], planted ? 4 : 1, &chunk->sections[i]);
    }
}

void generate_terrain(const Generator *generator, ChunkPos position, Chunk *chunk,
                      Surface *surface) {
    const Land *land = &generator->land;
    Relief relief;
    land_relief(land, position, surface, &relief);
    if (!chunk) {
        dig_entrance(generator, position, &relief, surface, NULL);
        return;
    }
    _Alignas(64) Hollows hollows = {0};
    Draft draft;
    if (!land->flat) {
        land->kernels->carve_caves(&land->shape, position, &relief, &hollows);
        dig_entrance(generator, position, &relief, surface, &hollows);
    }
    fill_ground(land, surface, &relief, &hollows, &draft);
    if (!land->flat) {
        lay_veins(generator, position, surface, &draft);
    }
    pack(land, surface, &draft, chunk);
}
