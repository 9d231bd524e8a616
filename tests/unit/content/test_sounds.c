/* Sound files, materials, and what is refused of them. */
#include "server/content/assets/sounds.h"
#include "tests/support/testing.h"

enum { MINE = DEFAULT_FOLDER + 1, OTHER };

static Sources sources;
static Content content;
static SoundTable table;
static Error error;

static int unload(void **state) {
    (void)state;
    sources_free(&sources);
    content_free(&content);
    sound_table_free(&table);
    content = (Content){0};
    return 0;
}

static void begin(const char *name, const char *text) {
    (void)unload(NULL);
    sources = sources_with(name, text);
}

static Bytes splash(void) {
    return buffer_bytes(&sources_find(default_sources(), "sounds/splash.ogg")->text);
}

static void add_sound(int folder, const char *name) {
    Source file = {text_copy(name), text_copy(name), .folder = folder};
    buffer_append(&file.text, splash().data, splash().size);
    sources_add(&sources, file);
}

static bool load(void) {
    if (!content_load(&sources, &(KnownNames){0}, &content, &error)) {
        return false;
    }
    const AssetFile *file = map_get(&content.assets.files, content.assets.list.items[0].hash);
    assert_true(sound_table_decode(buffer_bytes(&file->bytes), &table));
    return true;
}

static const char *file_of(Sound sound) {
    return sound.variants ? content.assets.list.items[sound.first_asset].name + strlen("sounds/")
                          : "";
}

static Sound sound_of(const char *block, SoundOccasion occasion) {
    BlockId id;
    ASSERT_OK(block_table_find(&content.blocks, block, &id, &error), &error);
    return sound_of_block(&table, id, occasion);
}

TEST(a_block_has_the_material_that_it_names_or_else_a_likely_one) {
    begin("blocks/mine.yaml", "plain: {}\nbeam: {dig: {tool: axe}}\nmud: {dig: {tool: shovel}}\n"
                              "herb: {shape: cross}\nsap: {shape: liquid}\nvoid: {shape: none}\n"
                              "gem: {material: glass, tags: [wool]}\n"
                              "felt: {tags: [wool]}\ngong: {tags: [wool, loud]}\n");
    sources_write(&sources, MINE, "materials/mine.yaml",
                  "brass: {tags: [loud], step: {sound: Bong, volume: 40, pitch: 120}, land: none}");
    add_sound(MINE, "sounds/bong.1.ogg");
    add_sound(MINE, "sounds/bong.ogg");
    add_sound(MINE, "sounds/bongo.ogg");
    ASSERT_OK(load(), &error);
    static const char *const breaks[][2] = {
        {"plain", "stone_break.ogg"}, {"beam", "wood_break.ogg"},
        {"mud", "gravel_step.1.ogg"}, {"herb", "grass_step.1.ogg"},
        {"sap", "swim.1.ogg"},        {"void", ""},
        {"gem", "glass_break.ogg"},   {"felt", "sand_step.ogg"},
        {"gong", "bong.1.ogg"},       {"door[open=true]", "wood_break.ogg"}};
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        assert_string_equal(file_of(sound_of(breaks[i][0], SOUND_BREAK)), breaks[i][1]);
    }
    Sound shut = sound_of("gong", SOUND_SHUT);
    assert_true(shut.variants == 2 && shut.volume == 40 && shut.pitch == 120);
    assert_int_equal(sound_of("gong", SOUND_LAND).variants + sound_of("gong", SOUND_FLOW).variants,
                     0);
}

TEST(a_hosts_sound_replaces_every_variant_and_a_machine_has_a_default) {
    begin("multiblocks/mill.yaml",
          "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: hay}\nlayers: [BB]\n"
          "recipes: {sand: {takes: {gravel: 1}, ticks: 5}}");
    add_sound(MINE, "sounds/stone_step.ogg");
    ASSERT_OK(load(), &error);
    assert_int_equal(sound_of("stone", SOUND_STEP).variants, 1);
    assert_string_equal(file_of(sound_of("stone", SOUND_STEP)), "stone_step.ogg");
    const WorkSound *mill = &table.machines.items[table.machines.count - 1];
    assert_string_equal(mill->name, "mill");
    assert_string_equal(file_of(mill->sound), "machine.ogg");
}

TEST(what_is_wrong_is_refused_with_its_place) {
    static const char *const faults[][3] = {
        {"blocks/b.yaml", "\ngem: {material: crystal}",
         "b.yaml:2: material: no file in materials/"},
        {"materials/m.yaml", "tin:\n  step: ting",
         "m.yaml:2: step: there is no file sounds/ting.ogg"},
        {"materials/m.yaml", "tin:\n  tags: [gongz]", "m.yaml:2: tags: no block has the tag"},
        {"materials/m.yaml", "tin: {stomp: splash}", "m.yaml:1"},
        {"materials/m.yaml", "tin:\n  step: {sound: splash, pitch: 900}", "m.yaml:2"},
        {"stations/hay.yaml", "recipes: {}\nsound: whirr", "hay.yaml:2: sound: there is no file"},
        {"stations/hay.yaml", "recipes: {}\nworking_look: torch", "hay.yaml:2"},
        {"sounds/ting.ogg", "RIFF....WAVE", "sounds/ting.ogg: it is not Ogg Vorbis"},
        {"sounds/my ting.ogg", "", "my ting.ogg: call it NAME.ogg"},
        {"sounds/ting.loud.ogg", "", "ting.loud.ogg: call it NAME.ogg"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        begin(faults[i][0], faults[i][1]);
        assert_false(load());
        assert_contains(error.message, faults[i][2]);
    }
    begin("blocks/none.yaml", "");
    add_sound(MINE, "sounds/ting.1.ogg");
    add_sound(OTHER, "sounds/ting.2.ogg");
    assert_false(load());
    assert_contains(error.message, "ting.1.ogg and sounds/ting.2.ogg define one sound");
}

static void seal_page(uint8_t *page) {
    size_t size = 27U + page[26];
    for (int i = 0; i < page[26]; i++) {
        size += page[27 + i];
    }
    memset(page + 22, 0, 4);
    uint32_t crc = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        crc = crc << 1 ^ ((crc >> 31 ^ page[bit / 8] >> (7 - bit % 8)) & 1 ? 0x04C11DB7U : 0);
    }
    for (int i = 0; i < 4; i++) {
        page[22 + i] = (uint8_t)(crc >> 8 * i);
    }
}

TEST(a_file_is_whole_and_within_the_limits) {
    Bytes file = splash();
    assert_true(sound_file_check(file, &error));
    uint8_t *copy = memory_copy(file.data, file.size);
    for (size_t at = 0; at < file.size; at += 37) {
        assert_false(sound_file_check((Bytes){copy, at}, &error));
        copy[at] ^= 4;
        assert_false(sound_file_check((Bytes){copy, file.size}, &error));
        copy[at] ^= 4;
    }
    size_t last = file.size - 4,
           comments = (size_t)((uint8_t *)memmem(copy, 200, "\3vorbis", 7) - copy);
    while (memcmp(copy + last, "OggS", 4) != 0) {
        last--;
    }
    const struct {
        size_t page, at;
        uint8_t value;
        const char *cause;
    } edits[] = {{0, 39, 6, "6 channels"},
                 {0, 42, 1, "87586 samples a second"},
                 {last, last + 8, 11, "it lasts 33."},
                 {58, comments + 10, 255, "damaged"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        memcpy(copy, file.data, file.size);
        copy[edits[i].at] = edits[i].value;
        seal_page(copy + edits[i].page);
        assert_false(sound_file_check((Bytes){copy, file.size}, &error));
        assert_contains(error.message, edits[i].cause);
    }
    free(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_has_the_material_that_it_names_or_else_a_likely_one),
        cmocka_unit_test(a_hosts_sound_replaces_every_variant_and_a_machine_has_a_default),
        cmocka_unit_test(what_is_wrong_is_refused_with_its_place),
        cmocka_unit_test(a_file_is_whole_and_within_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
