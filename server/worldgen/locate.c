#include "server/worldgen/locate.h"

#include "server/worldgen/parts.h"

#include "server/worldgen/populate.h"
#include "server/worldgen/villages.h"

enum { BIOME_SAMPLE_STEP = 16, DRY_LAND_RANGE = 2048, LANDMARK_SQUARES = 48 };

typedef struct {
    const Generator *generator;
    Column from;
    int wanted;       /* a biome or a block */
    int64_t distance; /* squared: that of `best`, or just out of range */
    bool found;
    BlockPos best;
    BlockId best_block;
} Search;

/* Offers the search whatever one square of a grid holds. */
typedef void Probe(Search *search, GridPos square);

/* Returns whether it is the best so far. */
static bool offer(Search *search, BlockPos place) {
    int64_t distance = distance_squared(search->from, (Column){place.x, place.z});
    if (distance >= search->distance || !block_in_world(place)) {
        return false;
    }
    search->distance = distance;
    search->best = place;
    search->found = true;
    return true;
}

static void probe_if_near(Search *search, Probe *probe, GridPos square, int32_t edge) {
    Area area = area_of_square(square, edge);
    Column nearest = {CLAMP(search->from.x, area.min.x, area.max.x),
                      CLAMP(search->from.z, area.min.z, area.max.z)};
    if (distance_squared(search->from, nearest) < search->distance &&
        chunk_in_world(chunk_of_column(nearest))) {
        probe(search, square);
    }
}

/* Goes outward ring by ring, until no square can hold anything nearer. */
static bool search_grid(Search *search, Probe *probe, int32_t edge, int64_t range,
                        BlockPos *found) {
    GridPos centre = grid_containing(search->from, edge);
    search->distance = range * range + 1;
    probe_if_near(search, probe, centre, edge);
    for (int32_t ring = 1; (int64_t)(ring - 1) * (ring - 1) * edge * edge < search->distance;
         ring++) {
        for (int32_t i = -ring; i < ring; i++) {
            probe_if_near(search, probe, (GridPos){centre.x + i, centre.z - ring}, edge);
            probe_if_near(search, probe, (GridPos){centre.x + ring, centre.z + i}, edge);
            probe_if_near(search, probe, (GridPos){centre.x - i, centre.z + ring}, edge);
            probe_if_near(search, probe, (GridPos){centre.x - ring, centre.z - i}, edge);
        }
    }
    *found = search->best;
    return search->found;
}

static void probe_village(Search *search, GridPos region) {
    Village village = village_of_region(search->generator, region);
    if (village.built && village.pieces.items[0].kind == PIECE_WELL) {
        const Piece *well = &village.pieces.items[0];
        offer(search, (BlockPos){well->box.min.x + 2, well->level + 1, well->box.max.z});
    }
    ARRAY_FREE(&village.pieces);
}

bool locate_village(const Generator *generator, Column from, BlockPos *found) {
    return generator->has_villages && search_grid(&(Search){generator, from}, probe_village,
                                                  REGION_EDGE, LOCATE_VILLAGE_RANGE, found);
}

static void probe_biome(Search *search, GridPos square) {
    Column origin = area_of_square(square, 4 * BIOME_SAMPLE_STEP).min;
    uint8_t biomes[16];
    land_biomes(&search->generator->land, origin, BIOME_SAMPLE_STEP, biomes);
    for (int i = 0; i < 16; i++) {
        if (biomes[i] == search->wanted) {
            offer(search, (BlockPos){origin.x + i % 4 * BIOME_SAMPLE_STEP, 0,
                                     origin.z + i / 4 * BIOME_SAMPLE_STEP});
        }
    }
}

bool locate_biome(const Generator *generator, Column from, Biome biome, BlockPos *found) {
    const Land *land = &generator->land;
    Search search = {generator, from, (int)biome};
    if (land_biome(land, from) == biome) {
        *found = (BlockPos){from.x, 0, from.z};
    } else if (!search_grid(&search, probe_biome, 4 * BIOME_SAMPLE_STEP, LOCATE_BIOME_RANGE,
                            found)) {
        return false;
    }
    found->y =
        land_mean_height(land, area_around((Column){found->x, found->z}, 0), land->sea_level) + 1;
    return true;
}

static void probe_deposits(Search *search, GridPos cell) {
    const Generator *generator = search->generator;
    Deposits deposits =
        deposits_in(generator, area_of_square(cell, rules_of(generator)->deposits.cell));
    ARRAY_EACH (i, &deposits) {
        const Deposit *deposit = &deposits.items[i];
        if ((search->wanted == BLOCK_AIR || search->wanted == deposit->block) &&
            offer(search, block_plus(deposit->tops[0], face_steps[FACE_UP]))) {
            search->best_block = deposit->block;
        }
    }
    ARRAY_FREE(&deposits);
}

bool locate_deposit(const Generator *generator, Column from, BlockId kind, BlockPos *found,
                    BlockId *found_kind) {
    Search search = {generator, from, kind};
    bool any = search_grid(&search, probe_deposits, rules_of(generator)->deposits.cell,
                           LOCATE_DEPOSIT_RANGE, found);
    *found_kind = search.best_block;
    return any;
}

static void probe_landmark(Search *search, GridPos square) {
    const ScatterRules *kind = &rules_of(search->generator)->scattered[search->wanted];
    Landmarks found = landmarks_in(search->generator, kind, area_of_square(square, kind->spacing));
    ARRAY_EACH (i, &found) {
        Area box = found.items[i].box;
        offer(search, (BlockPos){box.min.x + (box.max.x - box.min.x) / 2,
                                 found.items[i].bottom + kind->sunk,
                                 box.min.z + (box.max.z - box.min.z) / 2});
    }
    ARRAY_FREE(&found);
}

int locate_landmark_range(const Generator *generator, int kind) {
    return LANDMARK_SQUARES * rules_of(generator)->scattered[kind].spacing;
}

bool locate_landmark(const Generator *generator, Column from, int kind, BlockPos *found) {
    return search_grid(&(Search){generator, from, kind}, probe_landmark,
                       rules_of(generator)->scattered[kind].spacing,
                       locate_landmark_range(generator, kind), found);
}

static void probe_dry_land(Search *search, GridPos square) {
    ChunkPos position = {square.x, square.z};
    Surface surface;
    generate_terrain(search->generator, position, NULL, &surface);
    int at = cell_index(CHUNK_EDGE / 2, 0, CHUNK_EDGE / 2);
    if (surface.flags[at] & COLUMN_FERTILE &&
        !trees_may_shade(search->generator, &surface, column_at(position, at))) {
        offer(search, block_of_cell(position, (surface.height[at] + 1) * CHUNK_COLUMNS + at));
    }
}

bool locate_dry_land(const Generator *generator, Column from, BlockPos *found) {
    return search_grid(&(Search){generator, from}, probe_dry_land, CHUNK_EDGE, DRY_LAND_RANGE,
                       found);
}

int deposit_kinds(const Generator *generator, BlockId kinds[PICKS_MAX + 1]) {
    const Picks *minerals = &rules_of(generator)->deposits.mineral_chances;
    for (int i = 0; i < minerals->count; i++) {
        kinds[i] = minerals->values[i];
    }
    kinds[minerals->count] = rules_of(generator)->common.oil;
    return minerals->count + 1;
}
