#include "server/worldgen/villages.h"

#include "server/worldgen/parts.h"

int village_size(const Generator *generator) {
    return generator->land.flat;
}

const PieceKinds *village_kinds(const Generator *generator) {
    return &generator->buildings.infos;
}

static bool biomes_allow_villages(const void *context, Area area) {
    const Land *land = context;
    GridPos first = grid_containing(area.min, BIOME_CELL),
            last = grid_containing(area.max, BIOME_CELL);
    for (GridPos cell = first; cell.z <= last.z; cell.z += 4) {
        for (cell.x = first.x; cell.x <= last.x; cell.x += 4) {
            uint8_t biomes[16];
            land_biomes(land, area_of_square(cell, BIOME_CELL).min, BIOME_CELL, biomes);
            for (int i = 0; i < 16; i++) {
                bool touches = cell.x + i % 4 <= last.x && cell.z + i / 4 <= last.z;
                if (touches && !land->shape.rules.biomes[biomes[i]].has_villages) {
                    return false;
                }
            }
        }
    }
    return true;
}

BiomeTest village_biome_test(const Generator *generator) {
    return (BiomeTest){biomes_allow_villages, &generator->land};
}

static Area widest_extent(const Generator *generator, GridPos region) {
    return area_grown(area_of_chunk(village_site(generator->land.seed, region)), VILLAGE_RADIUS);
}

/* Appends the pieces of the region's village, if it is built. */
static void add_planned(const Generator *generator, GridPos region, Pieces *pieces) {
    BiomeTest test = village_biome_test(generator);
    if (!generator->has_villages ||
        !village_site_passes(village_site(generator->land.seed, region), test)) {
        return;
    }
    Village village = village_lay_out(village_kinds(generator), generator->land.seed, region,
                                      village_size(generator), test);
    for (size_t i = 0; village.built && i < village.pieces.count; i++) {
        ARRAY_PUSH(pieces, village.pieces.items[i]);
    }
    ARRAY_FREE(&village.pieces);
}

void village_plan(const void *context, GridPos region, Buffer *list) {
    static const GridPos lower_regions[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}};
    const Generator *generator = context;
    const Land *land = &generator->land;
    Pieces own = {0}, senior = {0};
    add_planned(generator, region, &own);
    if (own.count == 0) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(lower_regions); i++) {
        GridPos other = {region.x + lower_regions[i].x, region.z + lower_regions[i].z};
        if (areas_overlap(widest_extent(generator, region), widest_extent(generator, other))) {
            add_planned(generator, other, &senior);
        }
    }
    Biome biome = land_biome(land, own.items[0].box.min);
    ARRAY_EACH (i, &own) {
        Piece *piece = &own.items[i];
        if (pieces_overlap(&senior, piece->box)) {
            continue;
        }
        piece->biome = (uint8_t)biome;
        if (piece->kind != PIECE_ROAD) {
            piece->level = (uint8_t)(land_mean_height(land, piece->box, land->sea_level) + 1);
        }
        buffer_append(list, piece, sizeof *piece);
    }
    ARRAY_FREE(&own);
    ARRAY_FREE(&senior);
}

static void add_drawn(const Generator *generator, GridPos region, Area area, Pieces *pieces) {
    Buffer list = cache_get(generator->villages, region);
    EACH_IN_LIST (const Piece, piece, &list) {
        if (areas_overlap(piece->box, area)) {
            ARRAY_PUSH(pieces, *piece);
        }
    }
    buffer_free(&list);
}

Village village_of_region(const Generator *generator, GridPos region) {
    Village village = {village_site(generator->land.seed, region), village_size(generator)};
    add_drawn(generator, region, widest_extent(generator, region), &village.pieces);
    village.built = village.pieces.count > 0;
    return village;
}

Grid village_regions_near(Area area) {
    return grid_over(area_grown(area, VILLAGE_RADIUS), REGION_EDGE);
}

bool village_may_reach(const Generator *generator, GridPos region, Area area) {
    return generator->has_villages && areas_overlap(widest_extent(generator, region), area);
}

Villages villages_in(const Generator *generator, Area area) {
    Grid regions = village_regions_near(area);
    Villages villages = {0};
    EACH_BETWEEN (GridPos, region, regions.first, regions.last) {
        Village village = village_of_region(generator, region);
        if (pieces_overlap(&village.pieces, area)) {
            ARRAY_PUSH(&villages, village);
        } else {
            ARRAY_FREE(&village.pieces);
        }
    }
    return villages;
}

void villages_free(Villages *villages) {
    ARRAY_EACH (i, villages) {
        ARRAY_FREE(&villages->items[i].pieces);
    }
    ARRAY_FREE(villages);
}

Pieces village_pieces_in(const Generator *generator, Area area) {
    Grid regions = village_regions_near(area);
    Pieces pieces = {0};
    EACH_BETWEEN (GridPos, region, regions.first, regions.last) {
        if (village_may_reach(generator, region, area)) {
            add_drawn(generator, region, area, &pieces);
        }
    }
    return pieces;
}

bool village_covers(const Generator *generator, Area area) {
    Pieces pieces = village_pieces_in(generator, area);
    bool covers = pieces.count > 0;
    ARRAY_FREE(&pieces);
    return covers;
}
