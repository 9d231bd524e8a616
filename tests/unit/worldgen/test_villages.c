/* Villages as they stand in generated chunks. */
#include "server/content/buildings.h"
#include "server/worldgen/villages.h"
#include "tests/unit/worldgen/walker.h"

static Buildings buildings;

static int load_buildings(void **state) {
    (void)state;
    static WorldgenRules rules;
    Error error;
    const BlockTable *blocks = &default_content()->blocks;
    ASSERT_OK(worldgen_rules_load(default_sources(), blocks, &rules, &error) &&
                  buildings_load(default_sources(), blocks, &rules, &buildings, &error),
              &error);
    return 0;
}

static int free_buildings(void **state) {
    (void)state;
    buildings_free(&buildings);
    return 0;
}

typedef struct {
    Country country;
    int sea_level;
    int villages, doors, doors_reached, bridges, foundations, cuttings;
    int kinds[PIECE_KIND_COUNT], materials[BIOME_COUNT];
} Inspection;

/* Which column of the template stands there. Its last row is on the road. */
static BlockPos offset_in(const Piece *piece, Column column) {
    int west = column.x - piece->box.min.x, east = piece->box.max.x - column.x;
    int north = column.z - piece->box.min.z, south = piece->box.max.z - column.z;
    const BlockPos by_facing[] = {
        {west, 0, north}, {north, 0, east}, {east, 0, south}, {south, 0, west}};
    return by_facing[piece->facing];
}

static BlockId planned_block(const Country *country, const Piece *piece, Column column, int y) {
    const Building *building = &buildings.kinds[piece->kind];
    bool other = piece->info->has_variant && piece->draws[0] == 1;
    const BuildingShape *shape = other ? &building->variant : &building->usual;
    BlockPos offset = offset_in(piece, column);
    offset.y = y - piece->level + piece->info->sunk;
    const TemplateKey *key = template_at(&shape->template, offset);
    if (!key) {
        return BLOCK_AIR;
    }
    const BuildingLetter *letter = &shape->letters[key - shape->template.keys.items];
    return block_transformed(country->blocks,
                             letter->outcomes[piece->draws[letter->draw]].in[piece->biome],
                             (Transform){(uint8_t)piece->facing, false});
}

/* Whole, with open sky above it and solid ground below. */
static void inspect_building(Inspection *inspection, const Piece *piece) {
    Country *country = &inspection->country;
    bool is_farm = piece->kind == PIECE_LARGE_FARM || piece->kind == PIECE_SMALL_FARM;
    const char *foundation = is_farm                        ? "dirt"
                             : piece->biome == BIOME_DESERT ? "sandstone"
                                                            : "cobblestone";
    int sum = 0, columns = 0;
    EACH_BETWEEN (Column, column, piece->box.min, piece->box.max) {
        int ground = ground_at(country, column);
        sum += MAX_OF(ground, inspection->sea_level) + 1;
        columns++;
        for (int y = piece->level; y < piece->level + 20; y++) {
            ASSERT_AT(block_at(country, column, y) == planned_block(country, piece, column, y),
                      column, y);
        }
        for (int y = MIN_OF(ground, piece->level - 1); y < piece->level; y++) {
            const Block *block = kind_at(country, column, y);
            bool in_shaft = piece->kind == PIECE_WELL && block->shape == SHAPE_LIQUID;
            ASSERT_AT(in_shaft || (y > ground ? block_is_named(block, foundation) : block->hides),
                      column, y);
        }
        inspection->foundations += ground < piece->level - 2;
        inspection->cuttings += ground > piece->level;
    }
    assert_in_range(sum, piece->level * columns, (piece->level + 1) * columns - 1);
}

static void inspect_road(Inspection *inspection, const Piece *road) {
    Country *country = &inspection->country;
    EACH_BETWEEN (Column, column, road->box.min, road->box.max) {
        int ground = ground_at(country, column), y = MAX_OF(ground, inspection->sea_level);
        bool is_bridge = ground < inspection->sea_level;
        int top = y + 20;
        while (block_at(country, column, top) == BLOCK_AIR) {
            top--;
        }
        const Block *surface = kind_at(country, column, top);
        bool is_step =
            strstr(surface->text, "_stairs") || (top < y && block_is_named(surface, "gravel"));
        ASSERT_AT(is_step || (top == y && block_is_named(surface, is_bridge ? "planks" : "gravel")),
                  column, top);
        inspection->bridges += is_bridge;
    }
}

static void inspect_well(Country *country, const Piece *well) {
    const char *stone = well->biome == BIOME_DESERT ? "sandstone" : "cobblestone";
    assert_int_equal(well->biome,
                     surface_under(country, well->box.min)->biome[column_index(well->box.min)]);
    EACH_BETWEEN (Column, column, well->box.min, well->box.max) {
        bool in_shaft = area_holds(area_grown(well->box, -1), column);
        bool in_water = area_holds(area_grown(well->box, -2), column);
        const char *wanted = in_water ? "water" : in_shaft ? stone : "gravel";
        for (int y = in_shaft ? MAX_OF(well->level - 10, 1) : well->level; y <= well->level; y++) {
            ASSERT_AT(block_is_named(kind_at(country, column, y), wanted), column, y);
        }
    }
}

static bool is_passable(Country *country, Column column, int y) {
    return !kind_at(country, column, y)->collides && !kind_at(country, column, y + 1)->collides;
}

static void inspect_doors(Inspection *inspection, const Piece *piece, const Footprints *prints) {
    Country *country = &inspection->country;
    int y = piece->level + 1, facing_the_road = 0;
    EACH_BETWEEN (Column, column, piece->box.min, piece->box.max) {
        if (block_is_named(kind_at(country, column, y), "door")) {
            Column inside = column_moved(column, piece->facing, 1),
                   outside = column_moved(column, piece->facing, -1);
            ASSERT_AT(is_passable(country, inside, y) && is_passable(country, outside, y), column,
                      y);
            facing_the_road += !area_holds(piece->box, outside);
            inspection->doors++;
            inspection->doors_reached +=
                *footprint_at(prints, column) == y && *footprint_at(prints, inside) == y;
        }
    }
    bool is_house = piece->kind < PIECE_LAMP && piece->kind != PIECE_LARGE_FARM &&
                    piece->kind != PIECE_SMALL_FARM;
    assert_int_equal(facing_the_road, is_house);
}

static void inspect(Inspection *inspection, const Village *village) {
    Country *country = &inspection->country;
    const Piece *well = &village->pieces.items[0];
    assert_int_equal(well->kind, PIECE_WELL);
    inspect_well(country, well);
    Footprints prints = walk_village(country, village,
                                     (BlockPos){well->box.min.x, well->level + 1, well->box.min.z});
    Map watered = {0};
    ARRAY_EACH (i, &village->pieces) {
        const Piece *piece = &village->pieces.items[i];
        inspection->kinds[piece->kind]++;
        if (piece->kind == PIECE_ROAD) {
            inspect_road(inspection, piece);
        } else {
            inspect_building(inspection, piece);
            inspect_doors(inspection, piece, &prints);
        }
        ChunkPos first = chunk_of_column(piece->box.min), last = chunk_of_column(piece->box.max);
        EACH_BETWEEN (ChunkPos, position, first, last) {
            if (!map_put(&watered, chunk_key(position), country)) {
                assert_water_rests(country, position);
            }
        }
    }
    inspection->villages++;
    inspection->materials[well->biome]++;
    map_free(&watered);
    free(prints.feet);
    country_forget(country);
}

TEST(two_hundred_villages_on_twenty_seeds_stand_whole_and_can_be_walked) {
    Inspection inspection = {.sea_level = 63};
    for (int seed = 1; seed <= 20; seed++) {
        inspection.country = country_of(seed, TERRAIN_NORMAL);
        /* From the west edge of the world to the east. */
        GridPos region = {(seed - 10) * 5800, -5};
        for (; inspection.villages < seed * 10; region.z++) {
            Village village = village_of_region(inspection.country.generator, region);
            if (village.built) {
                inspect(&inspection, &village);
            }
            ARRAY_FREE(&village.pieces);
        }
        country_close(&inspection.country);
    }
    for (PieceKind kind = 0; kind < PIECE_KIND_COUNT; kind++) {
        assert_true(inspection.kinds[kind] >= 50);
    }
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        assert_true(!biome_has_villages(biome) || inspection.materials[biome] >= 20);
    }
    assert_true(inspection.bridges > 0 && inspection.foundations > 0 && inspection.cuttings > 0);
    assert_between("doors", inspection.doors, 1500, 5000);
    assert_between("share reached from the well",
                   (double)inspection.doors_reached / inspection.doors, 0.99, 1);
}

TEST(steps_lead_to_doors_on_steeper_land_than_the_default) {
    Profile profile = profile_of(4, TERRAIN_NORMAL);
    profile_edit(&profile, "worldgen.yaml", "hills: {wavelength: 150", "hills: {wavelength: 44");
    Inspection inspection = {country_from(profile, &default_content()->blocks, SIMD_BEST), 63};
    for (GridPos region = {0, 0}; inspection.villages < 10; region.x++) {
        Village village = village_of_region(inspection.country.generator, region);
        if (village.built) {
            inspect(&inspection, &village);
        }
        ARRAY_FREE(&village.pieces);
    }
    assert_between("share reached", (double)inspection.doors_reached / inspection.doors, 0.95, 1);
    country_close(&inspection.country);
}

/* Returns how many pieces the higher village left out. */
static size_t inspect_neighbours(Inspection *inspection, GridPos lower, GridPos higher) {
    const Generator *generator = inspection->country.generator;
    Village plans[] = {village_lay_out(&stock_piece_kinds, 1, lower, 1, (BiomeTest){0}),
                       village_lay_out(&stock_piece_kinds, 1, higher, 1, (BiomeTest){0})};
    size_t touching = 0;
    ARRAY_EACH (i, &plans[1].pieces) {
        touching += pieces_overlap(&plans[0].pieces, plans[1].pieces.items[i].box);
    }
    const GridPos regions[] = {lower, higher};
    for (int i = 0; i < 2; i++) {
        if (touching) {
            Village drawn = village_of_region(generator, regions[i]);
            assert_int_equal(drawn.pieces.count, plans[i].pieces.count - (i ? touching : 0));
            inspect(inspection, &drawn);
            ARRAY_FREE(&drawn.pieces);
        }
        ARRAY_FREE(&plans[i].pieces);
    }
    return touching;
}

TEST(of_two_flat_villages_that_overlap_the_lower_is_whole_and_the_other_gives_way) {
    Inspection inspection = {country_of(1, TERRAIN_FLAT), 3};
    for (int axis = 0; axis < 2; axis++) {
        /* Only the closest sites can overlap, and few of those do. */
        for (int pairs = 0, i = 0; pairs < 2; i++) {
            assert_true(i < 10000000);
            GridPos lower = {i % 4000, i / 4000}, higher = {lower.x + !axis, lower.z + axis};
            ChunkPos one = village_site(1, lower), other = village_site(1, higher);
            if (abs(one.x - other.x) + abs(one.z - other.z) <= 11) {
                pairs += inspect_neighbours(&inspection, lower, higher) > 0;
            }
        }
    }
    country_close(&inspection.country);
}

/* How many cells of the village have a block whose name holds `part`. */
static int count_blocks(Country *country, const Village *village, const char *part) {
    int count = 0;
    ARRAY_EACH (i, &village->pieces) {
        const Piece *piece = &village->pieces.items[i];
        EACH_BETWEEN (Column, column, piece->box.min, piece->box.max) {
            for (int y = piece->level; piece->kind != PIECE_ROAD && y < piece->level + 12; y++) {
                count += strstr(kind_at(country, column, y)->text, part) != NULL;
            }
        }
    }
    return count;
}

TEST(each_biome_builds_with_its_own_materials) {
    Country country = country_of(1, TERRAIN_NORMAL);
    for (GridPos region = {0, 0}; region.x < 40; region.x++) {
        Village village = village_of_region(country.generator, region);
        if (village.built && village.pieces.count > 20) {
            Biome biome = village.pieces.items[0].biome;
            assert_int_equal(count_blocks(&country, &village, "sandstone") > 0,
                             biome == BIOME_DESERT);
            assert_int_equal(count_blocks(&country, &village, "cobblestone") > 0,
                             biome != BIOME_DESERT);
            assert_int_equal(count_blocks(&country, &village, "acacia") > 0,
                             biome == BIOME_SAVANNA);
        }
        ARRAY_FREE(&village.pieces);
    }
    assert_true(country.chunks.count > 100);
    country_close(&country);
}

TEST(a_farm_grows_the_crops_that_were_drawn) {
    static const char *const crops[] = {"carrots", "potatoes", "wheat", "wheat", "wheat"};
    static const int beds[] = {1, 4, 7, 10};
    Country country = country_of(1, TERRAIN_FLAT);
    Pieces pieces = village_pieces_in(country.generator, (Area){{0, 0}, {1023, 1023}});
    int checked = 0;
    ARRAY_EACH (i, &pieces) {
        const Piece *farm = &pieces.items[i];
        EACH_BETWEEN (Column, column, farm->box.min, farm->box.max) {
            BlockPos offset = offset_in(farm, column);
            for (int bed = 0; farm->kind == PIECE_LARGE_FARM && offset.z == 4 && bed < 4; bed++) {
                if (offset.x == beds[bed]) {
                    assert_string_equal(kind_at(&country, column, 5)->text,
                                        crops[farm->draws[bed]]);
                    checked++;
                }
            }
        }
    }
    assert_true(checked >= 20);
    ARRAY_FREE(&pieces);
    country_close(&country);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_villages_on_twenty_seeds_stand_whole_and_can_be_walked),
        cmocka_unit_test(steps_lead_to_doors_on_steeper_land_than_the_default),
        cmocka_unit_test(
            of_two_flat_villages_that_overlap_the_lower_is_whole_and_the_other_gives_way),
        cmocka_unit_test(each_biome_builds_with_its_own_materials),
        cmocka_unit_test(a_farm_grows_the_crops_that_were_drawn),
    };
    return cmocka_run_group_tests(tests, load_buildings, free_buildings);
}
