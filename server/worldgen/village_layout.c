#include "server/worldgen/village_layout.h"

#include <string.h>

#include "server/worldgen/java_random.h"

enum {
    SITE_SEPARATION = 8,
    ANCHOR_REACH = 112,
    ROAD_STRETCH = 7,
    LOT_ROUNDS = 5,
    PIECES_TO_BUILD = 3,
};

typedef struct {
    JavaRandom random;
    BiomeTest test;
    Column well;
    const PieceKinds *kinds;
    int quotas[PIECE_KINDS_MAX];
    PieceKind last_chosen;
    Pieces pieces;
    Pieces pending_roads;
} Planner;

/* Where a piece starts, and the way that it extends. */
typedef struct {
    Column column;
    Face facing;
} Anchor;

ChunkPos village_site(int64_t seed, GridPos region) {
    JavaRandom random = java_seeded((uint64_t)region.x * 341873128712U +
                                    (uint64_t)region.z * 132897987541U + (uint64_t)seed + 10387312);
    ChunkPos site;
    site.x = region.x * REGION_CHUNKS + java_below(&random, REGION_CHUNKS - SITE_SEPARATION);
    site.z = region.z * REGION_CHUNKS + java_below(&random, REGION_CHUNKS - SITE_SEPARATION);
    return site;
}

static bool test_passes(BiomeTest test, Column centre, int radius) {
    return !test.passes || test.passes(test.context, area_around(centre, radius));
}

bool village_site_passes(ChunkPos site, BiomeTest test) {
    return test_passes(test, (Column){site.x * CHUNK_EDGE + 8, site.z * CHUNK_EDGE + 8}, 0);
}

static Area box_at(Anchor anchor, int width, int depth) {
    Column min = anchor.column;
    min.z -= anchor.facing == FACE_NORTH ? depth - 1 : 0;
    min.x -= anchor.facing == FACE_WEST ? depth - 1 : 0;
    bool along_z = anchor.facing == FACE_NORTH || anchor.facing == FACE_SOUTH;
    return (Area){min,
                  {min.x + (along_z ? width : depth) - 1, min.z + (along_z ? depth : width) - 1}};
}

static Piece piece_at(const Planner *planner, Anchor anchor, PieceKind kind) {
    const PieceKindInfo *info = &planner->kinds->items[kind];
    return (Piece){kind, anchor.facing, box_at(anchor, info->size.x, info->size.z), .info = info};
}

static int longer_side(Area box) {
    return MAX_OF(box.max.x - box.min.x, box.max.z - box.min.z) + 1;
}

bool pieces_overlap(const Pieces *pieces, Area area) {
    ARRAY_EACH (i, pieces) {
        if (areas_overlap(pieces->items[i].box, area)) {
            return true;
        }
    }
    return false;
}

static bool in_reach(const Planner *planner, Anchor anchor) {
    return area_holds(area_around(planner->well, ANCHOR_REACH), anchor.column);
}

/* Returns the piece's longer side, or 0 if it is dropped. */
static int admit(Planner *planner, Piece piece) {
    Column centre = {(piece.box.min.x + piece.box.max.x) / 2,
                     (piece.box.min.z + piece.box.max.z) / 2};
    if (!test_passes(planner->test, centre, (longer_side(piece.box) - 1) / 2 + 4)) {
        return 0;
    }
    ARRAY_PUSH(&planner->pieces, piece);
    return longer_side(piece.box);
}

static void start_road(Planner *planner, Anchor anchor) {
    if (!in_reach(planner, anchor)) {
        return;
    }
    for (int stretches = java_between(&planner->random, 3, 5); stretches > 0; stretches--) {
        Piece road = {PIECE_ROAD, anchor.facing,
                      box_at(anchor, ROAD_WIDTH, stretches * ROAD_STRETCH),
                      .info = &planner->kinds->items[PIECE_ROAD]};
        if (!pieces_overlap(&planner->pieces, road.box)) {
            if (admit(planner, road)) {
                ARRAY_PUSH(&planner->pending_roads, road);
            }
            return;
        }
    }
}

/* The kinds that have quota left. */
typedef struct {
    PieceKind kinds[PIECE_KINDS_MAX];
    int count, weight;
} Pool;

static Pool pool_of(const Planner *planner) {
    Pool pool = {.count = 0};
    for (PieceKind kind = 0; kind < planner->kinds->count; kind++) {
        if (planner->quotas[kind] > 0) {
            pool.kinds[pool.count++] = kind;
            pool.weight += planner->kinds->items[kind].weight;
        }
    }
    return pool;
}

/* Returns whether it chose a kind. */
static bool play_round(Planner *planner, const Pool *pool, Anchor anchor, Piece *chosen) {
    int roll = java_below(&planner->random, pool->weight);
    for (int i = 0; i < pool->count; i++) {
        PieceKind kind = pool->kinds[i];
        roll -= planner->kinds->items[kind].weight;
        if (roll >= 0) {
            continue;
        }
        if (kind == planner->last_chosen && pool->count > 1) {
            return false;
        }
        *chosen = piece_at(planner, anchor, kind);
        if (!pieces_overlap(&planner->pieces, chosen->box)) {
            return true;
        }
    }
    return false;
}

/* Returns as admit does. */
static int fill_lot(Planner *planner, Anchor anchor) {
    Pool pool = pool_of(planner);
    if (!in_reach(planner, anchor) || pool.count == 0) {
        return 0;
    }
    for (int round = 0; round < LOT_ROUNDS; round++) {
        Piece piece;
        if (play_round(planner, &pool, anchor, &piece)) {
            const PieceKindInfo *kind = piece.info;
            for (int i = 0; i < DRAWS_MAX && kind->draw_outcomes[i]; i++) {
                piece.draws[i] = (uint8_t)java_below(&planner->random, kind->draw_outcomes[i]);
            }
            planner->quotas[piece.kind]--;
            planner->last_chosen = piece.kind;
            return admit(planner, piece);
        }
    }
    Piece lamp = piece_at(planner, anchor, PIECE_LAMP);
    return !pieces_overlap(&planner->pieces, lamp.box) ? admit(planner, lamp) : 0;
}

static Anchor verge_anchor(const Piece *road, bool high, int offset) {
    Column min = road->box.min, max = road->box.max;
    if (road->facing == FACE_NORTH || road->facing == FACE_SOUTH) {
        return (Anchor){{high ? max.x + 1 : min.x - 1, min.z + offset},
                        high ? FACE_EAST : FACE_WEST};
    }
    return (Anchor){{min.x + offset, high ? max.z + 1 : min.z - 1}, high ? FACE_SOUTH : FACE_NORTH};
}

static void develop_road(Planner *planner, const Piece *road) {
    int length = longer_side(road->box);
    bool gained = false;
    for (int high = 0; high <= 1; high++) {
        for (int offset = java_below(&planner->random, 5); offset < length - 8;) {
            int taken = fill_lot(planner, verge_anchor(road, high, offset));
            gained |= taken > 0;
            offset += taken + 2 + java_below(&planner->random, 5);
        }
    }
    int far_end = road->facing == FACE_NORTH || road->facing == FACE_WEST ? 0 : length - ROAD_WIDTH;
    for (int high = 0; high <= 1 && gained; high++) {
        if (java_below(&planner->random, 3) != 0) {
            start_road(planner, verge_anchor(road, high, far_end));
        }
    }
}

static JavaRandom random_for_site(int64_t seed, ChunkPos site) {
    JavaRandom random = java_seeded((uint64_t)seed);
    uint64_t x_factor = java_wide(&random);
    uint64_t z_factor = java_wide(&random);
    random =
        java_seeded((uint64_t)site.x * x_factor ^ (uint64_t)site.z * z_factor ^ (uint64_t)seed);
    (void)java_bits(&random, 32);
    return random;
}

static void start_at_well(Planner *planner) {
    Column at = planner->well;
    Piece well = piece_at(planner, (Anchor){at, FACE_SOUTH}, PIECE_WELL);
    well.facing = java_below(&planner->random, 4);
    ARRAY_PUSH(&planner->pieces, well);
    start_road(planner, (Anchor){{at.x - 1, at.z + 1}, FACE_WEST});
    start_road(planner, (Anchor){{well.box.max.x + 1, at.z + 1}, FACE_EAST});
    start_road(planner, (Anchor){{at.x + 1, at.z - 1}, FACE_NORTH});
    start_road(planner, (Anchor){{at.x + 1, well.box.max.z + 1}, FACE_SOUTH});
}

Village village_lay_out(const PieceKinds *kinds, int64_t seed, GridPos region, int size,
                        BiomeTest test) {
    ChunkPos site = village_site(seed, region);
    Planner planner = {
        random_for_site(seed, site), test,
        (Column){site.x * CHUNK_EDGE + WELL_OFFSET, site.z * CHUNK_EDGE + WELL_OFFSET}, kinds,
        .last_chosen = PIECE_ROAD};
    /* A quota that is always the same takes no draw, so those of 0 for a lamp and the like take
     * none. */
    for (PieceKind kind = 0; kind < kinds->count; kind++) {
        Quota least = kinds->items[kind].least, most = kinds->items[kind].most;
        planner.quotas[kind] = java_between(&planner.random, least.base + least.per_size * size,
                                            most.base + most.per_size * size);
    }
    start_at_well(&planner);
    for (Pieces *pending = &planner.pending_roads; pending->count > 0;) {
        size_t index = (size_t)java_below(&planner.random, (int)pending->count);
        Piece road = pending->items[index];
        pending->count--;
        memmove(&pending->items[index], &pending->items[index + 1],
                (pending->count - index) * sizeof road);
        develop_road(&planner, &road);
    }
    ARRAY_FREE(&planner.pending_roads);

    int standing = 0;
    ARRAY_EACH (i, &planner.pieces) {
        standing += planner.pieces.items[i].kind != PIECE_ROAD;
    }
    return (Village){site, size, standing >= PIECES_TO_BUILD && village_site_passes(site, test),
                     planner.pieces};
}
