/* Templates, the other content files, and settings. The first byte picks the file that the rest
 * stands for, and only as much is loaded as that file needs. */
#include "server/content/assets/sounds.h"
#include "server/content/blocks.h"
#include "server/content/creatures/models.h"
#include "server/content/generator_files.h"
#include "server/content/loot.h"
#include "server/content/settings.h"
#include "server/tools/import/import_table.h"
#include "server/worldgen/generator.h"
#include "tests/fuzz/fuzz.h"

enum { PICK_REMOVALS = 253, PICK_STRUCTURE, PICK_SETTINGS };

static void add_defaults(Sources *sources, const char *prefix) {
    ARRAY_EACH (i, default_sources()) {
        const Source *file = &default_sources()->items[i];
        if (text_starts_with(file->name, prefix)) {
            sources_add(sources, source_copy(file));
        }
    }
}

static bool load_tiles(Sources *sources, Error *error) {
    Tiles tiles = {0};
    Definitions all;
    add_defaults(sources, "tiles/");
    bool loaded =
        definitions_open(&all, sources, READER_GAME, error) && tiles_load(&all, &tiles, error);
    definitions_free(&all);
    tiles_free(&tiles);
    return loaded;
}

/* What the server sends of them, a client must accept. */
static bool load_tables(Sources *sources, Error *error) {
    Content content = {0}, decoded = {0};
    Definitions all;
    add_defaults(sources, "blocks/");
    add_defaults(sources, "items/");
    ARRAY_EACH (i, &default_content()->tiles) {
        Tile tile = default_content()->tiles.items[i];
        tile.name = text_copy(tile.name);
        ARRAY_PUSH(&content.tiles, tile);
    }
    bool loaded =
        definitions_open(&all, sources, READER_GAME, error) &&
        blocks_load(&all, &(KnownNames){0}, (char *[]){"ruin", NULL}, &content.blocks,
                    &content.tiles, error) &&
        items_load(&all, &(TextList){0}, &content.blocks, &content.tiles, &content.items, error);
    if (loaded) {
        Buffer sent = {0};
        block_table_encode(&content.blocks, &sent);
        assert_true(block_table_decode(buffer_bytes(&sent), &decoded.blocks));
        sent.size = 0;
        item_table_encode(&content.items, &sent);
        assert_true(item_table_decode(buffer_bytes(&sent), content.blocks.count, &decoded.items));
        buffer_free(&sent);
    }
    definitions_free(&all);
    content_free(&decoded);
    content_free(&content);
    return loaded;
}

/* The caller frees the profile, on failure too. */
static bool merge_profile(Sources *sources, Profile *profile, Error *error) {
    Sources files = {0};
    bool merged = generator_files_merge(sources, default_content(), &files, error);
    *profile = profile_create("1", TERRAIN_NORMAL, true, &files);
    sources_free(&files);
    return merged;
}

/* Whatever rules are accepted must make land. */
static bool load_generator(Sources *sources, Error *error) {
    add_defaults(sources, "worldgen.yaml");
    add_defaults(sources, "buildings/");
    Profile profile;
    Generator *generator =
        merge_profile(sources, &profile, error)
            ? generator_create(&profile, &default_content()->blocks, (Simd)0, error)
            : NULL;
    profile_free(&profile);
    if (!generator) {
        return false;
    }
    Column spawn = generator_spawn(generator);
    chunk_release(generate_chunk(generator, chunk_containing((BlockPos){spawn.x, 0, spawn.z})));
    generator_destroy(generator);
    return true;
}

static bool load_loot(Sources *sources, Error *error) {
    add_defaults(sources, "loot.yaml");
    Profile profile;
    Loot loot = {0};
    bool loaded = merge_profile(sources, &profile, error) &&
                  loot_load(&profile, &default_content()->items, &loot, error);
    if (loaded && loot.count) {
        Stack slots[9] = {0};
        loot_roll(&loot, &profile, &default_content()->items, loot.items[0].table, (BlockPos){0},
                  slots, COUNT_OF(slots));
    }
    ARRAY_FREE(&loot);
    profile_free(&profile);
    return loaded;
}

static bool load_removals(Sources *sources, Error *error) {
    add_defaults(sources, "");
    Content content;
    bool loaded = content_load(sources, &(KnownNames){0}, &content, error);
    content_free(&content);
    return loaded && load_generator(sources, error);
}

static bool load_import_table(Sources *sources, Error *error) {
    ImportTable table;
    bool loaded = import_table_load(sources, default_content(), &table, error);
    import_table_free(&table);
    return loaded;
}

/* Recipes, stations, multiblocks and structures, which rest on the default blocks and items. */
static bool load_sounds(Sources *sources, Error *error) {
    Assets assets = {0};
    Definitions all;
    add_defaults(sources, "sounds/");
    bool loaded = definitions_open(&all, sources, READER_GAME, error) &&
                  sounds_load(sources, &all, &default_content()->blocks, &assets, error) &&
                  models_load(&all, &default_content()->tiles, &assets, error);
    definitions_free(&all);
    assets_free(&assets);
    return loaded;
}

static bool load_rest(Sources *sources, Error *error) {
    const BlockTable *blocks = &default_content()->blocks;
    const ItemTable *items = &default_content()->items;
    Content content = {0};
    Definitions all;
    bool loaded = definitions_open(&all, sources, READER_GAME, error) &&
                  crafting_load(&all, items, blocks, &content.crafting, error) &&
                  block_stations_load(&all, blocks, items, &content.stations, error) &&
                  multiblocks_load(&all, blocks, items, &content.multiblocks, error) &&
                  structures_load(&all, blocks, &content.structures, error);
    definitions_free(&all);
    content_free(&content);
    return loaded;
}

static bool load_settings(Bytes text, Error *error) {
    char *words[] = {"--config", (char *)path_with(text)};
    WorldChoice choice;
    Settings settings;
    CommandLine line = {.groups = {{world_choice_options, &choice}, {settings_options, &settings}}};
    ASSERT_OK(command_line_parse(&line, 2, words, error), error);
    bool loaded = settings_complete(&line, &settings, error);
    command_line_free(&line);
    return loaded;
}

static bool load_file(const char *name, Bytes text, Error *error) {
    static const struct {
        const char *prefix;
        bool (*load)(Sources *sources, Error *error);
    } loaders[] = {
        {"tiles/", load_tiles},         {"blocks/", load_tables},       {"items/", load_tables},
        {"buildings/", load_generator}, {"worldgen", load_generator},   {"loot", load_loot},
        {"import/", load_import_table}, {REMOVALS_FILE, load_removals}, {"sounds/", load_sounds},
        {"materials/", load_sounds},    {"models/", load_sounds},       {"", load_rest},
    };
    size_t i = 0;
    while (!text_starts_with(name, loaders[i].prefix)) {
        i++;
    }
    Sources sources = {0};
    Source file = {text_copy(name), text_copy(name), .folder = DEFAULT_FOLDER + 1};
    buffer_append(&file.text, text.data, text.size);
    sources_add(&sources, file);
    bool loaded = loaders[i].load(&sources, error);
    sources_free(&sources);
    return loaded;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1);
    const char *name = kind == PICK_STRUCTURE ? "structures/hut.yaml"
                       : kind == PICK_REMOVALS
                           ? REMOVALS_FILE
                           : default_sources()->items[kind % default_sources()->count].name;
    Error error = {""};
    return explained(kind == PICK_SETTINGS ? load_settings(reader.rest, &error)
                                           : load_file(name, reader.rest, &error),
                     &error);
}

void fuzz_seeds(Seeds *seeds) {
    assert_true(default_sources()->count < PICK_REMOVALS);
    ARRAY_EACH (i, default_sources()) {
        seeds_add(seeds, (int)i, buffer_bytes(&default_sources()->items[i].text));
    }
    seeds_add(
        seeds, (int)(sources_find(default_sources(), "worldgen.yaml") - default_sources()->items),
        bytes_of_text("layers: [bedrock, dirt: 3]\nplatform: {radius: 1, y: 9}\n"
                      "biomes: {fen: {within: plains, share: 0.5, size: 64, humidity: [-2, 0]}}\n"
                      "trees: {post: {shape: pole, trunk: log, leaves: air, height: [1, 2],"
                      " biomes: {fen: 0.5}}}\n"));
    seeds_add(seeds, PICK_REMOVALS,
              bytes_of_text("tiles: [coal]\nblocks: [hopper]\nitems: [stick]\ntrees: [palm]\n"));
    seeds_add(seeds, PICK_STRUCTURE,
              bytes_of_text("key: {S: stone, P: '#planks', L: 'log[axis=x]'}\n"
                            "layers: [\"SSL\\nSP.\", \"S..\\n...\"]\n"));
    seeds_add(seeds, PICK_SETTINGS,
              bytes_of_text("port: 0\nMax-Players: 20\nvillages: on\nmode: creative\nseed: a\n"));
}
