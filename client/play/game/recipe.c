#include "client/play/game/recipe.h"

#include <string.h>

enum { NUMBER_MAX = 1000000, TIMES_MAX = 999 };

const char *json_text(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static int32_t number_within(const json_t *value, int32_t low, int32_t high) {
    return (int32_t)CLAMP(json_integer_value(value), low, high);
}

static bool accepts(const char *name, int32_t item, const HamletClient *client) {
    const char *own = hamlet_item_name(client, item);
    return name[0] == '#' ? hamlet_item_has_tag(client, item, name + 1)
                          : own && strcmp(own, name) == 0;
}

static void read_items(Amounts *amounts, json_t *object, const HamletClient *client) {
    for (void *entry = json_object_iter(object); entry && amounts->count < AMOUNTS_MAX;
         entry = json_object_iter_next(object, entry)) {
        Amount *amount = &amounts->items[amounts->count++];
        text_print(amount->name, sizeof amount->name, "%s", json_object_iter_key(entry));
        amount->count = number_within(json_object_iter_value(entry), 1, NUMBER_MAX);
        for (int32_t item = 1; !amount->id && hamlet_item_name(client, item); item++) {
            amount->id = accepts(amount->name, item, client) ? item : 0;
        }
    }
}

void recipe_read(Recipe *recipe, const json_t *object, const HamletClient *client) {
    *recipe = (Recipe){.ticks = number_within(json_object_get(object, "ticks"), 0, NUMBER_MAX)};
    text_print(recipe->name, sizeof recipe->name, "%s", json_text(json_object_get(object, "name")));
    text_print(recipe->at, sizeof recipe->at, "%s", json_text(json_object_get(object, "at")));
    read_items(&recipe->takes, json_object_get(object, "takes"), client);
    read_items(&recipe->gives, json_object_get(object, "gives"), client);
}

static int32_t block_for_key(const char *key, const HamletClient *client) {
    Title tag = bare_name(key);
    for (int32_t block = 0; key[0] == '#' && hamlet_block_name(client, block); block++) {
        if (hamlet_block_has_tag(client, block, tag.text + 1)) {
            return block;
        }
    }
    return hamlet_block_named(client, key);
}

/* Parts that differ only in their states are counted together. */
static void count_part(Amounts *parts, const char *key, int32_t block) {
    Title name = bare_name(key);
    int i = 0;
    while (i < parts->count && strcmp(parts->items[i].name, name.text) != 0) {
        i++;
    }
    if (i < AMOUNTS_MAX) {
        parts->count = MAX_OF(parts->count, i + 1);
        text_print(parts->items[i].name, NAME_BYTES, "%s", name.text);
        parts->items[i].id = block;
        parts->items[i].count++;
    }
}

static void read_cells(Blueprint *blueprint, const json_t *object, const HamletClient *client) {
    const json_t *layers = json_object_get(object, "layers"),
                 *keys = json_object_get(object, "key");
    memset(blueprint->cells, -1, sizeof blueprint->cells);
    for (int y = 0; y < blueprint->size[1]; y++) {
        for (int z = 0; z < blueprint->size[2]; z++) {
            const char *row = json_text(json_array_get(json_array_get(layers, y), z));
            for (int x = 0; x < blueprint->size[0] && row[x]; x++) {
                const char *key = json_text(json_object_getn(keys, row + x, 1));
                int32_t block = *key ? block_for_key(key, client) : -1;
                blueprint->cells[y][z][x] = (int16_t)block;
                if (block > 0) {
                    count_part(&blueprint->parts, key, block);
                }
            }
        }
    }
}

void blueprint_read(Blueprint *blueprint, const json_t *object, const HamletClient *client) {
    *blueprint = (Blueprint){0};
    text_print(blueprint->name, NAME_BYTES, "%s", json_text(json_object_get(object, "name")));
    for (size_t axis = 0; axis < 3; axis++) {
        blueprint->size[axis] = number_within(json_array_get(json_object_get(object, "size"), axis),
                                              1, BLUEPRINT_EDGE_MAX);
        blueprint->trigger[axis] = number_within(
            json_array_get(json_object_get(object, "trigger"), axis), 0, BLUEPRINT_EDGE_MAX);
    }
    read_cells(blueprint, object, client);
    read_items(&blueprint->fuels, json_object_get(object, "fuels"), client);
    const json_t *recipes = json_object_get(object, "recipes");
    for (size_t i = 0; i < MIN_OF(json_array_size(recipes), MACHINE_RECIPES_MAX); i++) {
        Recipe recipe;
        recipe_read(&recipe, json_array_get(recipes, i), client);
        ARRAY_PUSH(&blueprint->recipes, recipe);
    }
}

int32_t amount_carried(const Amount *amount, const HamletClient *client) {
    int32_t total = 0;
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS; slot++) {
        HamletStack stack;
        hamlet_slot(client, slot, &stack);
        total += stack.count && accepts(amount->name, stack.item, client) ? stack.count : 0;
    }
    return total;
}

int32_t recipe_affordable(const Recipe *recipe, const HamletClient *client) {
    int32_t times = TIMES_MAX;
    for (int i = 0; i < recipe->takes.count; i++) {
        const Amount *amount = &recipe->takes.items[i];
        int32_t paid = amount_carried(amount, client) / amount->count;
        times = MIN_OF(times, paid);
    }
    return times;
}

size_t recipes_assess(Recipes *recipes, size_t in_front, const HamletClient *client) {
    char bench[NAME_BYTES] = ""; /* the last that was looked for */
    bool is_at_hand = false;
    ARRAY_EACH (i, recipes) {
        Recipe *recipe = &recipes->items[i];
        if (recipe->at[0] && strcmp(recipe->at, bench) != 0) {
            memcpy(bench, recipe->at, sizeof bench);
            is_at_hand = hamlet_block_is_at_hand(client, bench);
        }
        recipe->lacks_bench = recipe->at[0] && !is_at_hand;
        recipe->times = recipe->lacks_bench ? 0 : recipe_affordable(recipe, client);
        if (recipe->times && i >= in_front) {
            Recipe found = *recipe, *place = &recipes->items[in_front++];
            memmove(place + 1, place, (size_t)(recipe - place) * sizeof found);
            *place = found;
        }
    }
    return in_front;
}

int32_t recipe_times_for_stack(const Recipe *recipe, const HamletClient *client) {
    const Amount *result = &recipe->gives.items[0];
    HamletItem about;
    hamlet_item(client, result->id, &about);
    int32_t for_a_stack = about.stack / MAX_OF(result->count, 1);
    return MAX_OF(MIN_OF(recipe->times, for_a_stack), 1);
}

bool item_matches(const HamletClient *client, const char *item, const Typed *search) {
    HamletDisplayName shown;
    hamlet_display_name(client, HAMLET_ITEM_NAME, item, &shown);
    return typed_matches(search, item) || typed_matches(search, shown.text) ||
           typed_matches(search, shown.source);
}

bool recipe_matches(const HamletClient *client, const Recipe *recipe, const Typed *search) {
    bool matches = typed_matches(search, recipe->name);
    for (int i = 0; i < recipe->gives.count; i++) {
        matches |= item_matches(client, recipe->gives.items[i].name, search);
    }
    return matches;
}

int32_t item_carried(const HamletClient *client, int32_t item) {
    int32_t total = 0;
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS; slot++) {
        HamletStack stack;
        hamlet_slot(client, slot, &stack);
        total += stack.item == item ? stack.count : 0;
    }
    return total;
}

int32_t trade_times_possible(const HamletTrade *trade, const HamletClient *client) {
    HamletItem result;
    hamlet_item(client, trade->gives.item, &result);
    int32_t times = MIN_OF(trade->left, MAX_OF(result.stack / trade->gives.count, 1));
    for (size_t i = 0; i < COUNT_OF(trade->takes) && trade->takes[i].count; i++) {
        int32_t paid = item_carried(client, trade->takes[i].item) / trade->takes[i].count;
        times = MIN_OF(times, paid);
    }
    return times;
}
