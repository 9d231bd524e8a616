/* The files in models/: what they become, and what is refused of them. */
#include "base/compress.h"
#include "protocol/wire/model.h"
#include "tests/support/testing.h"

#define BOX "{box: [0, 0, 0, 1, 1, 1], skin: ff0000}"
#define BODY "parts: {body: {boxes: [" BOX "]}}\n"

static Sources sources;
static Content content;
static CreatureModel model;
static Error error;

static int unload(void **state) {
    (void)state;
    sources_free(&sources);
    content_free(&content);
    buffer_free(&model.skins);
    content = (Content){0};
    model = (CreatureModel){0};
    return 0;
}

static bool load(const char *name, const char *text) {
    (void)unload(NULL);
    sources = sources_with(name, text);
    return content_load(&sources, &(KnownNames){0}, &content, &error);
}

/* Also tries it cut short, which must be refused. */
static void decode(const char *name) {
    ARRAY_EACH (i, &content.assets.list) {
        if (strcmp(content.assets.list.items[i].name, name) != 0) {
            continue;
        }
        const AssetFile *file = map_get(&content.assets.files, content.assets.list.items[i].hash);
        Compressor compressor = {0};
        Bytes bytes;
        assert_true(expand_bytes(&compressor, buffer_bytes(&file->bytes), MODEL_BYTES_MAX, &bytes));
        for (size_t size = 0; size < bytes.size; size += 1 + size / 16) {
            CreatureModel cut = {0};
            assert_false(model_decode((Bytes){bytes.data, size}, &cut));
            buffer_free(&cut.skins);
        }
        assert_true(model_decode(bytes, &model));
        compressor_free(&compressor);
    }
    assert_true(model.box_count > 0);
}

static void assert_pixel(int variant, Face face, int x, const uint8_t colour[4]) {
    size_t skin = model.variants[variant].skins[model.boxes[0].textures[face]];
    assert_memory_equal(model.skins.data + skin * SKIN_BYTES + 4 * x, colour, 4);
}

TEST(variants_swap_colours_and_share_the_rest) {
    ASSERT_OK(load("models/sheep.yaml",
                   "colours: {coat: 804000}\n"
                   "variants: {red: {}, blue: {coat: 0000c8}}\n"
                   "textures:\n"
                   "  fur: [{colours: [coat, coat-50, coat+100], pixels: '012'}]\n"
                   "  face: [fur, {colours: [010203], at: [1, 0], pixels: '0'}]\n"
                   "parts:\n"
                   "  body:\n"
                   "    unless: shorn\n"
                   "    boxes: [{box: [1, 0, 0, 2.5, 1, 1], skin: fur, front: face, top: clear,\n"
                   "             pair: true, only: blue, when: [young, grazing]}]\n"
                   "sounds: {hurt: {sound: splash, pitch: 50}}\n"),
              &error);
    decode("models/sheep");
    assert_pixel(0, FACE_EAST, 3, (uint8_t[]){128, 64, 0, 255});
    assert_pixel(0, FACE_EAST, 1, (uint8_t[]){64, 32, 0, 255});
    assert_pixel(1, FACE_NORTH, 0, (uint8_t[]){0, 0, 200, 255});
    assert_pixel(1, FACE_NORTH, 1, (uint8_t[]){1, 2, 3, 255});
    assert_pixel(1, FACE_NORTH, 2, (uint8_t[]){255, 255, 255, 255});
    assert_int_equal(model.skins.size, 5 * SKIN_BYTES);

    assert_int_equal(model.box_count, 2);
    const ModelBox *twin = &model.boxes[1];
    assert_true(twin->corners[0][0] == -40 && twin->corners[1][0] == -16);
    assert_int_equal(twin->showing.variants, 2);
    assert_int_equal(twin->showing.when, STATE_YOUNG | STATE_FIRST_POSE << POSE_GRAZING);
    assert_int_equal(twin->showing.unless, STATE_SHORN);
    assert_int_equal(model.sounds[VOICE_HURT].pitch, 50);
    assert_string_equal(content.assets.list.items[model.sounds[VOICE_HURT].first_asset].name,
                        "sounds/splash.ogg");
}

TEST(what_is_wrong_is_refused_with_its_line) {
    static const char *const faults[][2] = {
        {"\nparts: {}", "m.yaml:2: parts: a model needs at least one box"},
        {BODY "scale: 2", "m.yaml:2: scale"},
        {"parts:\n  a: {on: b}\n  b: {}", "m.yaml:2: on: no earlier part is named \"b\""},
        {"parts:\n  a: {pivot: [0, 300, 0]}", "m.yaml:2: pivot"},
        {"parts:\n  a: {turn: [1, 2]}", "m.yaml:2: turn: wanted a list of 3"},
        {"parts:\n  a: {boxes: [{box: [1, 0, 0, 0, 1, 1], skin: clear}]}",
         "m.yaml:2: box: wanted the low"},
        {"parts:\n  a: {boxes: [{box: [0, 0, 0, 1, 1, 1], skin: fur}]}",
         "m.yaml:2: skin: wanted a colour as RRGGBB, RRGGBBAA or clear, or a name"},
        {"parts:\n  a: {only: red}", "m.yaml:2: only: \"red\" is not among"},
        {"parts:\n  a: {when: wet}", "m.yaml:2: when"},
        {BODY "variants: {red: {cote: ff0000}}", "m.yaml:2: red: \"cote\" is not among"},
        {BODY "textures: {a: [b], b: [a]}", "m.yaml:2: a: wanted a colour"},
        {BODY "colours: {c: ff0000}\ntextures: {a: [c-101]}", "m.yaml:3: a: after the colour"},
        {BODY "animations: {dance: {}}", "m.yaml:2: animations: unknown key"},
        {BODY "animations: {walk: {every: 0}}", "m.yaml:2: every"},
        {BODY "animations: {walk: {moves: [{part: leg}]}}", "m.yaml:2: part: no earlier part"},
        {BODY "animations: {idle: {moves: [{part: body, x: [1, 2, 3, 4, 5, 6, 7, 8, 9]}]}}",
         "m.yaml:2: x: wanted a number, or a list of 1 to 8"},
        {BODY "sounds: {idle: quack}", "m.yaml:2: idle: there is no file sounds/quack.ogg"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_false(load("models/m.yaml", faults[i][0]));
        assert_contains(error.message, faults[i][1]);
    }
    assert_false(
        load("creatures/elk.yaml", "size: [1, 1]\nhealth: 5\nspeed: [1, 2]\nmodel: moose"));
    assert_contains(error.message, "elk.yaml:4: model: there is no file models/moose.yaml");
}

TEST(every_list_has_its_limit) {
    static const char *const lists[][4] = {
        {"parts: {a: {boxes: [", BOX ",", "]}}", "at most 128 boxes"},
        {"parts: {", "p#: {},", "}", "at most 48 parts"},
        {BODY "variants: {", "v#: {},", "}", "at most 16"},
        {BODY "textures: {", "t#: [clear],", "}", "at most 128 textures"},
        {BODY "animations: {idle: {moves: [", "{part: body, x: 1},", "]}}", "at most 160 axes"},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Buffer text = {0};
        buffer_append_text(&text, lists[i][0]);
        for (int n = 0; n < 200; n++) {
            for (const char *letter = lists[i][1]; *letter; letter++) {
                char number[8];
                text_print(number, sizeof number, "%d", n);
                buffer_append_text(&text, *letter == '#' ? number : (char[]){*letter, 0});
            }
        }
        buffer_append(&text, lists[i][2], strlen(lists[i][2]) + 1);
        assert_false(load("models/m.yaml", (const char *)text.data));
        assert_contains(error.message, lists[i][3]);
        buffer_free(&text);
    }
}

TEST(a_texture_shows_a_tile_or_a_piece_of_one) {
    ASSERT_OK(
        load("models/a.yaml",
             "textures: {whole: [{tile: stone}], piece: [{tile: stone, from: [15, 1]}]}\n" BODY),
        &error);
    decode("models/a");
    const Colour *stone = content.tiles.items[tiles_find(&content.tiles, "stone")].pixels;
    const Colour *piece = (const Colour *)(model.skins.data + SKIN_BYTES);
    assert_memory_equal(model.skins.data, stone, SKIN_BYTES);
    assert_memory_equal(piece, &stone[TILE_EDGE + 15], sizeof *piece);
    assert_int_equal(piece[1].alpha, 0);
    assert_false(load("models/a.yaml", "textures: {fur: [{tile: pelt}]}\n" BODY));
    assert_contains(error.message, "a tile named \"pelt\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_texture_shows_a_tile_or_a_piece_of_one, unload),
        cmocka_unit_test(variants_swap_colours_and_share_the_rest),
        cmocka_unit_test(what_is_wrong_is_refused_with_its_line),
        cmocka_unit_test(every_list_has_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
