/* The rules of docs/meshes.md, each on a scene small enough to work out on paper. */
#include "tests/unit/mesh/scene.h"

static const ChunkPos middle = {0, 0};

static Scene flat_scene(void) {
    Scene scene = scene_create();
    scene_fill(&scene, (BlockPos){-16, 0, -16}, (BlockPos){31, 3, 31}, "stone");
    return scene;
}

static void put(Scene *scene, int x, int y, int z, const char *block) {
    scene_set(scene, (BlockPos){x, y, z}, scene_id(block));
}

static void assert_areas(Scene *scene, uint32_t opaque, uint32_t cutout, uint32_t water) {
    uint32_t areas[LAYER_COUNT];
    chunk_mesh_areas(scene_mesh(scene, middle), scene_blocks(), areas);
    assert_int_equal(areas[LAYER_OPAQUE], opaque);
    assert_int_equal(areas[LAYER_CUTOUT], cutout);
    assert_int_equal(areas[LAYER_WATER], water);
}

/* On the top of the flat ground, in the middle chunk. */
static int ground_light(Scene *scene, int x, int z) {
    const SectionMesh *mesh = &scene_mesh(scene, middle)->sections[0];
    ARRAY_EACH (i, &mesh->quads) {
        const Quad *quad = &mesh->quads.items[i];
        BlockPos at = block_of_cell(middle, quad->cell);
        if (quad->face == FACE_UP && at.y == 3 && x >= at.x && x < at.x + quad_width(quad) &&
            z >= at.z && z < at.z + quad_height(quad)) {
            return quad->light;
        }
    }
    return -1;
}

TEST(flat_ground_is_one_quad_in_full_daylight) {
    Scene scene = flat_scene();
    assert_areas(&scene, 256, 0, 0);
    assert_int_equal(scene_mesh(&scene, middle)->sections[0].quads.count, 1);
    assert_int_equal(ground_light(&scene, 15, 15), 0xF0);
    scene_free(&scene);
}

TEST(still_water_is_one_quad_and_dims_the_ground_that_it_leaves_drawn) {
    Scene scene = flat_scene();
    scene_fill(&scene, (BlockPos){-16, 4, -16}, (BlockPos){31, 8, 31}, "water");
    assert_areas(&scene, 256, 0, 256);
    assert_int_equal(scene_mesh(&scene, middle)->sections[0].quads.count, 2);
    assert_int_equal(ground_light(&scene, 0, 0), 0xA0);
    put(&scene, 5, 6, 5, "glass");
    assert_areas(&scene, 256, 6, 256);
    put(&scene, 5, 6, 5, "fern");
    assert_areas(&scene, 256, 0, 256 + 6);
    scene_free(&scene);
}

TEST(glass_shows_faces_to_glass_and_the_top_of_the_world_is_drawn) {
    Scene scene = scene_create();
    assert_areas(&scene, 0, 0, 0);
    scene_fill(&scene, (BlockPos){1, 9, 1}, (BlockPos){2, 9, 1}, "glass");
    put(&scene, 0, 255, 0, "stone");
    put(&scene, 0, 0, 0, "stone");
    assert_areas(&scene, 6 + 5, 12, 0);
    scene_free(&scene);
}

TEST(a_room_is_as_bright_as_its_roof_allows) {
    static const struct {
        const char *roof;
        int sky;
    } cases[] = {{"glass", 15},      {"fence", 15},        {"leaves", 11},
                 {"planks_slab", 0}, {"planks_stairs", 0}, {"planks", 0}};
    Scene scene = flat_scene();
    scene_fill(&scene, (BlockPos){-3, 4, -3}, (BlockPos){3, 6, 3}, "planks");
    scene_fill(&scene, (BlockPos){-2, 4, -2}, (BlockPos){2, 6, 2}, "air");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_fill(&scene, (BlockPos){-3, 7, -3}, (BlockPos){3, 7, 3}, cases[i].roof);
        assert_int_equal(ground_light(&scene, 0, 0), cases[i].sky << 4);
    }
    put(&scene, -2, 4, -1, "torch");
    assert_int_equal(ground_light(&scene, 0, 0), 14 - 3);
    scene_free(&scene);
}

static bool lantern_changes_the_mesh(int distance) {
    Scene scene = scene_create();
    put(&scene, 15, 9, 15, "stone");
    Buffer before = {0}, after = {0};
    section_mesh_encode(&scene_mesh(&scene, middle)->sections[0], &before);
    put(&scene, 15 + distance - 4, 9, 15 + 4, "lantern");
    section_mesh_encode(&scene_mesh(&scene, middle)->sections[0], &after);
    assert_int_equal(before.size, after.size);
    bool changed = memcmp(before.data, after.data, before.size) != 0;
    buffer_free(&before);
    buffer_free(&after);
    scene_free(&scene);
    return changed;
}

TEST(an_edit_reaches_exactly_as_far_as_is_declared) {
    assert_true(lantern_changes_the_mesh(MESH_INFLUENCE));
    assert_false(lantern_changes_the_mesh(MESH_INFLUENCE + 1));
}

TEST(the_busiest_section_stays_within_the_bounds_of_the_codec) {
    Scene scene = scene_create();
    const BlockId kinds[2] = {scene_id("glass"), scene_id("mist")};
    for (int cell = SECTION_CELLS; cell < 2 * SECTION_CELLS; cell++) {
        BlockPos at = block_of_cell(middle, cell);
        scene_set(&scene, at, kinds[(at.x + at.y + at.z) % 2]);
    }
    Buffer bytes = {0};
    section_mesh_encode(&scene_mesh(&scene, middle)->sections[1], &bytes);
    assert_true(bytes.size <= MESH_ENCODED_MAX / CHUNK_SECTIONS);
    SectionMesh received = {0};
    section_mesh_decode(&received, &(Reader){buffer_bytes(&bytes)}, scene_blocks()->count);
    assert_int_equal(received.quads.count, SECTION_FACES_MAX);
    section_mesh_free(&received);
    buffer_free(&bytes);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_is_one_quad_in_full_daylight),
        cmocka_unit_test(still_water_is_one_quad_and_dims_the_ground_that_it_leaves_drawn),
        cmocka_unit_test(glass_shows_faces_to_glass_and_the_top_of_the_world_is_drawn),
        cmocka_unit_test(a_room_is_as_bright_as_its_roof_allows),
        cmocka_unit_test(an_edit_reaches_exactly_as_far_as_is_declared),
        cmocka_unit_test(the_busiest_section_stays_within_the_bounds_of_the_codec),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
