#include <png.h>

#include "base/text.h"
#include "tests/support/testing.h"

static bool load_with(const char *name, const char *text, Content *content, Error *error) {
    Sources sources = sources_with(name, text);
    bool loaded = content_load(&sources, &(KnownNames){0}, content, error);
    sources_free(&sources);
    return loaded;
}

static void assert_refused(const char *name, const char *text, const char *reason) {
    Content content;
    Error error;
    assert_false(load_with(name, text, &content, &error));
    assert_contains(error.message, reason);
    content_free(&content);
}

static const Tile *tile_named(const Content *content, const char *name) {
    int number = tiles_find(&content->tiles, name);
    assert_true(number >= 0);
    return &content->tiles.items[number];
}

static void assert_colour(Colour colour, uint32_t wanted) {
    assert_int_equal(
        (uint32_t)colour.red << 24 | colour.green << 16 | colour.blue << 8 | colour.alpha, wanted);
}

TEST(every_default_block_has_drawn_tiles_and_opaque_cubes_have_no_holes) {
    const Content *content = default_content();
    assert_string_equal(content->tiles.items[0].name, "missing");
    ARRAY_EACH (i, &content->tiles) {
        if (content->tiles.items[i].improvised) {
            fail_msg("no file in tiles/ defines %s", content->tiles.items[i].name);
        }
    }
    ARRAY_EACH (id, &content->blocks) {
        const Block *block = &content->blocks.items[id];
        for (int face = 0; face < FACE_COUNT && block->hides; face++) {
            assert_int_equal(content->tiles.items[block->tiles[face]].mean.alpha, 255);
        }
    }
}

TEST(the_atlas_shows_each_tile_in_its_place) {
    const Content *content = default_content();
    Bytes png = buffer_bytes(&content->atlas_png);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, png.data, png.size));
    image.format = PNG_FORMAT_RGBA;
    Colour *pixels = memory_alloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_int_equal(atlas_row_count(png) * TILE_EDGE, image.height);
    assert_int_equal(atlas_row_count((Bytes){png.data, 23}), 0);
    assert_int_equal(atlas_row_count((Bytes){png.data + 1, png.size - 1}), 0);
    ARRAY_EACH (n, &content->tiles) {
        for (int at = 0; at < TILE_PIXELS; at++) {
            const Colour *drawn = &content->tiles.items[n].pixels[at];
            const Colour *shown = &pixels[(n / 16 * 16 + at / 16) * 256 + n % 16 * 16 + at % 16];
            assert_int_equal(shown->alpha, drawn->alpha);
            assert_memory_equal(shown, drawn->alpha ? drawn : &content->tiles.items[n].mean, 3);
        }
    }
    free(pixels);
}

TEST(layers_repeat_blend_and_build_on_tiles_of_any_file) {
    Content content;
    Error error;
    ASSERT_OK(load_with("tiles/a.yaml",
                        "stripes: [{colours: [ff0000, 0000FF], pixels: '01'}]\n"
                        "marked: [stripes, {colours: [ffffff33], at: [2, 1], pixels: '0.'}]\n"
                        "speckled: [{noise: [000000, clear, clear, clear], blotch: [2, 2]}]\n"
                        "rock: [stone]\n",
                        &content, &error),
              &error);
    const Tile *marked = tile_named(&content, "marked");
    assert_colour(marked->pixels[16], 0xFF0000FF);
    assert_colour(marked->pixels[18], 0xFF3333FF);
    assert_colour(marked->pixels[19], 0x0000FFFF);
    assert_colour(marked->pixels[20], 0xFF0000FF);
    assert_colour(tile_named(&content, "stripes")->mean, 0x7F007FFF);
    assert_in_range(tile_named(&content, "speckled")->mean.alpha, 60, 70);
    assert_memory_equal(tile_named(&content, "rock")->pixels,
                        tile_named(default_content(), "stone")->pixels, sizeof marked->pixels);
    content_free(&content);
}

TEST(a_new_block_without_a_tile_gets_a_plain_one) {
    Content content;
    Error error;
    ASSERT_OK(load_with("blocks/mine.yaml", "marble:\nslate:\n", &content, &error), &error);
    BlockId marble;
    ASSERT_OK(block_table_find(&content.blocks, "marble", &marble, &error), &error);
    const Tile *tile = &content.tiles.items[content.blocks.items[marble].tiles[FACE_UP]];
    assert_true(tile->improvised);
    assert_int_equal(tile->pixels[77].alpha, 255);
    assert_memory_not_equal(&tile->mean, &tile_named(&content, "slate")->mean, sizeof(Colour));
    content_free(&content);
}

TEST(mistakes_are_refused_with_file_and_line) {
    static const char *const cases[][2] = {
        {"a: [stone]\na: [dirt]", "z.yaml:2: the tile a is defined twice"},
        {"a:", "a: wanted a list of 1 to 16 layers"},
        {"a: [stoen]", "z.yaml:1: a: there is no tile named \"stoen\""},
        {"a: [b]\nb: [a, a, a]", "in a circle"},
        {"a: [{colours: [ffffff]}]", "has \"noise\" or \"pixels\""},
        {"a: [{noise: [fff]}]", "wanted a colour as RRGGBB"},
        {"a: [{noise: []}]", "1 to 10 colours"},
        {"a: [{noise: [ffffff], blotch: [3, 2]}]", "1, 2, 4, 8 or 16"},
        {"a: [{noise: [ffffff], gain: 3}]", "unknown key"},
        {"a: [{pixels: '0'}]", "\"colours\" is missing"},
        {"a: [{colours: [ffffff], pixels: ''}]", "1 to 16 rows"},
        {"a: [{colours: [ffffff], pixels: '00000000000000000'}]", "1 to 16 rows"},
        {"a: [{colours: [ffffff], pixels: '00', at: [15, 0]}]", "leave the tile"},
        {"a:\n- colours: [ffffff]\n  pixels: |\n    00\n    0\n", "z.yaml:5: pixels: wanted 1 to"},
        {"a:\n- colours: [ffffff]\n  pixels: |\n    00\n    01\n", "z.yaml:5: pixels: pixel 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused("tiles/z.yaml", cases[i][0], cases[i][1]);
    }
    assert_refused("blocks/mine.yaml", "marble:\nslate: {tiles: marble}",
                   "blocks/mine.yaml:2: tiles: no file in tiles/ defines a tile named \"marble\"");
}

TEST(more_tiles_than_the_atlas_holds_are_refused) {
    Buffer text = {0};
    for (int i = 0; i < TILES_MAX; i++) {
        char line[32];
        text_print(line, sizeof line, "t%d: [stone]\n", i);
        buffer_append(&text, line, strlen(line));
    }
    buffer_number(&text, 0, 1);
    assert_refused("tiles/z.yaml", (const char *)text.data, "more than 4096 tiles");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_block_has_drawn_tiles_and_opaque_cubes_have_no_holes),
        cmocka_unit_test(the_atlas_shows_each_tile_in_its_place),
        cmocka_unit_test(layers_repeat_blend_and_build_on_tiles_of_any_file),
        cmocka_unit_test(a_new_block_without_a_tile_gets_a_plain_one),
        cmocka_unit_test(mistakes_are_refused_with_file_and_line),
        cmocka_unit_test(more_tiles_than_the_atlas_holds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
