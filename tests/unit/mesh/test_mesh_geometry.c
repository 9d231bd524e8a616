#include <math.h>

#include "protocol/voxel/mesh_geometry.h"
#include "tests/unit/mesh/scene.h"

enum { ATLAS_ROWS = 8 };

typedef struct {
    double x, y, z;
} Triple;

static Geometry expand(Scene *scene, GeometryStyle style) {
    Geometry geometry = {0};
    style.atlas_rows = ATLAS_ROWS;
    geometry_add_chunk(&geometry, scene_mesh(scene, (ChunkPos){0}), scene_blocks(), style);
    return geometry;
}

/* Of one block, alone at 2, 20, 3. */
static Geometry expand_block(const char *block, GeometryStyle style) {
    Scene scene = scene_create();
    scene_set(&scene, (BlockPos){2, 20, 3}, scene_id(block));
    Geometry geometry = expand(&scene, style);
    scene_free(&scene);
    return geometry;
}

/* The cross product of a triangle's edges, halved: its length is the area. */
static Triple spanned(const Triangles *triangles, size_t first) {
    const float *a = triangles->positions[triangles->indices[first]];
    const float *b = triangles->positions[triangles->indices[first + 1]];
    const float *c = triangles->positions[triangles->indices[first + 2]];
    Triple p = {b[0] - a[0], b[1] - a[1], b[2] - a[2]}, q = {c[0] - a[0], c[1] - a[1], c[2] - a[2]};
    return (Triple){(p.y * q.z - p.z * q.y) / 2, (p.z * q.x - p.x * q.z) / 2,
                    (p.x * q.y - p.y * q.x) / 2};
}

static double dot(Triple vector, const float other[3]) {
    return vector.x * other[0] + vector.y * other[1] + vector.z * other[2];
}

static double length_of(Triple vector) {
    return sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

static double area_of(const Triangles *triangles) {
    double area = 0;
    for (size_t i = 0; i < triangles->index_count; i += 3) {
        area += length_of(spanned(triangles, i));
    }
    return area;
}

/* What the triangles enclose. It is wrong if they leave a hole or any faces inward. */
static double volume_of(const Triangles *triangles) {
    double volume = 0;
    for (size_t i = 0; i < triangles->index_count; i += 3) {
        volume += dot(spanned(triangles, i), triangles->positions[triangles->indices[i]]) / 3;
    }
    return volume;
}

static void assert_close(double value, double wanted) {
    if (fabs(value - wanted) > 1e-4) {
        fail_msg("%f is not %f", value, wanted);
    }
}

/* The vertex at that corner of the face whose normal is along `face`. */
static size_t vertex_at(const Triangles *triangles, Face face, Triple at) {
    Triple normal = {face_steps[face].x, face_steps[face].y, face_steps[face].z};
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        const float *position = triangles->positions[i];
        if (dot(normal, triangles->normals[i]) == 1 && position[0] == at.x && position[1] == at.y &&
            position[2] == at.z) {
            return i;
        }
    }
    fail_msg("no %s vertex at %g %g %g", face_names[face], at.x, at.y, at.z);
    return 0;
}

static void assert_uv(const Triangles *triangles, Face face, Triple at, double u, double v) {
    const float *uv = triangles->uvs[vertex_at(triangles, face, at)];
    assert_close(uv[0], u);
    assert_close(uv[1], v);
}

TEST(normals_agree_with_the_winding_in_every_style) {
    Scene scene = scene_create();
    scene_randomise(&scene, 2, 0);
    for (int bits = 0; bits < 8; bits++) {
        GeometryStyle style = {.left_handed = bits & 1, .clockwise = bits & 2, .merged = bits & 4};
        Geometry geometry = expand(&scene, style);
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            const Triangles *triangles = &geometry.layers[layer];
            assert_true(triangles->index_count > 0);
            for (size_t i = 0; i < triangles->index_count; i++) {
                Triple span = spanned(triangles, i / 3 * 3);
                assert_close(dot(span, triangles->normals[triangles->indices[i]]) / length_of(span),
                             style.left_handed == style.clockwise ? 1 : -1);
            }
        }
        geometry_free(&geometry);
    }
    scene_free(&scene);
}

TEST(blocks_face_outward_and_collide_as_their_boxes_do) {
    static const struct {
        const char *block;
        BlockLayer layer;
        double drawn, solid;
    } cases[] = {{"stone", LAYER_OPAQUE, 1, 1},
                 {"glass", LAYER_CUTOUT, 1, 1},
                 {"mist", LAYER_CUTOUT, 1, 0},
                 {"water", LAYER_WATER, 1, 0},
                 {"planks_stairs[facing=west,half=top]", LAYER_OPAQUE, 0.75, 0.75},
                 {"torch", LAYER_OPAQUE, 40.0 / 4096, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        bool unity = i % 2;
        Geometry geometry = expand_block(cases[i / 2].block, (GeometryStyle){unity, unity});
        const Triangles *drawn = &geometry.layers[cases[i / 2].layer];
        assert_close(volume_of(drawn), cases[i / 2].drawn);
        assert_close(volume_of(&geometry.collider), cases[i / 2].solid);
        assert_int_equal(drawn->positions[0][2] < 0, unity);
        geometry_free(&geometry);
    }
}

TEST(liquids_of_different_heights_join_without_holes) {
    static const char *const kinds[] = {"air", "low_liquid[depth=3]", "low_liquid[depth=8]",
                                        "low_liquid[depth=14]"};
    static const int depths[] = {0, 3, 8, 14};
    Scene scene = scene_create();
    uint64_t random = 5;
    int sixteenths = 0;
    for (int column = 0; column < 100; column++) {
        bool covered = false;
        for (int y = 17; y >= 14; y--) {
            int kind = random_below(&random, COUNT_OF(kinds));
            scene_set(&scene, (BlockPos){3 + column % 10, y, 3 + column / 10},
                      scene_id(kinds[kind]));
            sixteenths += kind && covered ? 16 : depths[kind];
            covered = kind != 0;
        }
    }
    for (int merged = 0; merged < 2; merged++) {
        Geometry geometry = expand(&scene, (GeometryStyle){.merged = merged});
        assert_close(volume_of(&geometry.layers[LAYER_WATER]), sixteenths / 16.0);
        geometry_free(&geometry);
    }
    scene_free(&scene);
}

TEST(unmerged_covers_the_same_area_with_uvs_inside_each_tile) {
    Scene scene = scene_create();
    scene_randomise(&scene, 3, 0);
    Geometry merged = expand(&scene, (GeometryStyle){.merged = true});
    Geometry plain = expand(&scene, (GeometryStyle){0});
    assert_true(plain.layers[0].vertex_count > merged.layers[0].vertex_count);
    assert_int_equal(plain.collider.vertex_count, merged.collider.vertex_count);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const Triangles *triangles = &plain.layers[layer];
        assert_close(area_of(triangles), area_of(&merged.layers[layer]));
        for (size_t i = 0; i < triangles->vertex_count; i++) {
            int column = triangles->tiles[i] % 16, row = triangles->tiles[i] / 16;
            double u = triangles->uvs[i][0] * 16.0 - column;
            double v = triangles->uvs[i][1] * (double)ATLAS_ROWS - row;
            assert_true(u > 0 && u < 1 && v > 0 && v < 1);
        }
    }
    geometry_clear(&plain);
    assert_true(area_of(&plain.layers[0]) + area_of(&plain.collider) == 0);
    geometry_free(&merged);
    geometry_free(&plain);
    scene_free(&scene);
}

TEST(tiles_stand_upright_and_unmirrored_and_repeat_on_merged_quads) {
    Scene scene = scene_create();
    scene_fill(&scene, (BlockPos){1, 1, 1}, (BlockPos){3, 2, 4}, "glass");
    scene_fill(&scene, (BlockPos){8, 1, 1}, (BlockPos){8, 1, 1}, "log[axis=x]");
    scene_fill(&scene, (BlockPos){8, 1, 8}, (BlockPos){8, 1, 8}, "planks_slab");
    Geometry geometry = expand(&scene, (GeometryStyle){.merged = true});
    const Triangles *glass = &geometry.layers[LAYER_CUTOUT];
    assert_uv(glass, FACE_SOUTH, (Triple){1, 3, 5}, 0, 0);
    assert_uv(glass, FACE_SOUTH, (Triple){4, 1, 5}, 3, 2);
    assert_uv(glass, FACE_NORTH, (Triple){4, 3, 1}, 0, 0);
    assert_uv(glass, FACE_EAST, (Triple){4, 3, 5}, 0, 0);
    assert_uv(glass, FACE_WEST, (Triple){1, 3, 1}, 0, 0);
    assert_uv(glass, FACE_UP, (Triple){4, 3, 5}, 3, 4);
    assert_uv(&geometry.layers[LAYER_OPAQUE], FACE_SOUTH, (Triple){9, 2, 2}, 0, 1);
    assert_uv(&geometry.layers[LAYER_OPAQUE], FACE_SOUTH, (Triple){8, 1.5, 9}, 0, 0.5);
    geometry_free(&geometry);
    geometry = expand(&scene, (GeometryStyle){.merged = true, .v_up = true});
    assert_uv(&geometry.layers[LAYER_OPAQUE], FACE_SOUTH, (Triple){8, 1, 9}, 0, 0);
    geometry_free(&geometry);
    scene_free(&scene);
}

TEST(the_foot_of_a_wall_is_darker_and_a_slab_has_no_face_on_the_ground) {
    Scene scene = scene_create();
    scene_fill(&scene, (BlockPos){4, 0, 4}, (BlockPos){5, 0, 4}, "stone");
    scene_fill(&scene, (BlockPos){5, 1, 4}, (BlockPos){5, 1, 4}, "stone");
    scene_fill(&scene, (BlockPos){5, 2, 4}, (BlockPos){5, 2, 4}, "planks_slab");
    Geometry geometry = expand(&scene, (GeometryStyle){0});
    const Triangles *opaque = &geometry.layers[LAYER_OPAQUE];
    size_t open = vertex_at(opaque, FACE_UP, (Triple){4, 1, 4});
    size_t foot = vertex_at(opaque, FACE_UP, (Triple){5, 1, 4});
    assert_memory_equal(opaque->colours[open], ((uint8_t[]){255, 255, 255, 255}), 4);
    assert_memory_equal(opaque->lights[foot], ((uint8_t[]){255, 0, 204, 255}), 4);
    assert_int_equal(opaque->colours[foot][0], 204);
    assert_close(area_of(opaque), 12 + 3);
    geometry_free(&geometry);
    scene_free(&scene);
}

TEST(a_plant_is_two_planes_seen_from_both_sides) {
    Geometry geometry = expand_block("reeds", (GeometryStyle){0});
    assert_close(area_of(&geometry.layers[LAYER_CUTOUT]), 4 * sqrt(2) * 0.75);
    assert_close(volume_of(&geometry.layers[LAYER_CUTOUT]), 0);
    assert_int_equal(geometry.collider.vertex_count, 0);
    geometry_free(&geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_agree_with_the_winding_in_every_style),
        cmocka_unit_test(blocks_face_outward_and_collide_as_their_boxes_do),
        cmocka_unit_test(liquids_of_different_heights_join_without_holes),
        cmocka_unit_test(unmerged_covers_the_same_area_with_uvs_inside_each_tile),
        cmocka_unit_test(tiles_stand_upright_and_unmirrored_and_repeat_on_merged_quads),
        cmocka_unit_test(the_foot_of_a_wall_is_darker_and_a_slab_has_no_face_on_the_ground),
        cmocka_unit_test(a_plant_is_two_planes_seen_from_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
