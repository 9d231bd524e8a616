/* A host's definitions against the defaults: today's, and those that a later release may add. */
#include "server/content/files/removals.h"
#include "server/content/generation/worldgen_rules.h"
#include "server/content/generator_files.h"
#include "server/content/loot.h"
#include "server/report/log.h"
#include "server/worldgen/generator.h"
#include "tests/support/testing.h"

enum { RELEASE = DEFAULT_FOLDER, MINE, OTHER };

typedef struct {
    int folder;
    const char *name, *text;
} File;

typedef struct {
    Content content;
    Profile profile;
    Loot loot;
    Error error;
    uint64_t warnings;
} Loaded;

#define FILES(...) ((File[]){__VA_ARGS__, {0}})
#define PAIR "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: hay}\nlayers: [BB]\n"

static Loaded it;

static int unload(void **state) {
    (void)state;
    ARRAY_FREE(&it.loot);
    profile_free(&it.profile);
    content_free(&it.content);
    it = (Loaded){0};
    return 0;
}

/* As a new world would. */
static bool load_known(const File *files, const KnownNames *known) {
    (void)unload(NULL);
    Sources sources = sources_with("blocks/empty.yaml", ""), merged = {0};
    for (; files->name; files++) {
        sources_write(&sources, files->folder, files->name, files->text);
    }
    uint64_t before = log_counts().warnings;
    bool loaded = content_load(&sources, known, &it.content, &it.error) &&
                  generator_files_merge(&sources, &it.content, &merged, &it.error);
    it.profile = profile_create("1", TERRAIN_NORMAL, true, &merged);
    Generator *generator =
        loaded && loot_load(&it.profile, &it.content.items, &it.loot, &it.error)
            ? generator_create(&it.profile, &it.content.blocks, SIMD_BEST, &it.error)
            : NULL;
    loaded = generator != NULL;
    it.warnings = log_counts().warnings - before;
    removals_explain(&sources, &it.error);
    generator_destroy(generator);
    sources_free(&merged);
    sources_free(&sources);
    return loaded;
}

static void load(const File *files) {
    ASSERT_OK(load_known(files, &(KnownNames){0}), &it.error);
}

static void assert_refused(const File *files, const char *part, const char *other_part) {
    assert_false(load_known(files, &(KnownNames){0}));
    assert_contains(it.error.message, part);
    assert_contains(it.error.message, other_part);
}

static const Block *block(const char *text) {
    BlockId id;
    return block_table_find(&it.content.blocks, text, &id, &(Error){""})
               ? &it.content.blocks.items[id]
               : NULL;
}

static ItemId item_id(const char *name) {
    return item_named(&it.content.items, name);
}

static const Item *item(const char *name) {
    assert_true(item_id(name) != ITEM_NONE);
    return &it.content.items.items[item_id(name)];
}

static const StationKind *station(const char *name) {
    return it.content.stations.of_block[block(name) - it.content.blocks.items];
}

static WorldgenRules rules(void) {
    WorldgenRules read;
    ASSERT_OK(worldgen_rules_load(&it.profile.files, &it.content.blocks, &read, &it.error),
              &it.error);
    return read;
}

static bool has_vein(const char *name) {
    WorldgenRules read = rules();
    bool found = false;
    for (int i = 0; i < read.vein_count; i++) {
        found |= block_is_named(&it.content.blocks.items[read.veins[i].block], name);
    }
    return found;
}

static size_t loot_lines(const char *table) {
    size_t count = 0;
    ARRAY_EACH (i, &it.loot) {
        count += strcmp(it.loot.items[i].table, table) == 0;
    }
    return count;
}

/* The caller frees it. */
static char *default_text(const char *name) {
    const Buffer *text = &sources_find(default_sources(), name)->text;
    return text_copy_part((const char *)text->data, text->size);
}

static void assert_kept(const char *name, const char *text) {
    const Buffer *kept = &sources_find(&it.profile.files, name)->text;
    assert_int_equal(kept->size, strlen(text));
    assert_memory_equal(kept->data, text, kept->size);
}

TEST(a_file_named_like_a_default_one_replaces_only_the_names_in_it) {
    load(FILES({MINE, "recipes/tools.yaml", "Iron_Axe: {takes: {dirt: 1}}"},
               {MINE, "blocks/a.yaml", "stone: {light: 3}"},
               {MINE, "items/tools.yaml", "hammer: {tool: hammer, uses: 7}"},
               {OTHER, "tiles/ground.yaml", "dirt: [{noise: [ff0000]}]"},
               {OTHER, "stations/chest.yaml", "slots: 2"}));
    const Content *defaults = default_content();
    assert_int_equal(it.content.crafting.count, defaults->crafting.count);
    assert_int_equal(it.content.blocks.count, defaults->blocks.count);
    assert_int_equal(it.content.items.count, defaults->items.count);
    assert_int_equal(it.content.tiles.count, defaults->tiles.count);
    assert_int_equal(recipes_find(&it.content.crafting, "iron_axe")->takes[0].item,
                     item_id("dirt"));
    assert_true(block("stone")->light == 3 && block("stone")->drop == item_id("cobblestone"));
    assert_int_equal(item("hammer")->uses, 7);
    assert_int_equal(it.content.tiles.items[block("dirt")->tiles[0]].mean.red, 255);
    assert_int_equal(station("chest")->slot_count, 2);
    assert_int_equal(it.warnings, 0);
}

TEST(two_folders_that_define_one_name_are_refused) {
    static const char *const files[][3] = {
        {"blocks/a.yaml", "blocks/b.yaml", "marble:"},
        {"blocks/a.yaml", "blocks/b.yaml", "stone:"},
        {"items/a.yaml", "items/b.yaml", "ruby:"},
        {"tiles/a.yaml", "tiles/b.yaml", "a: [stone]"},
        {"recipes/a.yaml", "recipes/b.yaml", "coal: {takes: {dirt: 1}}"},
        {"multiblocks/a.yaml", "multiblocks/a.yaml", PAIR},
        {"stations/hay.yaml", "stations/hay.yaml", "slots: 1"},
        {"loot.yaml", "loot.yaml", "house:"},
        {"worldgen.yaml", "worldgen.yaml", "sea_level: 50"},
        {"worldgen.yaml", "worldgen.yaml", "veins: {dirt: {count: 1, size: 1, y: [1, 2]}}"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_refused(FILES({MINE, files[i][0], files[i][2]}, {OTHER, files[i][1], files[i][2]}),
                       files[i][0], files[i][1]);
        assert_contains(it.error.message, "is defined twice");
    }
}

TEST(every_kind_that_the_game_can_do_without_can_be_removed) {
    load(FILES({MINE, "remove.yaml",
                "recipes: [Iron_Axe]\nmultiblocks: [crusher]\nstations: [hopper]\nloot: [smithy]\n"
                "veins: [gold_ore]\nitems: [cobblestone]"},
               {OTHER, "remove.yaml", "recipes: [iron_axe]"}));
    assert_null(recipes_find(&it.content.crafting, "iron_axe"));
    assert_null(multiblocks_find(&it.content.multiblocks, "crusher"));
    assert_null(station("hopper"));
    assert_true(loot_lines("smithy") == 0 && loot_lines("house") == 7);
    assert_true(has_vein("coal_ore") && !has_vein("gold_ore"));
    assert_int_equal(block("stone")->drop, item_id("stone"));
    assert_int_equal(it.warnings, 0);
}

TEST(the_defaults_that_need_what_is_removed_go_with_it_and_no_more) {
    load(
        FILES({MINE, "remove.yaml",
               "blocks: [hopper, gold_ore, fern]\nitems: [stick]\ntrees: [palm]\ntiles: [stone]"}));
    assert_true(!block("hopper") && !item_id("hopper") && !item_id("stick"));
    assert_null(recipes_find(&it.content.crafting, "iron_axe"));
    assert_non_null(recipes_find(&it.content.crafting, "chest"));
    assert_null(recipes_find(&station("furnace")->recipes, "gold_ingot"));
    assert_non_null(recipes_find(&station("furnace")->recipes, "glass"));
    assert_int_equal(
        station_kind_fuel_ticks(station("furnace"), &it.content.items, item_id("coal")), 1600);
    assert_true(loot_lines("house") == 6 && !has_vein("gold_ore"));
    assert_int_equal(rules().biomes[BIOME_WARM_OCEAN].trees.count, 0);
    assert_true(it.warnings > 20);
}

TEST(a_removal_is_refused_if_it_is_unknown_or_the_host_or_the_generator_needs_it) {
    assert_refused(FILES({MINE, "remove.yaml", "\nrecipes: [iron_ax]"}), "remove.yaml:2",
                   "no default recipe \"iron_ax\"");
    assert_refused(FILES({MINE, "remove.yaml", "items: [glass]"}), "remove.yaml:1",
                   "goes with the block");
    assert_refused(FILES({MINE, "remove.yaml", "buildings: [hut]"}), "remove.yaml:1",
                   "can be replaced but not removed");
    assert_refused(FILES({MINE, "remove.yaml", "items: [slag]"}, {OTHER, "items/a.yaml", "slag:"}),
                   "remove.yaml:1: the item slag is both removed and defined", "items/a.yaml:1");
    assert_refused(FILES({MINE, "remove.yaml", "\nitems: [slag]"},
                         {MINE, "recipes/a.yaml", "dirt: {takes: {slag: 1}}"}),
                   "recipes/a.yaml:1", "still needed, but remove.yaml:2 removes it");
    assert_refused(FILES({MINE, "remove.yaml", "blocks: [bell]"}), "buildings/church.yaml",
                   "still needed, but remove.yaml:1 removes it");
    assert_refused(FILES({MINE, "remove.yaml", "blocks: [oil]"}), "the generator needs",
                   "remove.yaml:1 removes it");
}

TEST(a_block_has_one_drop_and_the_hosts_word_counts) {
    assert_refused(FILES({MINE, "items/a.yaml", "flint: {dropped_by: [gravel]}"},
                         {OTHER, "items/b.yaml", "\npebble: {dropped_by: [gravel]}"}),
                   "items/b.yaml:2: dropped_by: gravel would drop both pebble and flint",
                   "items/a.yaml:1");
    static const char *const before_and_after[] = {"items/a.yaml", "items/z.yaml"};
    for (size_t i = 0; i < COUNT_OF(before_and_after); i++) {
        load(FILES({MINE, before_and_after[i], "flint: {dropped_by: [stone, grass]}"}));
        assert_int_equal(block("stone")->drop, item_id("flint"));
        assert_int_equal(block("farmland")->drop, item_id("dirt"));
    }
}

TEST(a_key_that_stands_twice_is_refused_at_any_depth) {
    assert_refused(FILES({MINE, "multiblocks/a.yaml", PAIR "look:\n  B: stone\n  B: dirt"}),
                   "a.yaml:7", "\"B\" is given twice");
    assert_refused(FILES({MINE, "blocks/a.yaml",
                          "a:\n  states: {on: [y, n]}\n  when:\n    on=y: {}\n    on=y: {}"}),
                   "a.yaml:5", "given twice");
}

TEST(a_fuels_own_entry_beats_its_tag) {
    load(FILES({MINE, "stations/hay.yaml", "fuels: {'#planks': 3, acacia_planks: 5}\nrecipes:"}));
    const ItemTable *items = &it.content.items;
    assert_int_equal(station_kind_fuel_ticks(station("hay"), items, item_id("acacia_planks")), 5);
    assert_int_equal(station_kind_fuel_ticks(station("hay"), items, item_id("planks")), 3);
}

TEST(a_new_default_gives_way_where_the_hosts_block_lacks_its_states_or_tags) {
    load(FILES({MINE, "blocks/mine.yaml", "barrel: {light: 2}"},
               {RELEASE, "blocks/new.yaml", "barrel: {tags: [casks], states: {facing: [north]}}"},
               {RELEASE, "stations/barrel.yaml", "slots: 1\nmoves: conveyor"},
               {RELEASE, "recipes/new.yaml", "a: {takes: {'#casks': 1}, gives: {dirt: 1}}"},
               {RELEASE, "structures/cellar.yaml", "key: {B: 'barrel[facing=north]'}\nlayers: [B]"},
               {RELEASE, "multiblocks/press.yaml", PAIR "look: {B: barrel}"},
               {RELEASE, "multiblocks/vat.yaml",
                PAIR "fuels: {'#casks': 9}\nrecipes: {coal: {takes: {dirt: 1}, ticks: 1}}"}));
    assert_true(block("barrel")->light == 2 && !station("barrel"));
    assert_null(recipes_find(&it.content.crafting, "a"));
    assert_int_equal(it.content.structures.count, 0);
    assert_int_equal(multiblocks_find(&it.content.multiblocks, "press")->parts.items[0].looks[0],
                     0);
    assert_null(multiblocks_find(&it.content.multiblocks, "vat")); /* which would need no fuel */
}

TEST(a_new_default_takes_over_neither_the_hosts_block_nor_item_nor_machine) {
    load(FILES({MINE, "blocks/mine.yaml", "drill: {tags: [mine]}"},
               {RELEASE, "items/new.yaml", "drill: {tags: [tools], uses: 5}"},
               {MINE, "multiblocks/z.yaml", PAIR}, {RELEASE, "multiblocks/a.yaml", PAIR},
               {RELEASE, "structures/z.yaml", "key: {B: hay}\nlayers: [B]"}));
    assert_true(item("drill")->uses == 0 && strcmp(item("drill")->tags, "mine") == 0);
    assert_string_equal(it.content.multiblocks.items[0].name, "z");
    assert_int_equal(it.content.structures.count, 0);

    char *blocks[] = {"air"}, *items[] = {"", "ruby"};
    ASSERT_OK(load_known(FILES({MINE, "items/mine.yaml", "ruby: {stack: 3}"},
                               {RELEASE, "blocks/new.yaml", "ruby:"}),
                         &(KnownNames){{blocks, 1}, {items, 2}}),
              &it.error);
    assert_true(!block("ruby") && item_id("ruby") == 1 && item("ruby")->block == BLOCK_AIR);
}

TEST(a_new_default_tile_closes_no_circle) {
    load(FILES({MINE, "tiles/a.yaml", "a: [b]"},
               {RELEASE, "tiles/new.yaml", "a: [stone]\nb: [a, {noise: [00ff00]}]"}));
    assert_int_equal(it.content.tiles.items[tiles_find(&it.content.tiles, "a")].mean.green, 255);
}

TEST(the_defaults_alone_do_not_give_way) {
    (void)unload(NULL);
    Sources sources = {0};
    sources_write(&sources, RELEASE, "recipes/a.yaml", "a: {takes: {b: 1}}");
    assert_false(content_load(&sources, &(KnownNames){0}, &it.content, &it.error));
    assert_contains(it.error.message, "no item named \"b\"");
    sources_free(&sources);
}

/* To the defaults, a block that the host has stripped is the same as one that came before them. */
TEST(whichever_blocks_and_items_a_host_strips_or_removes_a_new_world_starts) {
    static const char *const bodies[] = {"{}", "{shape: cross}", "{light: 9}", "{placeable: no}"};
    const Content *defaults = default_content();
    for (uint64_t seed = 0; seed < 12; seed++) {
        uint64_t random = seed;
        Buffer blocks = {0}, removed = {0};
        char line[96];
        buffer_append_text(&removed, "items:\n");
        ARRAY_EACH (id, &defaults->items) {
            const Item *own = &defaults->items.items[id];
            bool is_picked = id > 0 && random_below(&random, 12) <= (int)seed;
            text_print(line, sizeof line, own->block ? "%s: %s\n" : "- %s\n", own->name,
                       bodies[random_below(&random, COUNT_OF(bodies))]);
            buffer_append_text(own->block ? &blocks : &removed, is_picked ? line : "");
        }
        buffer_number(&blocks, 0, 1);
        buffer_number(&removed, 0, 1);
        if (!load_known(FILES({MINE, "blocks/mine.yaml", (char *)blocks.data},
                              {MINE, "remove.yaml", (char *)removed.data}),
                        &(KnownNames){0})) {
            fail_msg("seed %d: %s", (int)seed, it.error.message);
        }
        buffer_free(&blocks);
        buffer_free(&removed);
    }
}

TEST(the_generators_files_are_merged_by_name_too) {
    load(FILES({MINE, "blocks/a.yaml", "ruby_ore:"},
               {MINE, "worldgen.yaml",
                "Veins:\n  ruby_ore: &v {count: 3, size: 4, y: [5, 6]}\n  coal_ore: *v"},
               {OTHER, "worldgen.yaml", "sea_level: 50"},
               {OTHER, "loot.yaml", "house: {coal: }\nvault: {gold_ingot: {chance: 5}}"}));
    WorldgenRules read = rules();
    assert_true(read.sea_level == 50 && read.vein_count == 5 && has_vein("gold_ore"));
    assert_true(read.veins[3].block == block("ruby_ore") - it.content.blocks.items);
    assert_true(read.veins[4].count == 3 && read.veins[4].y.max == 6);
    assert_true(loot_lines("house") == 1 && loot_lines("vault") == 1 && loot_lines("smithy") == 7);
}

TEST(a_mistake_in_a_merged_file_is_found_in_the_hosts_own) {
    assert_refused(
        FILES({MINE, "worldgen.yaml", "#\nveins:\n  dirt:\n    size: 1\n    count: 999"}),
        "worldgen.yaml:5: count", "256");
    assert_refused(FILES({MINE, "worldgen.yaml", "\nvains:"}), "worldgen.yaml:2", "unknown key");
    assert_refused(FILES({MINE, "loot.yaml", "a:\n  coal:\n  'c\"\\': "}), "loot.yaml:3", "c\"\\");
    assert_refused(FILES({MINE, "loot.yaml", "a: &a {coal: *a}"}), "loot.yaml:1", "too deep");
}

/* A repair makes a world's copies again from the content files, and needs the same bytes. */
TEST(a_whole_file_is_kept_byte_for_byte) {
    char *worldgen = default_text("worldgen.yaml"), *hut = default_text("buildings/hut.yaml");
    load(FILES({MINE, "loot.yaml", "smithy:\nhouse:\n"}, {MINE, "worldgen.yaml", "# Nothing."}));
    assert_kept("worldgen.yaml", worldgen);
    assert_kept("buildings/hut.yaml", hut);
    assert_kept("loot.yaml", "smithy:\nhouse:\n");
    *strstr(worldgen, "  gold_ore:") = '#';
    load(FILES({MINE, "worldgen.yaml", worldgen}, {MINE, "remove.yaml", "veins: [gold_ore]"}));
    assert_kept("worldgen.yaml", worldgen);
    free(worldgen);
    free(hut);
}

TEST(default_veins_make_room_for_the_hosts) {
    Buffer text = {0};
    buffer_append_text(&text, "veins:\n");
    for (int i = 1; i < VEIN_KINDS_MAX; i++) {
        char *line = text_format("  %s: {count: 1, size: 1, y: [1, 2]}\n",
                                 default_content()->blocks.items[i].text);
        buffer_append_text(&text, line);
        free(line);
    }
    buffer_number(&text, 0, 1);
    load(FILES({MINE, "worldgen.yaml", (char *)text.data}));
    assert_true(rules().vein_count == VEIN_KINDS_MAX && it.warnings == 3);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_named_like_a_default_one_replaces_only_the_names_in_it),
        cmocka_unit_test(two_folders_that_define_one_name_are_refused),
        cmocka_unit_test(every_kind_that_the_game_can_do_without_can_be_removed),
        cmocka_unit_test(the_defaults_that_need_what_is_removed_go_with_it_and_no_more),
        cmocka_unit_test(
            a_removal_is_refused_if_it_is_unknown_or_the_host_or_the_generator_needs_it),
        cmocka_unit_test(a_block_has_one_drop_and_the_hosts_word_counts),
        cmocka_unit_test(a_key_that_stands_twice_is_refused_at_any_depth),
        cmocka_unit_test(a_fuels_own_entry_beats_its_tag),
        cmocka_unit_test(a_new_default_gives_way_where_the_hosts_block_lacks_its_states_or_tags),
        cmocka_unit_test(a_new_default_takes_over_neither_the_hosts_block_nor_item_nor_machine),
        cmocka_unit_test(a_new_default_tile_closes_no_circle),
        cmocka_unit_test(the_defaults_alone_do_not_give_way),
        cmocka_unit_test(whichever_blocks_and_items_a_host_strips_or_removes_a_new_world_starts),
        cmocka_unit_test(the_generators_files_are_merged_by_name_too),
        cmocka_unit_test(a_mistake_in_a_merged_file_is_found_in_the_hosts_own),
        cmocka_unit_test(a_whole_file_is_kept_byte_for_byte),
        cmocka_unit_test(default_veins_make_room_for_the_hosts),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
