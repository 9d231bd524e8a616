/* The rules of the land, measured on chunks scattered over whole worlds. */
#include "base/compress.h"
#include "tests/unit/worldgen/country.h"

enum { SEA_LEVEL = 63, SPECK = 10 };

/* Calls `look` for `count` chunks of each of four worlds. */
static void sample(int count, void (*look)(Country *, ChunkPos, void *), void *tally) {
    for (uint64_t seed = 1, random = 1; seed <= 4; seed++) {
        Profile profile = profile_of((int64_t)seed, TERRAIN_NORMAL);
        profile.villages = false;
        Country country = country_from(profile, &default_content()->blocks, SIMD_BEST);
        for (int i = 0; i < count; i++) {
            look(&country, random_chunk(&random), tally);
            country_forget(&country);
        }
        country_close(&country);
    }
}

typedef struct {
    double columns, mountain, biomes[BIOME_COUNT];
    double ocean, shallow, deep, island;
    double village_steps, steep_steps, cliffs;
    int highest;
} Shares;

static void count_columns(Country *country, ChunkPos position, void *tally) {
    Shares *shares = tally;
    const Surface *surface = country_surface(country, position);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        int height = surface->height[at];
        int step = at % CHUNK_EDGE ? abs(height - surface->height[at - 1]) : 0;
        bool ocean = biome_is_ocean(surface->biome[at]), wet = height < SEA_LEVEL;
        bool village_land = biome_has_villages(surface->biome[at]) && !wet;
        shares->columns++;
        shares->mountain += surface->mountain[at];
        shares->cliffs += surface->mountain[at] && step >= 4;
        shares->biomes[surface->biome[at]]++;
        shares->ocean += ocean;
        shares->island += ocean && !wet;
        shares->shallow += ocean && wet && height >= SEA_LEVEL - 5;
        shares->deep += ocean && height < SEA_LEVEL - 15;
        shares->village_steps += village_land;
        shares->steep_steps += village_land && step > 1;
        shares->highest = MAX_OF(shares->highest, height);
    }
}

TEST(biomes_mountains_and_seas_have_their_shares) {
    Shares shares = {0};
    sample(2500, count_columns, &shares);
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        assert_between(biome_names[biome], shares.biomes[biome] / shares.columns, 0.05, 0.22);
    }
    assert_between("mountain", shares.mountain / shares.columns, 0.10, 0.15);
    assert_between("cliffs, of mountain", shares.cliffs / shares.mountain, 0.01, 0.2);
    assert_between("highest ground", shares.highest, 170, 250);
    assert_between("shallows, of ocean", shares.shallow / shares.ocean, 0.1, 0.5);
    assert_between("deep water, of ocean", shares.deep / shares.ocean, 0.2, 0.7);
    assert_between("islands, of ocean", shares.island / shares.ocean, 0.01, 0.15);
    assert_between("steps too high to jump, of village land",
                   shares.steep_steps / shares.village_steps, 0, 0.0005);
}

static bool is_dry(Country *country, Column column) {
    return ground_at(country, column) >= SEA_LEVEL;
}

/* Whether the column lies among at least SPECK side neighbours of its own sort. */
static bool is_in_a_body(Country *country, Column start, bool (*sort)(Country *, Column)) {
    Column found[SPECK] = {start};
    int count = 1;
    for (int next = 0; next < count && count < SPECK; next++) {
        for (Face side = 0; side < FACE_UP && count < SPECK; side++) {
            Column column = column_moved(found[next], side, 1);
            bool is_new = sort(country, column) == sort(country, start);
            for (int i = 0; i < count; i++) {
                is_new &= distance_squared(found[i], column) > 0;
            }
            found[count] = column;
            count += is_new;
        }
    }
    return count == SPECK;
}

TEST(mountains_and_islands_have_no_specks_or_holes) {
    Country country = country_of(11, TERRAIN_NORMAL);
    const ChunkPos first = {-80, -80}, last = {79, 79};
    int corners = 0;
    EACH_BETWEEN (ChunkPos, position, first, last) {
        const Surface *surface = country_surface(&country, position);
        for (int at = 0; at < CHUNK_COLUMNS; at++) {
            /* Every shape has a column that differs from the one to its west. */
            Column column = column_at(position, at), west = column_moved(column, FACE_WEST, 1);
            const Surface *beside = at % CHUNK_EDGE ? surface : surface_under(&country, west);
            if (surface->mountain[at] != beside->mountain[column_index(west)]) {
                ASSERT_AT(is_in_a_body(&country, column, is_mountain), column, 0);
                corners++;
            }
            if ((surface->height[at] < SEA_LEVEL) !=
                (beside->height[column_index(west)] < SEA_LEVEL)) {
                ASSERT_AT(is_in_a_body(&country, column, is_dry), column, 0);
                corners++;
            }
        }
    }
    assert_true(corners > 10000);
    country_close(&country);
}

static bool is_one_of(const Block *block, const char *names) {
    char *padded = text_format(" %s ", block->text);
    bool found = strstr(names, padded) != NULL;
    free(padded);
    return found;
}

static void check_cover(Country *country, ChunkPos position, void *tally) {
    const Surface *surface = country_surface(country, position);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        Column column = column_at(position, at);
        int y = surface->height[at];
        bool near_water = y < SEA_LEVEL;
        for (Face side = 0; side < FACE_UP; side++) {
            near_water |= !is_dry(country, column_moved(column, side, 1));
        }
        const Block *top = &country->blocks->items[surface->top[at]];
        ASSERT_AT(block_is_named(kind_at(country, column, 0), "bedrock"), column, 0);
        if (near_water) {
            ASSERT_AT(block_is_named(kind_at(country, column, y), "sand"), column, y);
        } else if (surface->mountain[at]) {
            ASSERT_AT(is_one_of(top, " stone snow "), column, y);
        } else if (block_is_named(kind_at(country, column, y), "grass") &&
                   !(surface->flags[at] & COLUMN_UNDERMINED)) {
            ASSERT_AT(block_is_named(kind_at(country, column, y - 1), "dirt"), column, y);
            ASSERT_AT(!is_one_of(kind_at(country, column, y - 4), " dirt sand "), column, y);
        }
        if (y < SEA_LEVEL) {
            ASSERT_AT(is_one_of(kind_at(country, column, SEA_LEVEL), " water ice "), column, y);
        }
        ASSERT_AT(!block_is_named(kind_at(country, column, SEA_LEVEL + 1), "water"), column, y);
        ASSERT_AT(at % 51 || generator_is_dry(country->generator, column) == (y >= SEA_LEVEL),
                  column, y);
    }
    *(int *)tally += assert_water_rests(country, position);
}

TEST(the_ground_has_its_layers_and_water_is_at_rest) {
    int water = 0;
    sample(150, check_cover, &water);
    assert_true(water > 100000);
}

typedef struct {
    double chunks, underground, cave, ore, memory, compressed;
    Compressor compressor;
} Contents;

static void count_cells(Country *country, ChunkPos position, void *tally) {
    Contents *contents = tally;
    const Chunk *chunk = country_chunk(country, position);
    const Surface *surface = country_surface(country, position);
    const BlockId coal = block_id("coal_ore"), iron = block_id("iron_ore");
    const BlockId copper = block_id("copper_ore"), gold = block_id("gold_ore");
    int highest = SEA_LEVEL;
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        highest = MAX_OF(highest, surface->height[at]);
        for (int y = 0; y < surface->height[at]; y++) {
            BlockId block = chunk_get(chunk, y * CHUNK_COLUMNS + at);
            contents->underground++;
            contents->cave += block == BLOCK_AIR;
            contents->ore += block == coal || block == iron || block == copper || block == gold;
            assert_true(block != gold || y < 24);
        }
    }
    for (int i = highest / CHUNK_EDGE + 3; i < CHUNK_SECTIONS; i++) {
        assert_int_equal(chunk->sections[i].bits, 0);
    }
    Buffer encoded = {0};
    chunk_encode_blocks(chunk, &encoded);
    contents->compressed +=
        (double)compress_bytes(&contents->compressor, buffer_bytes(&encoded)).size;
    contents->memory += (double)chunk_memory(chunk);
    contents->chunks++;
    buffer_free(&encoded);
}

TEST(the_rock_holds_caves_and_ores_and_chunks_stay_small) {
    Contents contents = {0};
    sample(200, count_cells, &contents);
    compressor_free(&contents.compressor);
    assert_between("cave, of the underground", contents.cave / contents.underground, 0.03, 0.1);
    assert_between("ore, of the underground", contents.ore / contents.underground, 0.01, 0.03);
    assert_between("bytes in memory", contents.memory / contents.chunks, 0, 12 << 10);
    assert_between("bytes compressed", contents.compressed / contents.chunks, 0, 2000);
}

typedef struct {
    int trunks, crowns_over_a_border, plants, mouths;
} Vegetation;

static bool has_leaves_above(Country *country, Column column, int ground) {
    bool found = false;
    for (int y = ground; y < ground + 20; y++) {
        found |= block_has_tag(kind_at(country, column, y), "leaves");
    }
    return found;
}

static void check_growth(Country *country, ChunkPos position, void *tally) {
    Vegetation *growth = tally;
    const Surface *surface = country_surface(country, position);
    for (int at = 0; at < CHUNK_COLUMNS; at++) {
        Column column = column_at(position, at);
        int y = surface->height[at];
        const Block *ground = kind_at(country, column, y), *above = kind_at(country, column, y + 1);
        growth->mouths += ground->shape == SHAPE_NONE && !surface->mountain[at];
        if (block_has_tag(above, "plants")) {
            ASSERT_AT(ground->collides && !surface->mountain[at], column, y);
            growth->plants++;
        } else if (block_has_tag(above, "logs") && surface->flags[at] & COLUMN_FERTILE) {
            ASSERT_AT(ground->collides, column, y);
            growth->trunks++;
            Column west = column_moved(column, FACE_WEST, 1);
            if (at % CHUNK_EDGE == 0 && ground_at(country, west) <= y) {
                ASSERT_AT(has_leaves_above(country, west, y), column, y);
                growth->crowns_over_a_border++;
            }
        }
    }
}

TEST(plants_have_ground_trees_cross_borders_and_caves_have_mouths) {
    Vegetation growth = {0};
    sample(200, check_growth, &growth);
    assert_true(growth.trunks > 400 && growth.crowns_over_a_border > 30);
    assert_true(growth.plants > 4000 && growth.mouths > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(biomes_mountains_and_seas_have_their_shares),
        cmocka_unit_test(mountains_and_islands_have_no_specks_or_holes),
        cmocka_unit_test(the_ground_has_its_layers_and_water_is_at_rest),
        cmocka_unit_test(the_rock_holds_caves_and_ores_and_chunks_stay_small),
        cmocka_unit_test(plants_have_ground_trees_cross_borders_and_caves_have_mouths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
