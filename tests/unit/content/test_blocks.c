#include "tests/support/testing.h"

static const Block *block_named(const char *text) {
    return &default_content()->blocks.items[block_id(text)];
}

TEST(the_documented_blocks_exist) {
    static const char *const names[] = {
        "bedrock",  "stone",      "dirt",       "grass",    "sand",     "sandstone",
        "gravel",   "planks",     "log",        "leaves",   "glass",    "water",
        "chest",    "coke_brick", "coal_ore",   "iron_ore", "hematite", "titanomagnetite",
        "gibbsite", "oil",        "cobblestone"};
    assert_int_equal(block_id("air"), BLOCK_AIR);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(block_is_named(block_named(names[i]), names[i]));
    }
}

TEST(states_are_read_in_any_order_and_case_and_default_to_the_first) {
    assert_string_equal(block_named("Planks_Stairs[Half=top, facing=EAST]")->text,
                        "planks_stairs[facing=east,half=top]");
    assert_string_equal(block_named("planks_stairs")->text,
                        "planks_stairs[facing=north,half=bottom]");
}

TEST(a_facing_turns_boxes_and_tiles) {
    const BlockBox upper_step = {{8, 8, 0}, {16, 16, 16}};
    assert_memory_equal(&block_named("planks_stairs[facing=east]")->boxes[1], &upper_step,
                        sizeof upper_step);
    assert_int_equal(block_named("chest[facing=west]")->tiles[FACE_WEST],
                     block_named("chest[facing=north]")->tiles[FACE_NORTH]);
    assert_int_equal(block_named("log[axis=x]")->tiles[FACE_EAST],
                     block_named("log[axis=y]")->tiles[FACE_UP]);
}

TEST(mirroring_comes_before_turning) {
    const BlockTable *blocks = &default_content()->blocks;
    assert_int_equal(
        block_transformed(blocks, block_id("chest[facing=east]"), (Transform){1, true}),
        block_id("chest[facing=north]"));
    assert_int_equal(block_transformed(blocks, block_id("log[axis=x]"), (Transform){3, false}),
                     block_id("log[axis=z]"));
}

TEST(a_world_keeps_its_ids_and_its_undefined_blocks) {
    char *names[] = {"air", "marble[cut=fine]", "dirt"};
    Content content;
    Error error;
    ASSERT_OK(content_load(default_sources(), &(KnownNames){{names, 3}}, &content, &error), &error);
    assert_string_equal(content.blocks.items[1].text, "marble[cut=fine]");
    assert_true(content.blocks.items[1].missing);
    assert_string_equal(content.blocks.items[2].text, "dirt");
    assert_false(content.blocks.items[2].missing);
    assert_int_equal(content.blocks.count, default_content()->blocks.count + 1);
    BlockId id;
    assert_true(block_table_find(&content.blocks, "marble", &id, &error));
    assert_false(block_table_find_defined(&content.blocks, "marble", &id, &error));
    content_free(&content);
}

TEST(the_table_survives_the_wire_and_a_cut_one_is_refused) {
    const BlockTable *sent = &default_content()->blocks;
    Buffer bytes = {0}, again = {0};
    block_table_encode(sent, &bytes);
    BlockTable received;
    assert_true(block_table_decode(buffer_bytes(&bytes), &received));
    assert_int_equal(received.items[block_id("chest")].turned, block_id("chest[facing=east]"));
    assert_true(received.items[block_id("ladder")].climbable);
    block_table_encode(&received, &again);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.data, bytes.data, bytes.size);
    block_table_free(&received);
    for (size_t size = 0; size < bytes.size; size += 97) {
        assert_false(block_table_decode((Bytes){bytes.data, size}, &received));
    }
    buffer_free(&bytes);
    buffer_free(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_blocks_exist),
        cmocka_unit_test(states_are_read_in_any_order_and_case_and_default_to_the_first),
        cmocka_unit_test(a_facing_turns_boxes_and_tiles),
        cmocka_unit_test(mirroring_comes_before_turning),
        cmocka_unit_test(a_world_keeps_its_ids_and_its_undefined_blocks),
        cmocka_unit_test(the_table_survives_the_wire_and_a_cut_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
