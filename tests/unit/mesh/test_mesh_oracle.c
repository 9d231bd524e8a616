/* The mesher, which sees nine chunks, against an oracle that sees twenty-five. */
#include "tests/unit/mesh/oracle.h"

enum { SCENE_HEIGHT = 48 };

static void check_middle_chunks(Scene *scene, int base_y) {
    Oracle *oracle = oracle_create(scene, base_y, base_y + SCENE_HEIGHT);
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
        check_middle_chunks(&scene, base_y);
        scene_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_have_the_oracles_faces_light_and_occlusion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
