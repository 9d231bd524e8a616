#include "protocol/voxel/chunk.h"
#include "tests/support/testing.h"

enum { IDS = 1000 };

static BlockId expected[CHUNK_CELLS], actual[CHUNK_CELLS];

/* Its sections need every width of cell. */
static Chunk *random_chunk(uint64_t *random) {
    static const int kinds[CHUNK_SECTIONS] = {1,   2,   3,   4, 5, 16, 17, 255,
                                              256, 257, IDS, 1, 2, 4,  9,  1};
    Chunk *chunk = chunk_create();
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        expected[cell] = (BlockId)random_below(random, kinds[cell / SECTION_CELLS]);
    }
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_pack(&chunk->sections[i], &expected[i * SECTION_CELLS]);
    }
    return chunk;
}

static void assert_holds_expected(const Chunk *chunk) {
    chunk_unpack(chunk, actual);
    assert_memory_equal(actual, expected, sizeof expected);
    for (int cell = 0; cell < CHUNK_CELLS; cell += 7) {
        assert_int_equal(chunk_get(chunk, cell), expected[cell]);
    }
}

static Chunk *decode(Bytes bytes, size_t id_count) {
    Reader reader = {bytes};
    Chunk *chunk = chunk_create();
    chunk_decode_blocks(chunk, &reader, id_count);
    if (!reader_finished(&reader)) {
        chunk_release(chunk);
        return NULL;
    }
    return chunk;
}

TEST(a_chunk_holds_what_was_set_and_survives_encoding) {
    uint64_t random = 1;
    Chunk *chunk = random_chunk(&random);
    for (int round = 0; round < 8; round++) {
        assert_holds_expected(chunk);
        Buffer bytes = {0};
        chunk_encode_blocks(chunk, &bytes);
        chunk_release(chunk);
        chunk = decode(buffer_bytes(&bytes), IDS);
        assert_non_null(chunk);
        buffer_free(&bytes);
        for (int edit = 0; edit < 4 << round; edit++) {
            int cell = random_below(&random, CHUNK_CELLS);
            expected[cell] = (BlockId)random_below(&random, IDS);
            chunk_set(chunk, cell, expected[cell]);
        }
    }
    chunk_release(chunk);
}

TEST(a_snapshot_does_not_see_later_changes) {
    uint64_t random = 2;
    Chunk *chunk = random_chunk(&random), *snapshot = chunk_retain(chunk);
    chunk_set(chunk_make_writable(&chunk), 5000, 999);
    assert_int_equal(chunk_get(chunk, 5000), 999);
    assert_holds_expected(snapshot);
    chunk_release(snapshot);
    chunk_release(chunk);
}

TEST(damaged_bytes_never_yield_an_unknown_block) {
    uint64_t random = 3;
    Chunk *chunk = random_chunk(&random);
    Buffer bytes = {0};
    chunk_encode_blocks(chunk, &bytes);
    chunk_release(chunk);
    assert_null(decode(buffer_bytes(&bytes), IDS - 1));
    assert_null(decode((Bytes){bytes.data, bytes.size - 1}, IDS));
    int refused = 0;
    for (int round = 0; round < 200; round++) {
        uint8_t *byte = &bytes.data[random_below(&random, round % 2 ? 600 : (int)bytes.size)];
        uint8_t before = *byte;
        *byte = (uint8_t)random_below(&random, 256);
        chunk = decode(buffer_bytes(&bytes), IDS);
        refused += !chunk;
        for (int cell = 0; chunk && cell < CHUNK_CELLS; cell += 3) {
            assert_true(chunk_get(chunk, cell) < IDS);
        }
        chunk_release(chunk);
        *byte = before;
    }
    assert_true(refused > 0);
    buffer_free(&bytes);
}

TEST(negative_blocks_round_down_to_their_chunk) {
    BlockPos block = {-1, 255, -WORLD_EDGE};
    ChunkPos chunk = chunk_containing(block);
    assert_true(chunk_same(chunk, (ChunkPos){-1, -WORLD_EDGE_CHUNKS}));
    assert_true(block_same(block_of_cell(chunk, cell_of(block)), block));
}

TEST(a_state_is_known_by_its_whole_key_and_value) {
    Block block = {.text = "gate[half_open=true,hinge_axis=x,open=false,facing=up]"};
    assert_true(block_has_state(&block, "open", "false") &&
                block_has_state(&block, "half_open", NULL));
    assert_false(block_has_state(&block, "open", "true") || block_has_state(&block, "axis", NULL) ||
                 block_has_state(&block, "half", NULL) || block_has_state(&block, "facing", "u"));
    assert_string_equal(block_open_after_use(&block), "true");
    assert_int_equal(block_facing(&block), FACE_UP);
}

TEST(a_compacted_section_keeps_no_trace_of_what_it_held) {
    uint64_t random = 1;
    for (int kept = 1; kept <= 243; kept *= 3) {
        Chunk *chunk = random_chunk(&random);
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            expected[cell] = (BlockId)(expected[cell] % kept);
            chunk_set(chunk, cell, expected[cell]);
        }
        for (int i = 0; i < CHUNK_SECTIONS; i++) {
            Section *section = &chunk->sections[i], fresh = {0};
            section_pack(&fresh, &expected[i * SECTION_CELLS]);
            section_compact(section);
            assert_int_equal(section->bits, fresh.bits);
            assert_int_equal(section->palette_size, fresh.palette_size);
            for (int entry = 1; entry < section->palette_size; entry++) {
                assert_true(section->palette[entry - 1] < section->palette[entry]);
            }
            section_fill(&fresh, BLOCK_AIR);
        }
        assert_holds_expected(chunk);
        chunk_release(chunk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_holds_what_was_set_and_survives_encoding),
        cmocka_unit_test(a_snapshot_does_not_see_later_changes),
        cmocka_unit_test(damaged_bytes_never_yield_an_unknown_block),
        cmocka_unit_test(negative_blocks_round_down_to_their_chunk),
        cmocka_unit_test(a_state_is_known_by_its_whole_key_and_value),
        cmocka_unit_test(a_compacted_section_keeps_no_trace_of_what_it_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
