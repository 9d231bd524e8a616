/* The files that mods have brought: mod.yaml with its settings, extend.yaml, creatures, trades,
 * translations, pictures, and what blocks do. Each is read on top of the default tables. */
#include <unistd.h>

#include "server/content/mods/mod.h"
#include "tests/fuzz/fuzz.h"

#define MODS_DIR CONTENT_DIR "/../mods/"

static char folder[] = P_tmpdir "/hamlet-fuzz-XXXXXX";
static char *manifest;

/* Each setting is then given its own name, and a list, as a host's values. */
static bool load_manifest(const Sources *sources, const Definitions *all, Error *error) {
    (void)all;
    FILE *file = fopen(manifest, "wb");
    Bytes text = buffer_bytes(&sources->items[0].text);
    assert_true(file && (!text.size || fwrite(text.data, text.size, 1, file) == 1));
    assert_int_equal(fclose(file), 0);
    Mod mod;
    bool loaded = mod_read(folder, MOD_FOLDER, &mod, error);
    for (void *at = loaded ? json_object_iter(mod.settings.rules) : NULL; at;
         at = json_object_iter_next(mod.settings.rules, at)) {
        const char *name = json_object_iter_key(at);
        explained(mod_settings_set(&mod.settings, name, name, error), error);
        explained(mod_settings_set(&mod.settings, name, "1, -2.5", error), error);
    }
    mod_free(&mod);
    return loaded;
}

static bool load_creatures(const Sources *sources, const Definitions *all, Error *error) {
    (void)sources;
    const Content *stock = default_content();
    CreatureNames names = {&stock->blocks, &stock->items, (const char *[]){"forest", NULL},
                           (const char *[]){"smithy", NULL}};
    CreatureKinds kinds = {0};
    Trades trades = {0};
    bool loaded = creature_kinds_load(all, &names, &kinds, error) &&
                  trades_load(all, &stock->items, &kinds, &trades, error);
    ARRAY_FREE(&trades);
    creature_kinds_free(&kinds);
    return loaded;
}

static bool load_translations(const Sources *sources, const Definitions *all, Error *error) {
    (void)all;
    Translations translations = {0};
    bool loaded = translations_load(sources, &translations, error);
    for (size_t i = 0; loaded && i < translations.all.count; i++) {
        const Translation *it = &translations.all.items[i];
        assert_string_equal(translations_find(&translations, it->folder, it->language, it->source),
                            it->text);
    }
    translations_free(&translations);
    return loaded;
}

static bool load_tiles(const Sources *sources, const Definitions *all, Error *error) {
    (void)sources;
    Tiles tiles = {0};
    bool loaded = tiles_load(all, &tiles, error);
    tiles_free(&tiles);
    return loaded;
}

static bool load_behaviours(const Sources *sources, const Definitions *all, Error *error) {
    (void)sources;
    const Content *stock = default_content();
    RuleTable rules = {0};
    BlockTable blocks = stock->blocks;
    blocks.items = memory_copy(blocks.items, blocks.count * sizeof(Block)); /* which it changes */
    bool loaded = block_rules_load(all, &blocks, &stock->items, &rules, error);
    free(blocks.items);
    block_rules_free(&rules);
    return loaded;
}

static bool load_stations(const Sources *sources, const Definitions *all, Error *error) {
    (void)sources;
    const Content *stock = default_content();
    BlockStations stations = {0};
    bool loaded = block_stations_load(all, &stock->blocks, &stock->items, &stations, error);
    block_stations_free(&stations);
    return loaded;
}

static const char boar[] =
    "name: Boar\nmodel: pig\nsize: [0.9, 0.9]\nhealth: 14\nspeed: [1.4, 4]\nfeed: [potatoes]\n"
    "drops: {raw_pork: [1, 2]}\nappears: {in: herds, biomes: [forest], herd: [1, 3]}\n"
    "variants: {red: {weight: 3, fleece: {wool: [1, 3]}}}\n"
    "behaviours: [flee, trade, follow: {items: [potatoes]}, own: {a: 1, b: c}, wander]\n";

static const struct {
    const char *name;
    bool (*load)(const Sources *sources, const Definitions *all, Error *error);
    const char *text, *path;         /* of its seed */
    const char *beside, *other_text; /* another file; without a text, the default of that name */
} files[] = {
    {MANIFEST_FILE, load_manifest, .path = MODS_DIR "spleef/mod.yaml"},
    {"creatures/boar.yaml", load_creatures, boar},
    {"creatures/imp.yaml", load_creatures,
     "model: pig\nsize: [1, 1]\nhealth: 9\nspeed: [1, 4]\nappears: {in: dark}\n"
     "behaviours: [hunt: {damage: 3, shoots: true}, graze: {blocks: [grass]}]\n"},
    {"trades/a.yaml", load_creatures,
     "a: {by: boar red, takes: {coin: 9, stick: 1}, gives: {bread: 1}, stock: 2}\n",
     .beside = "creatures/boar.yaml", boar},
    {"translations/de.yaml", load_translations, .path = MODS_DIR "shop/translations/de.yaml"},
    {"tiles/ruby.png", load_tiles, .path = MODS_DIR "rubies/tiles/ruby.png"},
    {"blocks/growing.yaml", load_behaviours, .path = CONTENT_DIR "/blocks/growing.yaml"},
    {"extend.yaml", load_stations,
     "stations:\n  furnace: {fuels: {wool: 50, coal: ~}, recipes: {a: {takes: {dirt: 1},"
     " gives: {sand: 1}, ticks: 9}}}\n",
     .beside = "stations/furnace.yaml"},
};

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    size_t kind = read_number(&reader, 1) % COUNT_OF(files);
    const char *name = files[kind].name, *beside = files[kind].beside;
    Sources sources = {0};
    Source file = {text_copy(name), text_copy(name), .folder = DEFAULT_FOLDER + 1};
    buffer_append(&file.text, reader.rest.data, reader.rest.size);
    sources_add(&sources, file);
    if (files[kind].other_text) {
        sources_write(&sources, DEFAULT_FOLDER + 1, beside, files[kind].other_text);
    } else if (beside) {
        sources_add(&sources, source_copy(sources_find(default_sources(), beside)));
    }
    Definitions all;
    Error error = {""};
    bool loaded = definitions_open(&all, &sources, READER_GAME, &error) &&
                  files[kind].load(&sources, &all, &error);
    definitions_free(&all);
    sources_free(&sources);
    return explained(loaded, &error);
}

static void remove_folder(void) {
    (void)unlink(manifest); /* it may not be there */
    assert_int_equal(rmdir(folder), 0);
}

void fuzz_seeds(Seeds *seeds) {
    assert_non_null(mkdtemp(folder));
    manifest = text_format("%s/" MANIFEST_FILE, folder);
    assert_int_equal(atexit(remove_folder), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Source source = {0};
        Error error;
        ASSERT_OK(files[i].text || source_read(files[i].path, &source, &error), &error);
        seeds_add(seeds, (int)i,
                  files[i].text ? bytes_of_text(files[i].text) : buffer_bytes(&source.text));
        source_free(&source);
    }
}
