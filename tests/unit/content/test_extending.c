/* extend.yaml, recipes with `in`, and what mods remove from each other. */
#include "server/content/files/merging.h"
#include "server/content/generation/worldgen_rules.h"
#include "server/content/generator_files.h"
#include "server/content/loot.h"
#include "server/report/log.h"
#include "tests/support/testing.h"

/* ADDON needs BASE. The others need nothing. */
enum { BASE = DEFAULT_FOLDER + 1, OTHER, ADDON };

typedef struct {
    int folder;
    const char *name, *text;
} File;

#define FILES(...) ((File[]){__VA_ARGS__, {0}})
#define MARBLE                                                                                     \
    { BASE, "blocks/a.yaml", "marble: {tiles: stone, light: 3, tags: [stone, shiny]}" }
#define MILL                                                                                       \
    {                                                                                              \
        BASE, "multiblocks/mill.yaml",                                                             \
            "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {B: hay, b: glass}\nlayers: [Bb]\n"       \
    }

static struct {
    Content content;
    Profile profile;
    Loot loot;
    WorldgenRules rules;
    Error error;
} it;

static int unload(void **state) {
    (void)state;
    ARRAY_FREE(&it.loot);
    profile_free(&it.profile);
    content_free(&it.content);
    memset(&it, 0, sizeof it);
    return 0;
}

static Sources sources_of(const File *files) {
    static const char *const mods[] = {[BASE] = "base", [OTHER] = "other", [ADDON] = "addon"};
    Sources sources = sources_with("blocks/empty.yaml", "");
    for (; files->name; files++) {
        Source source = {
            text_copy(files->name), text_format("%s/%s", mods[files->folder], files->name),
            .folder = files->folder, .needs = {{files->folder == ADDON ? 1 << BASE : 0}}};
        buffer_append_text(&source.text, files->text);
        sources_add(&sources, source);
    }
    return sources;
}

/* Into a world that was created with `first`. */
static bool try_load(const File *first, const File *files) {
    (void)unload(NULL);
    Sources sources = sources_of(files), original = sources_of(first), merged = {0};
    bool loaded = content_load(&sources, &(KnownNames){0}, &it.content, &it.error) &&
                  generator_files_merge(&original, &it.content, &merged, &it.error);
    it.profile = profile_create("1", TERRAIN_NORMAL, true, &merged);
    memset(it.profile.ore_key, 7, sizeof it.profile.ore_key);
    loaded = loaded && loot_load(&it.profile, &it.content.items, &it.loot, &it.error) &&
             loot_extend(&sources, &it.content.items, &it.loot, &it.error) &&
             worldgen_rules_load(&it.profile.files, &it.content.blocks, &it.rules, &it.error);
    sources_free(&merged);
    sources_free(&original);
    sources_free(&sources);
    return loaded;
}

static void load(const File *files) {
    ASSERT_OK(try_load(files, files), &it.error);
}

static void assert_refused(const File *files, const char *part, const char *other_part) {
    assert_false(try_load(files, files));
    assert_contains(it.error.message, part);
    assert_contains(it.error.message, other_part);
}

static const Block *block(const char *text) {
    BlockId id;
    return block_table_find(&it.content.blocks, text, &id, &(Error){""})
               ? &it.content.blocks.items[id]
               : NULL;
}

static ItemId item(const char *name) {
    return item_named(&it.content.items, name);
}

static const StationKind *furnace(void) {
    return it.content.stations.of_block[block("furnace") - it.content.blocks.items];
}

static const StationKind *machine(const char *name) {
    ARRAY_EACH (i, &it.content.multiblocks) {
        if (strcmp(it.content.multiblocks.items[i].name, name) == 0) {
            return &it.content.multiblocks.items[i].station;
        }
    }
    return NULL;
}

static const char *copy_of(const char *name) {
    static char text[1 << 16];
    const Buffer *copy = &sources_find(&it.profile.files, name)->text;
    text_print(text, sizeof text, "%.*s", (int)copy->size, (const char *)copy->data);
    return text;
}

TEST(a_recipe_goes_into_a_station_or_machine_ahead_of_its_own) {
    load(FILES(MILL));
    size_t own = furnace()->recipes.count, crafted = it.content.crafting.count;
    load(FILES(MILL,
               {OTHER, "recipes/a.yaml",
                "torch: {in: Furnace, takes: {stick: 1}, ticks: 7}\n"
                "glass: {in: furnace, takes: {gravel: 1}, ticks: 9}\n"
                "dirt: {in: crusher, takes: {grass: 1}, count: 2, ticks: 5}\n"
                "bread: {in: mill, takes: {wheat: 1}, ticks: 3}\n"},
               {ADDON, "recipes/a.yaml", "dirt: {in: furnace, takes: {grass: 1}, ticks: 5}"}));
    assert_int_equal(furnace()->recipes.count, own + 2);
    assert_string_equal(furnace()->recipes.items[0].name, "torch");
    assert_string_equal(furnace()->recipes.items[1].name, "dirt");
    assert_int_equal(recipes_find(&furnace()->recipes, "glass")->takes[0].item, item("gravel"));
    assert_int_equal(machine("crusher")->recipes.items[0].gives[0].count, 2);
    assert_int_equal(machine("mill")->recipes.items[0].ticks, 3);
    assert_int_equal(it.content.crafting.count, crafted);
    assert_int_equal(recipes_find(&it.content.crafting, "torch")->ticks, 0);
}

TEST(a_machines_recipe_is_removed_by_both_names) {
    const File added = {BASE, "recipes/a.yaml", "dirt: {in: crusher, takes: {grass: 1}, ticks: 5}"};
    load(FILES(added, {OTHER, "remove.yaml", "recipes: [furnace/glass]"},
               {ADDON, "remove.yaml", "recipes: [furnace/glass, Crusher/dirt, crusher/sand]"}));
    assert_null(recipes_find(&furnace()->recipes, "glass"));
    assert_null(recipes_find(&machine("crusher")->recipes, "dirt"));
    assert_null(recipes_find(&machine("crusher")->recipes, "sand"));
    assert_non_null(recipes_find(&machine("crusher")->recipes, "gravel"));

    const File again = {ADDON, "recipes/b.yaml", "dirt: {in: crusher, takes: {sand: 1}, ticks: 8}"};
    assert_refused(FILES(added, again), "addon/recipes/b.yaml:1", "twice, here and at base/");
    load(FILES(added, again, {ADDON, "remove.yaml", "recipes: [crusher/dirt]"}));
    assert_int_equal(recipes_find(&machine("crusher")->recipes, "dirt")->ticks, 8);
    assert_refused(FILES(added, {OTHER, "remove.yaml", "recipes: [crusher/dirt]"}),
                   "other/remove.yaml:1", "base/recipes/a.yaml:1");
    assert_refused(FILES(added, {OTHER, "remove.yaml", "multiblocks: [crusher]"}),
                   "base/recipes/a.yaml:1", "other/remove.yaml removes it");
    load(FILES(added, {ADDON, "remove.yaml", "multiblocks: [crusher]"}));
    assert_null(machine("crusher"));
}

TEST(extensions_merge_by_name_into_every_kind) {
    load(FILES(MARBLE, MILL,
               {OTHER, "extend.yaml",
                "stations: {furnace: {fuels: {wool: 50, coal: 7}}}\n"
                "blocks: {glass: {tags: {add: [shiny]}}}\n"
                "loot: {house: {bread: {chance: 1}, stick: ~}}\n"},
               {ADDON, "extend.yaml",
                "blocks: {Marble: {light: 9, tags: {add: [warm, stone], remove: [shiny]}}}\n"
                "stations: {furnace: {fuels: {hay: 60, coal: 7, stick: ~}}}\n"
                "multiblocks: {mill: {key: {b: marble}}, crusher: {recipes: {sand: {ticks: 2}}}}\n"
                "recipes: {torch: {count: 9}}\n"
                "biomes: {desert: {trees: {palm: 0.01}}}\n"
                "veins: {gold_ore: {y: [5, 40]}}\n"
                "worldgen: {sea_level: 60, caves: {roof: 6}}\n"
                "buildings: {hut: {key: {G: marble}}}\n"}));
    assert_int_equal(block("marble")->light, 9);
    assert_string_equal(block("marble")->tags, "stone warm");
    assert_true(text_has_word(block("glass")->tags, "shiny"));
    const char *fuels[] = {"wool", "hay", "coal", "stick", "coke"};
    const int ticks[] = {50, 60, 7, 0, 3200};
    for (size_t i = 0; i < COUNT_OF(fuels); i++) {
        assert_int_equal(station_kind_fuel_ticks(furnace(), &it.content.items, item(fuels[i])),
                         ticks[i]);
    }
    const Recipe *sand = recipes_find(&machine("crusher")->recipes, "sand");
    assert_int_equal(sand->ticks, 2);
    assert_int_equal(sand->takes[0].item, item("gravel"));
    assert_int_equal(recipes_find(&it.content.crafting, "torch")->gives[0].count, 9);
    assert_int_equal(it.rules.sea_level, 60);
    assert_contains(copy_of("worldgen.yaml"), "\"cactus\": \"0.045\",\n    \"palm\": \"0.01\"");
    assert_contains(copy_of("worldgen.yaml"), "\"size\": \"8\",\n   \"y\": [\"5\", \"40\"]");
    assert_contains(copy_of("buildings/hut.yaml"), "\"G\": \"marble\"");
    assert_contains(copy_of("loot.yaml"), "\"bread\"");
    assert_null(strstr(copy_of("loot.yaml"), "\"stick\""));
}

TEST(lists_gain_entries_by_name_and_an_alias_keeps_its_own) {
    Sources sources = sources_of(FILES(
        {BASE, "creatures/a.yaml",
         "feed: &f [hay]\nalso: *f\nacts: [flee, {follow: {x: 1}}, wander]"},
        {ADDON, "extend.yaml",
         "creatures: {a: {feed: [oats, Hay], acts: [{follow: {y: 2}}, {flee: {z: 3}}, rest]}}"}));
    Source wanted = {"wanted", "wanted"};
    buffer_append_text(&wanted.text,
                       "{feed: [hay, oats], also: [hay], "
                       "acts: [{flee: {z: 3}}, {follow: {x: 1, y: 2}}, wander, rest]}");
    Definitions definitions;
    Document document;
    ASSERT_OK(definitions_open(&definitions, &sources, READER_GAME, &it.error), &it.error);
    assert_true(nodes_agree(definitions_hosts(&definitions, DEFINITION_CREATURE, "a")->value,
                            document_open(&document, &wanted)));
    assert_true(document_close(&document, &it.error));
    definitions_free(&definitions);
    buffer_free(&wanted.text);
    sources_free(&sources);
}

TEST(a_wrong_change_is_refused_at_its_own_line) {
    static const char *const wrong[][3] = {
        {"extend.yaml", "blocks:\n  glass:\n    light: 99", ":3: light"},
        {"extend.yaml", "blocks:\n  glass:\n    ligth: 9", ":3: glass: unknown key"},
        {"extend.yaml", "blocks:\n  glas: {light: 9}", ":2: blocks: there is no block \"glas\""},
        {"extend.yaml", "blocks:\n  glass: ~", ":2: glass: wanted what is to change"},
        {"extend.yaml", "\nblock: {}", ":2: unknown key"},
        {"extend.yaml", "items:\n  glass: {stack: 3}", ":2: items: there is no item \"glass\""},
        {"extend.yaml", "stations:\n  furnace:\n    fuels: {wol: 5}",
         ":3: fuels: there is no item"},
        {"extend.yaml", "stations:\n  furnace:\n    fuels: {wool: ~}",
         ":3: wool: there is no such"},
        {"extend.yaml", "stations:\n furnace:\n  fuels:\n   hay: 1\n   #logs: 5", ":5: #logs is a"},
        {"extend.yaml", "stations:\n  chest: {recipes: {}}", "the station is changed at other/"},
        {"extend.yaml", "blocks:\n  log: {tags: {remove: [lgos]}}", ":2: remove: the list has no"},
        {"extend.yaml", "blocks:\n  glass: {tags: {remove: [a]}}",
         ":2: tags: there is no such list"},
        {"extend.yaml", "loot:\n  house:\n    bred: {}", ":3: house: there is no item"},
        {"extend.yaml", "biomes:\n  desert:\n    top: snad", ":3: top:"},
        {"extend.yaml", "blocks:\n  marble: {light: 1}", "name that mod under needs"},
        {"extend.yaml", "creatures:\n  sheep: &a {variants: *a}", "extend.yaml:2"},
        {"recipes/a.yaml", "dirt:\n  in: furnaec", ":2: in: there is no station or machine"},
        {"recipes/a.yaml", "dirt:\n  in: chest", ":2: in: the station chest only holds items"},
        {"recipes/a.yaml", "dirt:\n  in: furnace\n  takes: {sand: 1}", ":2: dirt: \"ticks\" is"},
        {"recipes/a.yaml", "dirt:\n  in: furnace\n  takes: {snad: 1}", ":3: takes: there is no"},
        {"recipes/a.yaml", "dirt: {takes: {sand: 1}, ticks: 1}", "in: furnace"},
        {"remove.yaml", "recipes:\n  - furnace/glas", ":2: recipes: furnace has no recipe"},
        {"remove.yaml", "recipes: [cooked_beef]", "write furnace/cooked_beef"},
        {"remove.yaml", "blocks: [marble]", "only from those that it needs"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_refused(FILES(MARBLE, {OTHER, wrong[i][0], wrong[i][1]}), wrong[i][2], "other/");
    }
}

TEST(of_two_mods_that_disagree_only_one_that_needs_the_other_wins) {
    const char *five = "\nblocks: {glass: {light: 5}}", *six = "blocks: {glass: {light: 6}}";
    assert_refused(FILES({BASE, "extend.yaml", five}, {OTHER, "extend.yaml", six}),
                   "other/extend.yaml:1: light: this is set differently", "base/extend.yaml:2");
    load(FILES({BASE, "extend.yaml", five}, {ADDON, "extend.yaml", six}));
    assert_int_equal(block("glass")->light, 6);
    load(FILES({BASE, "extend.yaml", five},
               {ADDON, "blocks/a.yaml", "glass: {light: 2, layer: cutout}"}));
    assert_int_equal(block("glass")->light, 2);
    assert_refused(FILES({BASE, "extend.yaml", "loot: {house: {coal: ~}}"},
                         {OTHER, "extend.yaml", "loot: {house: {coal: {chance: 3}}}"}),
                   "other/extend.yaml:1", "base/extend.yaml:1");
}

TEST(a_mod_removes_and_replaces_what_a_needed_one_defines) {
    const File mine = {ADDON, "blocks/b.yaml", "marble: {tiles: glass, light: 12}"};
    const File removal = {ADDON, "remove.yaml", "blocks: [marble]"};
    assert_refused(FILES(MARBLE, mine), "base/blocks/a.yaml:1", "list it in remove.yaml");
    load(FILES(MARBLE, removal));
    assert_null(block("marble"));
    load(FILES(MARBLE, removal, mine));
    assert_int_equal(block("marble")->light, 12);
    assert_string_equal(block("marble")->tags, "");
}

TEST(an_extended_default_still_loses_only_what_is_removed) {
    uint64_t warnings = log_counts().warnings;
    load(FILES({BASE, "extend.yaml", "stations: {furnace: {fuels: {wool: 50}}}"},
               {OTHER, "remove.yaml", "items: [baked_potato]"}));
    assert_null(recipes_find(&furnace()->recipes, "baked_potato"));
    assert_int_equal(station_kind_fuel_ticks(furnace(), &it.content.items, item("wool")), 50);
    assert_true(log_counts().warnings > warnings);
}

enum { CHESTS = 40, SLOTS = 27 };

static void open_chests(const File *files, const char *table, Stack chests[CHESTS][SLOTS]) {
    ASSERT_OK(try_load((File[]){{0}}, files), &it.error);
    memset(chests, 0, sizeof(Stack[CHESTS][SLOTS]));
    for (int i = 0; i < CHESTS; i++) {
        loot_roll(&it.loot, &it.profile, &it.content.items, table, (BlockPos){i, 70, 0}, chests[i],
                  SLOTS);
    }
}

static int count_of(const Stack *chest, const char *name) {
    int count = 0;
    for (int i = 0; i < SLOTS; i++) {
        count += chest[i].item == item(name) ? chest[i].count : 0;
    }
    return count;
}

TEST(added_loot_reaches_an_existing_world_and_changes_nothing_else) {
    static Stack plain[CHESTS][SLOTS], one[CHESTS][SLOTS], two[CHESTS][SLOTS];
    const File bread = {OTHER, "extend.yaml",
                        "loot: {house: {bread: {chance: 50, count: [1, 9]}, coal: {chance: 0}}}"};
    open_chests((File[]){{0}}, "house", plain);
    open_chests(FILES(bread), "house", one);
    open_chests(FILES(bread, {BASE, "extend.yaml", "loot: {house: {glass: {count: [2, 2]}}}"}),
                "house", two);
    int with_bread = 0;
    for (int i = 0; i < CHESTS; i++) {
        for (int slot = 0; slot < SLOTS; slot++) {
            assert_true(!plain[i][slot].count || (two[i][slot].item == plain[i][slot].item &&
                                                  two[i][slot].count == plain[i][slot].count));
        }
        assert_int_equal(count_of(two[i], "glass"), 2);
        assert_int_equal(count_of(two[i], "bread"), count_of(one[i], "bread"));
        with_bread += count_of(one[i], "bread") > 0;
    }
    assert_in_range(with_bread, 10, 30);
    open_chests(FILES({BASE, "loot.yaml", "crypt: {glass: {}}"}), "crypt", one);
    assert_int_equal(count_of(one[0], "glass"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_goes_into_a_station_or_machine_ahead_of_its_own),
        cmocka_unit_test(a_machines_recipe_is_removed_by_both_names),
        cmocka_unit_test(extensions_merge_by_name_into_every_kind),
        cmocka_unit_test(lists_gain_entries_by_name_and_an_alias_keeps_its_own),
        cmocka_unit_test(a_wrong_change_is_refused_at_its_own_line),
        cmocka_unit_test(of_two_mods_that_disagree_only_one_that_needs_the_other_wins),
        cmocka_unit_test(a_mod_removes_and_replaces_what_a_needed_one_defines),
        cmocka_unit_test(an_extended_default_still_loses_only_what_is_removed),
        cmocka_unit_test(added_loot_reaches_an_existing_world_and_changes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
