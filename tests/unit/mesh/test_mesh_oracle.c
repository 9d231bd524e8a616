/* The mesher, which sees nine chunks, against an oracle that sees twenty-five. */
#include "base/numbers.h"
#include "server/worldgen/generator.h"
#include "tests/unit/mesh/oracle.h"

enum { SCENE_HEIGHT = 48 };

static void check_middle_chunks(Scene *scene, int low, int high) {
    Oracle *oracle = oracle_create(scene, low, high);
    int faces = 0;
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        ChunkPos position = chunk_neighbour((ChunkPos){0}, i);
        faces += oracle_check(oracle, position, scene_mesh(scene, position));
    }
    assert_true(faces > 5000);
    oracle_destroy(oracle);
}

TEST(random_scenes_have_the_oracles_faces_light_and_occlusion) {
    static const int bases[] = {0, 48, 96, CHUNK_HEIGHT - SCENE_HEIGHT};
    for (uint64_t seed = 0; seed < 12; seed++) {
        print_message("seed %d\n", (int)seed);
        int base_y = bases[seed % COUNT_OF(bases)];
        Scene scene = scene_create();
        scene_randomise(&scene, seed, base_y);
        if (seed % 3 == 0) { /* a lid with a hole, so that sky light has far to go */
            int y = base_y + SCENE_HEIGHT - 1;
            scene_fill(&scene, (BlockPos){-40, y, -40}, (BlockPos){50, y, 50}, "stone");
            scene_fill(&scene, (BlockPos){16, y, -1}, (BlockPos){17, y, 0}, "water");
        }
        check_middle_chunks(&scene, base_y, base_y + SCENE_HEIGHT);
        scene_free(&scene);
    }
}

/* Fills the scene with the land round the spawn, which is in a village. */
static void generate_scene(Scene *scene, const char *seed) {
    Profile profile = profile_create(seed, TERRAIN_NORMAL, true, default_sources());
    Error error;
    Generator *generator = generator_create(&profile, scene_blocks(), SIMD_BEST, &error);
    ASSERT_OK(generator, &error);
    Column spawn = generator_spawn(generator);
    for (int i = 0; i < SCENE_CHUNKS * SCENE_CHUNKS; i++) {
        Chunk *chunk = scene->chunks[i / SCENE_CHUNKS][i % SCENE_CHUNKS];
        ChunkPos position = {chunk_axis(spawn.x) + i % SCENE_CHUNKS - SCENE_RADIUS,
                             chunk_axis(spawn.z) + i / SCENE_CHUNKS - SCENE_RADIUS};
        Surface surfaces[NEIGHBOURHOOD];
        const Surface *round[NEIGHBOURHOOD];
        for (int n = 0; n < NEIGHBOURHOOD; n++) {
            generate_terrain(generator, chunk_neighbour(position, n),
                             n == NEIGHBOURHOOD_CENTRE ? chunk : NULL, &surfaces[n]);
            round[n] = &surfaces[n];
        }
        generate_features(generator, position, round, chunk);
    }
    generator_destroy(generator);
    profile_free(&profile);
}

TEST(a_generated_village_and_the_caves_under_it_agree_with_the_oracle) {
    Scene scene = scene_create();
    generate_scene(&scene, "1");
    check_middle_chunks(&scene, 0, CHUNK_HEIGHT);
    scene_free(&scene);
}

/* As a client holds them: after an edit, only the chunks within MESH_INFLUENCE are sent again. */
static void refresh(Scene *scene, ChunkPos position, ChunkMesh *held) {
    const ChunkMesh *mesh = scene_mesh(scene, position);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        Buffer bytes = {0};
        section_mesh_encode(&mesh->sections[i], &bytes);
        section_mesh_decode(&held->sections[i], &(Reader){buffer_bytes(&bytes)},
                            scene_blocks()->count);
        buffer_free(&bytes);
    }
}

static int distance_to_chunk(int block, int chunk) {
    return abs(block - CLAMP(block, chunk * CHUNK_EDGE, chunk * CHUNK_EDGE + CHUNK_EDGE - 1));
}

TEST(meshes_follow_edits_when_those_in_reach_are_made_again) {
    uint64_t random = 77;
    Scene scene = scene_create();
    scene_randomise(&scene, random, 0);
    ChunkMesh held[NEIGHBOURHOOD] = {0};
    for (int edit = 0; edit < 90; edit++) {
        BlockPos at = {.x = random_below(&random, 48) - 16};
        at.y = random_below(&random, SCENE_HEIGHT);
        at.z = random_below(&random, 48) - 16;
        scene_set(&scene, at, scene_random_block(&random));
        Oracle *oracle = edit % 30 == 29 ? oracle_create(&scene, 0, SCENE_HEIGHT) : NULL;
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            ChunkPos chunk = chunk_neighbour((ChunkPos){0}, i);
            int distance = distance_to_chunk(at.x, chunk.x) + distance_to_chunk(at.z, chunk.z);
            if (edit == 0 || distance <= MESH_INFLUENCE) {
                refresh(&scene, chunk, &held[i]);
            }
            if (oracle) {
                assert_true(oracle_check(oracle, chunk, &held[i]) > 0);
            }
        }
        oracle_destroy(oracle);
    }
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunk_mesh_free(&held[i]);
    }
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_have_the_oracles_faces_light_and_occlusion),
        cmocka_unit_test(a_generated_village_and_the_caves_under_it_agree_with_the_oracle),
        cmocka_unit_test(meshes_follow_edits_when_those_in_reach_are_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
