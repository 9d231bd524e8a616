/* Where a region's village stands and how its pieces lie: with the stock kinds, Minecraft 1.8's,
 * draw for draw. */
#pragma once

#include "base/array.h"
#include "server/content/generation/piece_kinds.h"
#include "server/worldgen/area.h"

enum {
    REGION_CHUNKS = 32,
    REGION_EDGE = REGION_CHUNKS * CHUNK_EDGE,
    ROAD_WIDTH = 3,
    WELL_OFFSET = 2, /* from the corner of the site's chunk to its own, on both axes */
    /* No piece lies further from the chunk of the site. */
    VILLAGE_RADIUS = 150,
    VILLAGE_SIZE_MAX = 64,
};

typedef struct {
    PieceKind kind;
    Face facing; /* away from its road */
    Area box;
    uint8_t draws[DRAWS_MAX];
    /* These two are set once the village is placed on the land. A road has no level. */
    uint8_t level;
    uint8_t biome;             /* whose materials it is built of */
    const PieceKindInfo *info; /* of its kind; lasts as long as the generator */
} Piece;

typedef ARRAY(Piece) Pieces;

bool pieces_overlap(const Pieces *pieces, Area area);

typedef struct {
    ChunkPos site;
    int size;
    bool built;
    Pieces pieces; /* in the order of admission, the well first */
} Village;

/* That of its well. */
static inline Column village_middle(const Village *village) {
    Column corner = area_of_chunk(village->site).min;
    return (Column){corner.x + WELL_OFFSET + 3, corner.z + WELL_OFFSET + 3};
}

/* Whether the biomes of the whole area allow villages. */
typedef struct {
    bool (*passes)(const void *context, Area area); /* NULL passes everything */
    const void *context;
} BiomeTest;

ChunkPos village_site(int64_t seed, GridPos region);
bool village_site_passes(ChunkPos site, BiomeTest test);
/* Lays out a village that is not built too. The caller frees the pieces. */
Village village_lay_out(const PieceKinds *kinds, int64_t seed, GridPos region, int size,
                        BiomeTest test);
