#include "tests/unit/worldgen/country.h"

#include <inttypes.h>

Profile profile_of(int64_t seed, Terrain terrain) {
    char text[24];
    text_print(text, sizeof text, "%" PRId64, seed);
    return profile_create(text, terrain, true, default_sources());
}

void profile_edit(Profile *profile, const char *file, const char *from, const char *to) {
    const Buffer *bytes = &sources_find(&profile->files, file)->text;
    char *text = text_copy_part((const char *)bytes->data, bytes->size);
    assert_contains(text, from);
    const char *at = strstr(text, from);
    char *edited = text_format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    sources_put(&profile->files, file, file, (Bytes){(const uint8_t *)edited, strlen(edited)});
    free(text);
    free(edited);
}

Country country_from(Profile profile, const BlockTable *blocks, Simd simd) {
    Error error;
    Country country = {blocks, generator_create(&profile, blocks, simd, &error)};
    profile_free(&profile);
    ASSERT_OK(country.generator, &error);
    return country;
}

Country country_of(int64_t seed, Terrain terrain) {
    return country_from(profile_of(seed, terrain), &default_content()->blocks, SIMD_BEST);
}

void country_forget(Country *country) {
    MAP_FREE_WITH(&country->surfaces, free);
    MAP_FREE_WITH(&country->chunks, chunk_release);
}

void country_close(Country *country) {
    country_forget(country);
    generator_destroy(country->generator);
}

const Surface *country_surface(Country *country, ChunkPos position) {
    Surface *surface = map_get(&country->surfaces, chunk_key(position));
    if (!surface) {
        surface = NEW(Surface);
        generate_terrain(country->generator, position, NULL, surface);
        map_put(&country->surfaces, chunk_key(position), surface);
    }
    return surface;
}

const Chunk *country_chunk(Country *country, ChunkPos position) {
    Chunk *chunk = map_get(&country->chunks, chunk_key(position));
    if (!chunk) {
        const Surface *surfaces[NEIGHBOURHOOD];
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            surfaces[i] = country_surface(country, chunk_neighbour(position, i));
        }
        Surface with_chunk;
        chunk = chunk_create();
        generate_terrain(country->generator, position, chunk, &with_chunk);
        assert_true(memcmp(&with_chunk, surfaces[NEIGHBOURHOOD_CENTRE], sizeof with_chunk) == 0);
        generate_features(country->generator, position, surfaces, chunk);
        map_put(&country->chunks, chunk_key(position), chunk);
    }
    return chunk;
}

ChunkPos random_chunk(uint64_t *state) {
    ChunkPos position;
    position.x = random_below(state, 2 * WORLD_EDGE_CHUNKS) - WORLD_EDGE_CHUNKS;
    position.z = random_below(state, 2 * WORLD_EDGE_CHUNKS) - WORLD_EDGE_CHUNKS;
    return position;
}

static void assert_holds_water(Country *country, Column column, int y, BlockId water) {
    BlockId block = block_at(country, column, y);
    ASSERT_AT(block == water || country->blocks->items[block].collides, column, y);
}

int assert_water_rests(Country *country, ChunkPos position) {
    const Chunk *chunk = country_chunk(country, position);
    BlockId water = block_id("water");
    int seen = 0;
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        const Section *section = &chunk->sections[i];
        bool wet = section->bits == 0 && section->uniform == water;
        for (int entry = 0; entry < section->palette_size; entry++) {
            wet |= section->palette[entry] == water;
        }
        for (int cell = i * SECTION_CELLS; wet && cell < (i + 1) * SECTION_CELLS; cell++) {
            if (chunk_get(chunk, cell) == water) {
                Column column = column_at(position, cell % CHUNK_COLUMNS);
                assert_holds_water(country, column, cell / CHUNK_COLUMNS - 1, water);
                for (Face side = 0; side < FACE_UP; side++) {
                    assert_holds_water(country, column_moved(column, side, 1), cell / CHUNK_COLUMNS,
                                       water);
                }
                seen++;
            }
        }
    }
    return seen;
}

void assert_between(const char *what, double figure, double low, double high) {
    print_message("%s: %g\n", what, figure);
    if (!(figure >= low && figure <= high)) {
        fail_msg("%s is %g, not from %g to %g", what, figure, low, high);
    }
}
