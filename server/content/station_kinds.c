#include "server/content/station_kinds.h"

#include "base/text.h"
#include "server/content/files/fields.h"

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

/* Returns the ticks that the best stack lasts. */
static int64_t read_fuels(Node fuels, const ItemTable *items, StationKind *kind) {
    int64_t longest_burn = 0;
    node_refuse_lost_value(fuels, "items or quoted tags with their ticks, as {\"#logs\": 300}");
    if (node_pair_count(fuels) > FUELS_MAX) {
        node_fail(fuels, "at most %d", FUELS_MAX);
    }
    for (size_t i = 0; i < node_pair_count(fuels) && !fuels.document->failed; i++) {
        Ingredient fuel = ingredient_read(fuels, i, items, RECIPE_TICKS_MAX);
        if (!node_gives_way(fuels, "a fuel of %s", kind->name)) {
            int64_t burn = (int64_t)fuel.count * ingredient_stack(&fuel, items);
            longest_burn = MAX_OF(longest_burn, burn);
            ARRAY_PUSH(&kind->fuels, fuel);
        }
    }
    if (node_pair_count(fuels) && !kind->fuels.count) { /* it would run on nothing */
        node_fail(fuels, "none of them is left");
    }
    return longest_burn;
}

void station_kind_read_work(Node root, const ItemTable *items, StationKind *kind) {
    kind->works = true;
    kind->slot_count = WORKING_SLOTS;
    int64_t longest_burn = read_fuels(node_get(root, "fuels"), items, kind);
    Node recipes = node_get(root, "recipes");
    for (size_t i = 0; i < node_pair_count(recipes) && !root.document->failed; i++) {
        Node definition = node_value(recipes, i);
        recipes_add(node_key(recipes, i), definition, items, NULL, &kind->recipes);
        const Recipe *recipe = &kind->recipes.items[kind->recipes.count - 1];
        check_can_run(definition, recipe, longest_burn, items);
        kind->recipes.count -=
            node_gives_way(definition, "the recipe %s of %s", recipe->name, kind->name);
    }
}

void station_kind_free(StationKind *kind) {
    free(kind->name);
    ARRAY_FREE(&kind->recipes);
    ARRAY_FREE(&kind->fuels);
}

int32_t station_kind_fuel_ticks(const StationKind *kind, const ItemTable *items, ItemId item) {
    int32_t ticks = 0;
    ARRAY_EACH (i, &kind->fuels) {
        const Ingredient *fuel = &kind->fuels.items[i];
        if (ingredient_accepts(fuel, items, item) && (fuel->item || !ticks)) {
            ticks = fuel->count;
        }
    }
    return ticks;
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

BlockId node_look(Node node, const BlockTable *blocks) {
    BlockId look = node_block(node, blocks);
    if (!blocks->items[look].hides || blocks->items[look].light) {
        node_fail(node, "a look is an opaque cube that gives no light");
    }
    return look;
}

static void read_working_look(Node node, const BlockTable *blocks, StationKind *kind) {
    if (node_present(node) && !node.document->failed) {
        BlockId look = node_look(node, blocks);
        kind->working_look = node_gives_way(node, "the look of %s", kind->name) ? BLOCK_AIR : look;
    }
}

/* The look takes the block's states, so that it faces the same way. */
static BlockId working_look_of(const BlockTable *blocks, const StationKind *kind, size_t id) {
    BlockName own = block_name_of(&blocks->items[id]),
              look = block_name_of(&blocks->items[kind->working_look]);
    return kind->working_look ? block_with_like_states(blocks, look.name, &own) : BLOCK_AIR;
}

static void read_station(Node root, const BlockTable *blocks, const ItemTable *items,
                         StationKind *kind) {
    BlockId block = BLOCK_AIR;
    Error cause;
    if (!block_table_find_defined(blocks, kind->name, &block, &cause) ||
        blocks->items[block].replaceable) {
        node_fail(root,
                  "the file is named after its block, and there is no solid block named \"%s\"",
                  kind->name);
    }
    Node sides = node_get(root, "sides");
    for (size_t i = 0; i < node_item_count(sides); i++) {
        kind->sides |= 1U << node_choice(node_item(sides, i), face_names);
    }
    if (node_present(node_get(root, "recipes"))) {
        node_allow_keys(
            root, (const char *[]){"recipes", "fuels", "sides", "sound", "working_look", NULL});
        read_working_look(node_get(root, "working_look"), blocks, kind);
        station_kind_read_work(root, items, kind);
        return;
    }
    node_allow_keys(root, (const char *[]){"slots", "moves", "recipes", "sides", NULL});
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
}

bool block_stations_load(const Definitions *definitions, const BlockTable *blocks,
                         const ItemTable *items, BlockStations *stations, Error *error) {
    EACH_DEFINITION(it, definitions, DEFINITION_STATION) {
        StationKind kind = {text_copy(it->name)};
        read_station(it->value, blocks, items, &kind);
        if (definition_gives_way(it)) {
            station_kind_free(&kind);
        } else {
            ARRAY_PUSH(&stations->kinds, kind);
        }
    }
    stations->of_block = memory_zeroed(blocks->count, sizeof *stations->of_block);
    stations->working_looks = memory_zeroed(blocks->count, sizeof *stations->working_looks);
    ARRAY_EACH (id, blocks) {
        ARRAY_EACH (i, &stations->kinds) {
            if (!blocks->items[id].missing &&
                block_is_named(&blocks->items[id], stations->kinds.items[i].name)) {
                stations->of_block[id] = &stations->kinds.items[i];
                stations->working_looks[id] = working_look_of(blocks, stations->of_block[id], id);
            }
        }
    }
    return definitions_check(definitions, error);
}

void block_stations_free(BlockStations *stations) {
    ARRAY_EACH (i, &stations->kinds) {
        station_kind_free(&stations->kinds.items[i]);
    }
    ARRAY_FREE(&stations->kinds);
    free(stations->of_block);
    free(stations->working_looks);
}
