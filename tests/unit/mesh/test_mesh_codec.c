#include "tests/unit/mesh/scene.h"

static bool decodes(Bytes bytes, size_t id_count) {
    SectionMesh mesh = {0};
    Reader reader = {bytes};
    section_mesh_decode(&mesh, &reader, id_count);
    assert_true(!reader.failed || mesh.quads.count + mesh.shapes.count == 0);
    section_mesh_free(&mesh);
    return reader_finished(&reader);
}

static bool survives(SectionMesh mesh) {
    Buffer bytes = {0};
    section_mesh_encode(&mesh, &bytes);
    bool survived = decodes(buffer_bytes(&bytes), 10);
    buffer_free(&bytes);
    return survived;
}

static bool quad_survives(Quad quad) {
    return survives((SectionMesh){.quads = {&quad, 1}});
}

static bool shape_survives(PlacedShape shape) {
    return survives((SectionMesh){.shapes = {&shape, 1}});
}

static void assert_same_mesh(const SectionMesh *a, const SectionMesh *b) {
    assert_int_equal(a->quads.count, b->quads.count);
    assert_int_equal(a->shapes.count, b->shapes.count);
    ARRAY_EACH (i, &a->quads) {
        assert_memory_equal(&a->quads.items[i], &b->quads.items[i], sizeof(Quad));
    }
    ARRAY_EACH (i, &a->shapes) {
        const PlacedShape *first = &a->shapes.items[i], *second = &b->shapes.items[i];
        assert_true(first->cell == second->cell && first->block == second->block &&
                    first->hidden == second->hidden);
        assert_memory_equal(first->light, second->light, FACE_COUNT);
    }
}

TEST(sections_survive_the_wire_one_after_another) {
    Scene scene = scene_create();
    scene_randomise(&scene, 1, 0);
    const ChunkMesh *sent = scene_mesh(&scene, (ChunkPos){0});
    Buffer bytes = {0};
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_encode(&sent->sections[i], &bytes);
    }
    assert_true(bytes.size > 5000);
    Reader reader = {buffer_bytes(&bytes)};
    SectionMesh received = {0};
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_decode(&received, &reader, scene_blocks()->count);
        assert_same_mesh(&received, &sent->sections[i]);
    }
    assert_true(reader_finished(&reader));
    section_mesh_free(&received);
    buffer_free(&bytes);
    scene_free(&scene);
}

TEST(the_bytes_are_those_of_the_manual_and_cut_ones_are_refused) {
    Quad quads[] = {{.cell = 0x300, .block = 4, .face = FACE_UP, .size = 0xFF, .light = 0xF0}};
    PlacedShape shapes[] = {{0x421, 9, 1 << FACE_DOWN, {0xF0, 0xF0, 0xF0, 0xF0, 0xF0, 0xF0}}};
    static const uint8_t wanted[] = {1,    0,    1, 0, 0x00, 0x43, 4,    0,    0xFF, 0,    0xF0,
                                     0x21, 0x04, 9, 0, 0x20, 0xF0, 0xF0, 0xF0, 0xF0, 0xF0, 0xF0};
    Buffer bytes = {0};
    section_mesh_encode(&(SectionMesh){{quads, 1}, {shapes, 1}}, &bytes);
    assert_int_equal(bytes.size, sizeof wanted);
    assert_memory_equal(bytes.data, wanted, sizeof wanted);
    for (size_t size = 0; size <= sizeof wanted; size++) {
        assert_int_equal(decodes((Bytes){wanted, size}, 10), size == sizeof wanted);
    }
    buffer_free(&bytes);
}

TEST(what_lies_outside_the_section_or_the_table_is_refused) {
    assert_true(quad_survives((Quad){.cell = 0xEEE, .block = 9, .size = 0x11}));
    assert_false(quad_survives((Quad){.cell = 0xEEE, .block = 10}));
    assert_false(quad_survives((Quad){.cell = 0xEEE, .size = 0x02}));
    assert_false(quad_survives((Quad){.cell = 0xEEE, .size = 0x20}));
    assert_false(quad_survives((Quad){.face = FACE_COUNT}));
    assert_true(shape_survives((PlacedShape){.cell = 0xFFF, .block = 9, .hidden = 63}));
    assert_false(shape_survives((PlacedShape){.cell = SECTION_CELLS}));
    assert_false(shape_survives((PlacedShape){.block = 10}));
    assert_false(shape_survives((PlacedShape){.hidden = 64}));
}

TEST(quads_that_cover_more_faces_than_a_section_has_are_refused) {
    Quad quads[CHUNK_COLUMNS];
    for (int i = 0; i < CHUNK_COLUMNS; i++) {
        quads[i] = (Quad){.cell = (uint16_t)(i * CHUNK_EDGE), .size = 0x0F, .face = FACE_UP};
        quads[i].size |= (uint8_t)((15 - i % CHUNK_EDGE) << 4);
    }
    assert_true(survives((SectionMesh){.quads = {quads, 128}}));
    assert_false(survives((SectionMesh){.quads = {quads, CHUNK_COLUMNS}}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_survive_the_wire_one_after_another),
        cmocka_unit_test(the_bytes_are_those_of_the_manual_and_cut_ones_are_refused),
        cmocka_unit_test(what_lies_outside_the_section_or_the_table_is_refused),
        cmocka_unit_test(quads_that_cover_more_faces_than_a_section_has_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
