/* Meshes through the library's flat interface, from a true server and from a hostile one. */
#include <math.h>

#include "tests/unit/play/rig.h"

static HamletTriangles part_of(const HamletGeometry *geometry, int32_t part) {
    HamletTriangles triangles;
    hamlet_triangles(geometry, part, &triangles);
    return triangles;
}

static void a_floor_and_a_pool_expand_in_either_handedness(void **state) {
    (void)state;
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 5 3 5 water");
    actor_view(ada, 1, 1);
    HamletGeometry *geometry = hamlet_geometry_create();
    for (int32_t style = 0; style < 2 * HAMLET_MERGED; style++) {
        assert_int_equal(hamlet_expand_mesh(ada->client, 0, 0, 1, style, geometry), 1);
        HamletTriangles water = part_of(geometry, HAMLET_WATER);
        assert_int_equal(water.index_count, 6);
        const float *a = water.positions + 3 * water.indices[0],
                    *b = water.positions + 3 * water.indices[1],
                    *c = water.positions + 3 * water.indices[2];
        float upward = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
        bool left = style & HAMLET_LEFT_HANDED, clockwise = style & HAMLET_CLOCKWISE;
        assert_true(fabsf(a[2] - (left ? -5.5F : 5.5F)) == 0.5F);
        assert_int_equal(upward > 0, left == clockwise);
        int32_t faces = part_of(geometry, HAMLET_OPAQUE).vertex_count / 4;
        assert_true(style & HAMLET_MERGED ? faces < 20 : faces == 255 + 5);
        assert_in_range(part_of(geometry, HAMLET_COLLIDER).vertex_count / 4, 6, 19);
    }
    assert_int_equal(hamlet_expand_mesh(ada->client, 9, 0, HAMLET_ALL_SECTIONS, 0, geometry), 0);
    assert_int_equal(part_of(geometry, HAMLET_OPAQUE).vertex_count, 0);
    hamlet_geometry_free(geometry);
    rig_finish(rig);
}

static void blocks_tell_their_shape_and_floors_their_light(void **state) {
    (void)state;
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 4 15 4 8 19 8 stone");
    rig_do(rig, "fill 5 16 5 7 18 7 air");
    rig_do(rig, "setblock 5 16 5 torch");
    actor_view(ada, 1, 1);
    assert_int_equal(hamlet_floor_light(ada->client, 7, 17, 5), 12);
    assert_int_equal(hamlet_floor_light(ada->client, 7, 999, 5), 15 * 16);
    assert_int_equal(hamlet_floor_light(ada->client, 99, 17, 5), -1);

    int32_t slab = hamlet_block_named(ada->client, "planks_slab");
    int32_t upper = hamlet_block_with_state(ada->client, slab, "half", "top");
    HamletBlock about;
    assert_true(hamlet_block_properties(ada->client, upper, &about));
    assert_true(about.shape == HAMLET_BOXES && about.collides && !about.hides);
    assert_memory_equal(about.outline, ((int32_t[]){0, 8, 0, 16, 16, 16}), sizeof about.outline);
    assert_int_equal(hamlet_block_with_state(ada->client, slab, "facing", "east"), -1);
    assert_false(hamlet_block_properties(ada->client, -1, &about));
    HamletGeometry *geometry = hamlet_geometry_create();
    assert_true(hamlet_expand_block(ada->client, upper, 0, geometry));
    assert_int_equal(part_of(geometry, HAMLET_OPAQUE).vertex_count, 6 * 4);
    hamlet_geometry_free(geometry);
    rig_finish(rig);
}

/* Fills every cell of chunk x, 0 with a fence of five boxes. */
static bool send_thicket(HamletClient *client, int32_t x, Error *error) {
    SectionMesh section = {0};
    BlockId fence = (BlockId)hamlet_block_named(client, "fence[join=straight]");
    for (int cell = 0; cell < SECTION_CELLS; cell++) {
        ARRAY_PUSH(&section.shapes, (PlacedShape){(uint16_t)cell, fence});
    }
    Buffer raw = {0};
    buffer_append(&raw, "\xFF\xFF", 2);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_encode(&section, &raw);
    }
    Compressor compressor = {0};
    Bytes frame = compress_bytes(&compressor, buffer_bytes(&raw));
    Message message = {MESSAGE_MESH,
                       .chunk = {.x = x, .raw_size = (int64_t)raw.size, .data = frame}};
    bool taken = client_receive(client, &message, error);
    compressor_free(&compressor);
    buffer_free(&raw);
    section_mesh_free(&section);
    return taken;
}

static void a_server_cannot_exhaust_memory(void **state) {
    (void)state;
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 1, 1);
    assert_string_equal(actor_dig(ada, AT(1, 3, 0)), "");
    actor_sync(ada);
    actor_view(ada, 0, 0);
    assert_int_equal(ada->client->replica.memory, 0);

    Error error;
    assert_true(send_thicket(ada->client, 0, &error));
    HamletGeometry *geometry = hamlet_geometry_create();
    assert_int_equal(hamlet_expand_mesh(ada->client, 0, 0, HAMLET_ALL_SECTIONS, 0, geometry), -1);
    assert_int_equal(hamlet_expand_mesh(ada->client, 0, 0, 1 << 15, 0, geometry), 1);
    hamlet_geometry_free(geometry);

    size_t each = ada->client->replica.memory;
    assert_true(each >= CHUNK_CELLS * sizeof(PlacedShape));
    ada->client->replica.memory = REPLICA_MEMORY_MAX - each; /* as if it had all but one more */
    assert_true(send_thicket(ada->client, 1, &error));
    assert_false(send_thicket(ada->client, 2, &error));
    assert_contains(error.message, "over 1024 MiB");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_and_a_pool_expand_in_either_handedness),
        cmocka_unit_test(blocks_tell_their_shape_and_floors_their_light),
        cmocka_unit_test(a_server_cannot_exhaust_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
