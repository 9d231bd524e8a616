/* Items, recipes, stations and loot: what is refused, and whether the defaults make a game. */
#include "server/content/generation/worldgen_rules.h"
#include "server/content/loot.h"
#include "tests/support/testing.h"

#define MACHINE "trigger: [0, 0, 0]\nmaster: [0, 0, 0]\nkey: {S: stone}\nlayers: [SS]\n"

static const struct {
    const char *file, *text;
    int line;
    const char *cause;
} wrong[] = {
    {"items/x.yaml", "coke:\nCoke:\n", 2, "defined twice"},
    {"items/x.yaml", "a:\n  tile: ruby\n", 2, "ruby"},
    {"items/x.yaml", "a:\n  tile: coal\n  colour: red\n", 3, "colour"},
    {"items/x.yaml", "a:\n  tile: coal\n  tool: spoon\n", 3, "pickaxe"},
    {"items/x.yaml", "a:\n  tile: coal\n  stack: 1000\n", 3, "999"},
    {"items/x.yaml", "a:\n  tile: coal\n  uses: 5\n  stack: 2\n", 4, "stack"},
    {"items/x.yaml", "a:\n  tile: coal\n  allowed: [crusher]\n", 3, "only a hammer"},
    {"items/x.yaml", "a:\n  tile: coal\n  dropped_by: [cheese]\n", 3, "no block named \"cheese\""},
    {"recipes/x.yaml", "stick: {takes: {coal: 1}}\nstick:\n", 2, "defined twice"},
    {"recipes/x.yaml", "\ncake: {takes: {coal: 1}}\n", 2, "say what the recipe gives"},
    {"recipes/x.yaml", "coke:\n  count: 2\n", 2, "takes"},
    {"recipes/x.yaml", "coke:\n  takes: {}\n", 2, "1 to 6 items"},
    {"recipes/x.yaml", "coke:\n  takes: {cole: 1}\n", 2, "no item named \"cole\""},
    {"recipes/x.yaml", "coke:\n  takes: {'#gems': 1}\n", 2, "no item has the tag #gems"},
    {"recipes/x.yaml", "coke:\n  takes: {'#': 1}\n", 2, "no item has the tag"},
    {"recipes/x.yaml", "coke:\n  takes: {coal: 0}\n", 2, "999"},
    {"recipes/x.yaml", "coke:\n  takes: {coal: 1, Coal: 2}\n", 2, "twice"},
    {"recipes/x.yaml", "coke:\n  takes: {coal: 1}\n  count: 65\n", 3, "64"},
    {"recipes/x.yaml", "a:\n  takes: {coal: 1}\n  gives: {hammer: 2}\n", 3, "hammer"},
    {"recipes/x.yaml", "a:\n  takes: {coal: 1}\n  gives: {coke: 2}\n  count: 2\n", 3, "count"},
    {"recipes/x.yaml", "coke:\n  takes: {coal: 1}\n  at: forge\n", 3, "forge"},
    {"recipes/x.yaml", "coke:\n  takes: {coal: 1}\n  ticks: 5\n", 3, "ticks"},
    {"stations/barrel.yaml", "slots: 9\n", 1, "no solid block named \"barrel\""},
    {"stations/water.yaml", "slots: 9\n", 1, "no solid block named \"water\""},
    {"stations/hay.yaml", "\nslots: 55\n", 2, "54"},
    {"stations/hay.yaml", "slots: 5\nmoves: hopper\n", 2, "facing"},
    {"stations/hay.yaml", "recipes: {coke: {takes: {coal: 1}, ticks: 1}}\nslots: 5\n", 2, "slots"},
    {"stations/hay.yaml", "recipes:\n  coke: {takes: {coal: 1}}\n", 2, "ticks"},
    {"multiblocks/m.yaml", MACHINE "fuels: {peat: 5}\n", 5, "no item named \"peat\""},
    {"multiblocks/m.yaml", MACHINE "recipes:\n  coke: {takes: {coal: 65}, ticks: 1}\n", 6,
     "at most a stack"},
    {"multiblocks/m.yaml", MACHINE "recipes:\n  coke: {takes: {'#logs': 65}, ticks: 1}\n", 6,
     "at most a stack"},
    {"multiblocks/m.yaml",
     MACHINE "recipes:\n  coke: {takes: {coal: 1, dirt: 1, sand: 1, log: 1}, ticks: 1}\n", 6,
     "1 to 3 items"},
    {"multiblocks/m.yaml",
     MACHINE "fuels: {coal: 1}\nrecipes:\n  coke: {takes: {dirt: 1}, ticks: 65}\n", 7,
     "no stack of fuel"},
    {"multiblocks/m.yaml", MACHINE "ports:\n- {at: [0, 0, 0], face: east, mode: input}\n", 6,
     "covers that face"},
    {"multiblocks/m.yaml", MACHINE "look: {S: glass}\n", 5, "opaque cube"},
    {"loot.yaml", "house:\n  ruby: {chance: 5}\n", 2, "no item named \"ruby\""},
    {"loot.yaml", "house:\n  coal: {chance: 101}\n", 2, "100"},
    {"loot.yaml", "house:\n  coal: {count: [5, 2]}\n", 2, "the least, then the most"},
    {"loot.yaml", "house:\n  coal: {odds: 5}\n", 2, "odds"},
};

TEST(a_wrong_file_is_refused_with_its_name_line_and_cause) {
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Profile profile = {.files = sources_with(wrong[i].file, wrong[i].text)};
        Content content;
        Loot loot = {0};
        Error error;
        if (content_load(&profile.files, &(KnownNames){0}, &content, &error) &&
            loot_load(&profile, &content.items, &loot, &error)) {
            fail_msg("%s was taken: %s", wrong[i].file, wrong[i].text);
        }
        char place[64];
        text_print(place, sizeof place, "%s:%d:", wrong[i].file, wrong[i].line);
        assert_contains(error.message, place);
        assert_contains(error.message, wrong[i].cause);
        ARRAY_FREE(&loot);
        content_free(&content);
        sources_free(&profile.files);
    }
}

/* What a player can have had by now, by item. */
typedef struct {
    bool has[ITEM_IDS_MAX];
    bool grew;
} Reach;

static void gain(Reach *reach, ItemId item) {
    reach->grew |= !reach->has[item];
    reach->has[item] = true;
}

static bool has_any(const Reach *reach, const Ingredient *ingredient) {
    ARRAY_EACH (id, &default_content()->items) {
        if (reach->has[id] &&
            ingredient_accepts(ingredient, &default_content()->items, (ItemId)id)) {
            return true;
        }
    }
    return false;
}

static bool has_block(const Reach *reach, BlockId id) {
    return reach->has[default_content()->blocks.items[id].item];
}

static void mark_picks(const Picks *picks, bool *land) {
    for (int i = 0; i < picks->count; i++) {
        land[picks->values[i]] = true;
    }
}

/* Marks what the generator makes outside villages, and the farms' crops and soil. */
static void mark_land(bool *land) {
    static WorldgenRules rules;
    Error error;
    ASSERT_OK(worldgen_rules_load(default_sources(), &default_content()->blocks, &rules, &error),
              &error);
    for (const BiomeRules *biome = rules.biomes; biome < rules.biomes + BIOME_COUNT; biome++) {
        land[biome->top] = land[biome->soil] = true;
        mark_picks(&biome->plants, land);
        mark_picks(&biome->flowers, land);
        for (int i = 0; i < biome->trees.count; i++) {
            const TreeRules *tree = &rules.trees[biome->trees.values[i]];
            land[tree->trunk] = land[tree->leaves] = true;
        }
    }
    for (int i = 0; i < rules.vein_count; i++) {
        land[rules.veins[i].block] = true;
    }
    mark_picks(&rules.deposits.mineral_chances, land);
    static const char *const others[] = {"bedrock", "sandstone", "gravel",  "ice",
                                         "water",   "oil",       "reeds",   "wheat",
                                         "carrots", "potatoes",  "farmland"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        land[block_id(others[i])] = true;
    }
}

static void dig_the_land(Reach *reach, const bool *land) {
    const Content *content = default_content();
    ARRAY_EACH (id, &content->blocks) {
        const Block *block = &content->blocks.items[id];
        for (size_t tool = 0; land[id] && tool < content->items.count; tool++) {
            if (reach->has[tool] &&
                (!block->drops || dig_yields(block, &content->items.items[tool]))) {
                ARRAY_EACH (i, &content->rules.items[id].drops) {
                    gain(reach, content->rules.items[id].drops.items[i].item);
                }
            }
            const Item *filled = &content->items.items[tool];
            if (filled->emptied && filled->block == id && reach->has[filled->emptied]) {
                gain(reach, (ItemId)tool);
            }
        }
    }
}

/* Each returns how many recipes cannot run yet. */
static size_t run_recipes(Reach *reach, const Recipes *recipes) {
    size_t lacking = 0;
    for (const Recipe *it = recipes->items; it && it < recipes->items + recipes->count; it++) {
        bool can = !it->at[0] || has_block(reach, block_id(it->at));
        for (int i = 0; i < it->take_count; i++) {
            can &= has_any(reach, &it->takes[i]);
        }
        for (int i = 0; i < it->give_count && can; i++) {
            gain(reach, it->gives[i].item);
        }
        lacking += !can;
    }
    return lacking;
}

static size_t run_station(Reach *reach, const StationKind *kind, bool is_built) {
    bool has_fuel = kind->fuels.count == 0;
    ARRAY_EACH (i, &kind->fuels) {
        has_fuel |= has_any(reach, &kind->fuels.items[i]);
    }
    return is_built && has_fuel ? run_recipes(reach, &kind->recipes) : kind->recipes.count;
}

static void hunt(Reach *reach) {
    ARRAY_EACH (i, &default_content()->creatures) {
        const CreatureKind *kind = &default_content()->creatures.items[i];
        ARRAY_EACH (drop, &kind->drops) {
            gain(reach, kind->drops.items[drop].item);
        }
    }
}

/* All but money, without trading. */
TEST(from_bare_hands_every_recipe_and_every_item_can_be_had) {
    const Content *content = default_content();
    static Reach reach = {.has = {[ITEM_NONE] = true}};
    static bool land[BLOCK_IDS_MAX];
    mark_land(land);
    hunt(&reach);
    gain(&reach, item_named(&content->items, "coin"));
    size_t lacking;
    do {
        reach.grew = false;
        dig_the_land(&reach, land);
        lacking = run_recipes(&reach, &content->crafting);
        ARRAY_EACH (i, &content->stations.kinds) {
            const StationKind *kind = &content->stations.kinds.items[i];
            lacking += run_station(&reach, kind, has_block(&reach, block_id(kind->name)));
        }
        ARRAY_EACH (i, &content->multiblocks) {
            const Multiblock *machine = &content->multiblocks.items[i];
            bool is_built = reach.has[item_named(&content->items, "hammer")];
            ARRAY_EACH (part, &machine->parts) {
                is_built &= has_block(&reach, machine->parts.items[part].key->block);
            }
            lacking += run_station(&reach, &machine->station, is_built);
        }
    } while (reach.grew);
    ARRAY_EACH (id, &content->items) {
        /* Some of the land, such as grass, drops something else or nothing. */
        BlockId block = content->items.items[id].block;
        ARRAY_EACH (floor, &content->blocks) { /* whose item places its wall form too */
            reach.has[id] |= block && content->blocks.items[floor].wall_form == block &&
                             has_block(&reach, (BlockId)floor);
        }
        const char *name = content->items.items[id].name;
        bool is_wall_form = text_starts_with(name, "wall_") && /* paid with the other's item */
                            item_named(&content->items, name + strlen("wall_"));
        if (!reach.has[id] && !is_wall_form &&
            (block == BLOCK_AIR || !land[block] || content->items.items[id].emptied)) {
            fail_msg("%s cannot be had", name);
        }
    }
    assert_int_equal(lacking, 0);
}

static bool is_used_by(const StationKind *kind, ItemId item) {
    const ItemTable *items = &default_content()->items;
    return station_kind_takes(kind, items, item) || station_kind_fuel_ticks(kind, items, item);
}

TEST(the_minerals_oil_and_every_material_have_a_use) {
    const Content *content = default_content();
    ARRAY_EACH (id, &content->items) {
        const Item *item = &content->items.items[id];
        bool is_material =
            id && item->block == BLOCK_AIR && item->tool == TOOL_NONE && !item->tags[0];
        bool used = is_used_by(&(StationKind){.recipes = content->crafting}, (ItemId)id);
        ARRAY_EACH (i, &content->stations.kinds) {
            used |= is_used_by(&content->stations.kinds.items[i], (ItemId)id);
        }
        ARRAY_EACH (i, &content->trades) {
            used |= content->trades.items[i].recipe.takes[0].item == id;
        }
        ARRAY_EACH (i, &content->multiblocks) {
            used |= is_used_by(&content->multiblocks.items[i].station, (ItemId)id);
        }
        if (!used &&
            (is_material || text_has_word(item->tags, "ore") || strcmp(item->name, "oil") == 0) &&
            strcmp(item->name, "coal_ore") != 0) { /* which drops coal */
            fail_msg("%s has no use", item->name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_file_is_refused_with_its_name_line_and_cause),
        cmocka_unit_test(from_bare_hands_every_recipe_and_every_item_can_be_had),
        cmocka_unit_test(the_minerals_oil_and_every_material_have_a_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
