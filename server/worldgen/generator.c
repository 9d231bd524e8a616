#include "server/worldgen/generator.h"

#include <string.h>

#include "server/content/structures.h"
#include "server/worldgen/locate.h"
#include "server/worldgen/parts.h"
#include "server/worldgen/populate.h"
#include "server/worldgen/villages.h"

/* A square of this many regions or cells a side stays cached. */
enum { CACHED_REGIONS = 32, CACHED_CELLS = 64 };

/* The caller frees it, on failure too. */
static bool load_template(const Profile *profile, const BlockTable *blocks, const char *name,
                          int edge_max, const char *reason, Template *template, Error *error) {
    char file[64];
    text_print(file, sizeof file, "structures/%s.yaml", name);
    const Source *source = sources_find(&profile->files, file);
    if (!source) {
        return FAIL(error, "%s is missing from the content", file);
    }
    Structure structure = {0};
    bool read = structure_read(source, name, blocks, &structure, error);
    *template = structure.template;
    free(structure.name);
    /* What has a tag changes with the content, and the land must not. */
    for (size_t i = 0; read && i < template->keys.count; i++) {
        read = !template->keys.items[i].is_tag ||
               FAIL(error, "%s: generated land takes blocks, not tags such as #%s", source->path,
                    template->keys.items[i].wanted.name);
    }
    int edge = MAX_OF(template->size.x, template->size.z);
    return read && (edge <= edge_max || FAIL(error, "%s is %d blocks across, but %s at most %d",
                                             source->path, edge, reason, edge_max));
}

static bool load_templates(Generator *generator, const Profile *profile, Error *error) {
    const WorldgenRules *rules = rules_of(generator);
    bool loaded = true;
    for (int i = 0; i < rules->tree_count && loaded; i++) {
        loaded = !rules->trees[i].structure[0] ||
                 load_template(profile, generator->blocks, rules->trees[i].structure,
                               2 * FEATURE_REACH + 1, "a tree has", &generator->tree_templates[i],
                               error);
    }
    for (int i = 0; i < rules->scattered_count && loaded; i++) {
        Scattering *kind = &generator->scatterings[i];
        *kind = (Scattering){generator, &rules->scattered[i],
                             .proposals = cache_create(CACHED_REGIONS, landmark_propose, kind)};
        int room = kind->rules->spacing - LANDMARK_GAP;
        loaded = load_template(
            profile, generator->blocks, kind->rules->structure, MIN_OF(room, LANDMARK_EDGE_MAX),
            room < LANDMARK_EDGE_MAX ? "its spacing has room for" : "a scattered one has",
            &kind->template, error);
    }
    return loaded;
}

Generator *generator_create(const Profile *profile, const BlockTable *blocks, Simd simd,
                            Error *error) {
    if (profile->version != GENERATOR_VERSION) {
        error_set(error,
                  "the world was made by version %d of the generator, and this program has "
                  "version %d: open it with the release that made it",
                  profile->version, GENERATOR_VERSION);
        return NULL;
    }
    if (!simd_available(simd)) {
        error_set(error, "this processor cannot run %s", simd_names[simd]);
        return NULL;
    }
    Generator *generator = NEW(Generator);
    generator->blocks = blocks;
    generator->has_villages = profile->villages && profile->terrain != TERRAIN_VOID;
    ARRAY_EACH (i, &profile->added_veins) {
        ARRAY_PUSH(&generator->added_veins, profile->added_veins.items[i]);
    }
    memcpy(generator->ore_key, profile->ore_key, ORE_KEY_SIZE);
    if (!land_load(profile, blocks, simd_kernels(simd), &generator->land, error) ||
        !buildings_load(&profile->files, blocks, rules_of(generator), &generator->buildings,
                        error) ||
        !load_templates(generator, profile, error)) {
        generator_destroy(generator);
        return NULL;
    }
    generator->villages = cache_create(CACHED_REGIONS, village_plan, generator);
    generator->entrances = cache_create(CACHED_CELLS, entrance_plan, generator);
    generator->proposals = cache_create(CACHED_CELLS, deposits_propose, generator);
    return generator;
}

void generator_destroy(Generator *generator) {
    if (generator) {
        cache_destroy(generator->villages);
        cache_destroy(generator->entrances);
        cache_destroy(generator->proposals);
        for (int i = 0; i < SCATTERED_KINDS_MAX; i++) {
            cache_destroy(generator->scatterings[i].proposals);
            template_free(&generator->scatterings[i].template);
        }
        for (int i = 0; i < TREE_KINDS_MAX; i++) {
            template_free(&generator->tree_templates[i]);
        }
        buildings_free(&generator->buildings);
        ARRAY_FREE(&generator->added_veins);
        free(generator);
    }
}

static void draw_deposit(const Canvas *canvas, const Deposit *deposit) {
    for (int i = 0; i < deposit->count; i++) {
        int top = deposit->tops[i].y;
        canvas_fill(canvas, deposit_column(deposit, i), top - deposit->depths[i] + 1, top,
                    deposit->block);
    }
}

void generate_features(Generator *generator, ChunkPos position,
                       const Surface *const surfaces[NEIGHBOURHOOD], Chunk *chunk) {
    Area area = area_of_chunk(position), surroundings = area_grown(area, 2 * FEATURE_REACH);
    Canvas canvas = {generator,
                     position,
                     area,
                     surfaces,
                     surfaces[NEIGHBOURHOOD_CENTRE],
                     chunk,
                     .pieces = village_pieces_in(generator, surroundings)};
    draw_villages(&canvas);
    Landmarks landmarks = landmarks_in(generator, NULL, surroundings);
    ARRAY_EACH (i, &landmarks) {
        draw_landmark(&canvas, &landmarks.items[i]);
        if (landmarks.items[i].kind->rules->place == ON_SURFACE) {
            ARRAY_PUSH(&canvas.pieces, (Piece){.box = landmarks.items[i].box});
        }
    }
    ARRAY_FREE(&landmarks);
    if (!generator->land.flat) {
        Deposits deposits = deposits_in(generator, surroundings);
        ARRAY_EACH (i, &deposits) {
            draw_deposit(&canvas, &deposits.items[i]);
        }
        plant_trees(&canvas, &deposits);
        plant_undergrowth(&canvas);
        ARRAY_FREE(&deposits);
    }
    ARRAY_FREE(&canvas.pieces);
}

void generator_biomes(const Generator *generator, ChunkPos position,
                      uint8_t biomes[CHUNK_BIOME_CELLS]) {
    land_biomes(&generator->land, area_of_chunk(position).min, BIOME_CELL, biomes);
}

const WorldgenRules *generator_rules(const Generator *generator) {
    return rules_of(generator);
}

Column generator_spawn(Generator *generator) {
    const Column origin = {0, 0};
    BlockPos found;
    if (locate_village(generator, origin, &found) ||
        (!generator->land.flat && locate_dry_land(generator, origin, &found))) {
        return (Column){found.x, found.z};
    }
    return origin;
}

bool generator_is_dry(Generator *generator, Column column) {
    const Land *land = &generator->land;
    return land_mean_height(land, area_around(column, 0), 0) >= land->sea_level;
}

Chunk *generate_chunk(Generator *generator, ChunkPos position) {
    Chunk *chunk = chunk_create();
    Surface *surfaces = memory_zeroed(NEIGHBOURHOOD, sizeof(Surface));
    const Surface *around[NEIGHBOURHOOD];
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        generate_terrain(generator, chunk_neighbour(position, i),
                         i == NEIGHBOURHOOD_CENTRE ? chunk : NULL, &surfaces[i]);
        around[i] = &surfaces[i];
    }
    generate_features(generator, position, around, chunk);
    free(surfaces);
    return chunk;
}
