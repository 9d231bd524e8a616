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

static void fill_level_ground(const Land *land, Draft *draft) {
    draft->sections = land->is_void ? 0 : land->sea_level / CHUNK_EDGE + 1;
    memset(draft->candidates, 0, sizeof draft->candidates);
    for (int y = 0; y < draft->sections * CHUNK_EDGE; y++) {
        memset(&draft->cells[y * CHUNK_COLUMNS], land->layers[y], CHUNK_COLUMNS);
        draft->candidates[y / CHUNK_EDGE] |= bit_of(land->layers[y]);
    }
}

static void lay_platform(const Land *land, ChunkPos position, Chunk *chunk) {
    const PlatformRules *platform = &land->shape.rules.platform;
    Area part = area_shared(land_platform(land), area_of_chunk(position));
    EACH_BETWEEN (Column, column, part.min, part.max) {
        chunk_set(chunk, cell_index(column.x, platform->y, column.z), platform->block);
    }
}

/* SipHash keeps the veins of one chunk from telling anything about the key, or another's. The
 * world's own veins share their dice, and an `added` one has its own. */
static Dice ore_dice(const Generator *generator, ChunkPos position, const VeinRules *added) {
    uint8_t text[16], hash[crypto_shorthash_BYTES];
    for (size_t i = 0; i < 8; i++) {
        text[i] = (uint8_t)(chunk_key(position) >> 8 * i);
        text[8 + i] = (uint8_t)(added ? added->name_hash >> 8 * i : 0);
    }
    (void)crypto_shorthash(hash, text, added ? 16 : 8, generator->ore_key); /* cannot fail */
    return (Dice){read_number(&(Reader){{hash, sizeof hash}}, sizeof hash)};
}

/* A random walk that stays in the chunk, from a cell under the surface. */
typedef struct {
    int x, y, z, top;
    uint64_t bits;
} Walk;

static inline bool walk_start(Walk *walk, const VeinRules *vein, const Surface *surface,
                              const Draft *draft, Dice *dice) {
    int y = dice_within(dice, vein->y), column = dice_below(dice, CHUNK_COLUMNS);
    *walk = (Walk){column % CHUNK_EDGE, y, column / CHUNK_EDGE, draft->sections * CHUNK_EDGE - 1};
    return y < surface->height[column];
}

static inline void walk_on(Walk *walk, int step, Dice *dice) {
    static const int8_t steps[8][3] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1},
                                       {0, 1, 0}, {0, -1, 0}, {1, 0, 1}, {-1, 0, -1}};
    walk->bits = step % 16 == 0 ? dice_bits(dice) : walk->bits >> 3;
    walk->x = CLAMP(walk->x + steps[walk->bits & 7][0], 0, CHUNK_EDGE - 1);
    walk->y = CLAMP(walk->y + steps[walk->bits & 7][1], 1, walk->top);
    walk->z = CLAMP(walk->z + steps[walk->bits & 7][2], 0, CHUNK_EDGE - 1);
}

/* A vein replaces only stone that is under the surface. */
static inline bool walk_is_in_rock(const Walk *walk, const Surface *surface, const Draft *draft) {
    return (draft->cells[cell_index(walk->x, walk->y, walk->z)] == MATERIAL_STONE) &
           (walk->y < surface->height[cell_index(walk->x, 0, walk->z)]);
}

static void lay_vein(const VeinRules *vein, Material ore, const Surface *surface, Dice *dice,
                     Draft *draft) {
    Walk walk;
    if (!walk_start(&walk, vein, surface, draft, dice)) {
        return;
    }
    for (int step = 0; step < vein->size; step++) {
        Material *cell = &draft->cells[cell_index(walk.x, walk.y, walk.z)];
        *cell = walk_is_in_rock(&walk, surface, draft) ? ore : *cell;
        draft->candidates[walk.y / CHUNK_EDGE] |= bit_of(ore);
        walk_on(&walk, step, dice);
    }
}

/* They go into the packed chunk, as there may be more of them than of materials. */
static void lay_added_vein(const Generator *generator, const VeinRules *vein, ChunkPos position,
                           const Surface *surface, const Draft *draft, Chunk *chunk) {
    Dice dice = ore_dice(generator, position, vein);
    for (int i = 0; i < vein->count; i++) {
        Walk walk;
        int size = walk_start(&walk, vein, surface, draft, &dice) ? vein->size : 0;
        for (int step = 0; step < size; step++) {
            if (walk_is_in_rock(&walk, surface, draft)) {
                chunk_set(chunk, cell_index(walk.x, walk.y, walk.z), vein->block);
            }
            walk_on(&walk, step, &dice);
        }
    }
}

static void lay_veins(const Generator *generator, ChunkPos position, const Surface *surface,
                      Draft *draft) {
    const WorldgenRules *rules = rules_of(generator);
    Dice dice = ore_dice(generator, position, NULL);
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
    Draft draft;
    if (land->flat) {
        fill_level_ground(land, &draft);
        pack(land, surface, &draft, chunk);
        if (land->is_void) {
            lay_platform(land, position, chunk);
        }
        return;
    }
    _Alignas(64) Hollows hollows = {0};
    land->kernels->carve_caves(&land->shape, position, &relief, &hollows);
    dig_entrance(generator, position, &relief, surface, &hollows);
    fill_ground(land, surface, &relief, &hollows, &draft);
    lay_veins(generator, position, surface, &draft);
    pack(land, surface, &draft, chunk);
    ARRAY_EACH (i, &generator->added_veins) {
        lay_added_vein(generator, &generator->added_veins.items[i], position, surface, &draft,
                       chunk);
    }
}
