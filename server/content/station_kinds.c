#include "server/content/station_kinds.h"

#include "protocol/base/text.h"

enum { FUELS_MAX = 256 };

/* Hoppers and ports fill one slot with each ingredient, and there is one for fuel. */
static void check_can_run(Node definition, const Recipe *recipe, int64_t longest_burn,
                          const ItemTable *items) {
    for (const Ingredient *it = recipe->takes; it < recipe->takes + recipe->take_count; it++) {
        if (it->count > ingredient_stack(it, items)) {
            node_fail(node_get(definition, "takes"),
                      "a machine takes at most a stack of each, which is %d %s",
                      ingredient_stack(it, items), ingredient_text(it, items).text);
        }
    }
    if (longest_burn && recipe->ticks > longest_burn) {
        node_fail(node_get(definition, "ticks"), "no stack of fuel lasts longer than %d",
                  (int)longest_burn);
    }
}

void station_kind_read_work(Node root, const ItemTable *items, StationKind *kind) {
    kind->works = true;
    kind->slot_count = WORKING_SLOTS;
    Node recipes = node_get(root, "recipes"), fuels = node_get(root, "fuels");
    recipes_read(recipes, items, NULL, &kind->recipes);
    int64_t longest_burn = 0;
    if (node_pair_count(fuels) > FUELS_MAX) {
        node_fail(fuels, "at most %d", FUELS_MAX);
    }
    for (size_t i = 0; i < node_pair_count(fuels) && !root.document->failed; i++) {
        Ingredient fuel = ingredient_read(fuels, i, items, RECIPE_TICKS_MAX);
        int64_t burn = (int64_t)fuel.count * ingredient_stack(&fuel, items);
        longest_burn = MAX_OF(longest_burn, burn);
        ARRAY_PUSH(&kind->fuels, fuel);
    }
    for (size_t i = 0; i < kind->recipes.count && !root.document->failed; i++) {
        check_can_run(node_value(recipes, i), &kind->recipes.items[i], longest_burn, items);
    }
}

void station_kind_free(StationKind *kind) {
    free(kind->name);
    ARRAY_FREE(&kind->recipes);
    ARRAY_FREE(&kind->fuels);
}

int32_t station_kind_fuel_ticks(const StationKind *kind, const ItemTable *items, ItemId item) {
    ARRAY_EACH (i, &kind->fuels) {
        if (ingredient_accepts(&kind->fuels.items[i], items, item)) {
            return kind->fuels.items[i].count;
        }
    }
    return 0;
}

bool station_kind_takes(const StationKind *kind, const ItemTable *items, ItemId item) {
    ARRAY_EACH (i, &kind->recipes) {
        const Recipe *recipe = &kind->recipes.items[i];
        for (int take = 0; take < recipe->take_count; take++) {
            if (ingredient_accepts(&recipe->takes[take], items, item)) {
                return true;
            }
        }
    }
    return false;
}

static bool read_file(const Source *source, const BlockTable *blocks, const ItemTable *items,
                      StationKind *kind, Error *error) {
    Document document;
    Node root = document_open(&document, source);
    kind->name = source_stem(source);
    BlockId block = BLOCK_AIR;
    Error cause;
    if (!block_word_is_valid(kind->name) ||
        !block_table_find_defined(blocks, kind->name, &block, &cause) ||
        blocks->items[block].replaceable) {
        node_fail(root, "the file is named after its block, and there is no solid block named %s",
                  kind->name);
    }
    if (node_present(node_get(root, "recipes"))) {
        node_allow_keys(root, (const char *[]){"recipes", "fuels", NULL});
        station_kind_read_work(root, items, kind);
        return document_close(&document, error);
    }
    node_allow_keys(root, (const char *[]){"slots", "moves", "recipes", NULL});
    kind->slot_count = (int)node_integer(node_require(root, "slots"), 1, STATION_SLOTS_MAX);
    Node moves = node_get(root, "moves");
    if (node_present(moves)) {
        kind->mover =
            MOVER_HOPPER + node_choice(moves, (const char *[]){"hopper", "conveyor", NULL});
        BlockName name = block_name_of(&blocks->items[block]);
        if (!block_name_state(&name, "facing")) {
            node_fail(moves, "the block needs a state \"facing\", to pass items on toward");
        }
    }
    return document_close(&document, error);
}

bool block_stations_load(const Sources *sources, const BlockTable *blocks, const ItemTable *items,
                         BlockStations *stations, Error *error) {
    ARRAY_EACH (i, sources) {
        if (text_starts_with(sources->items[i].name, "stations/")) {
            ARRAY_PUSH(&stations->kinds, (StationKind){0});
            StationKind *kind = &stations->kinds.items[stations->kinds.count - 1];
            if (!read_file(&sources->items[i], blocks, items, kind, error)) {
                return false;
            }
        }
    }
    stations->of_block = memory_zeroed(blocks->count, sizeof *stations->of_block);
    ARRAY_EACH (id, blocks) {
        ARRAY_EACH (i, &stations->kinds) {
            if (!blocks->items[id].missing &&
                block_is_named(&blocks->items[id], stations->kinds.items[i].name)) {
                stations->of_block[id] = &stations->kinds.items[i];
            }
        }
    }
    return true;
}

void block_stations_free(BlockStations *stations) {
    ARRAY_EACH (i, &stations->kinds) {
        station_kind_free(&stations->kinds.items[i]);
    }
    ARRAY_FREE(&stations->kinds);
    free(stations->of_block);
}
