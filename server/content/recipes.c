#include "server/content/recipes.h"

#include "server/content/blocks.h"

bool ingredient_accepts(const Ingredient *ingredient, const ItemTable *items, ItemId item) {
    return ingredient->item ? item == ingredient->item
                            : text_has_word(items->items[item].tags, ingredient->tag);
}

BlockText ingredient_text(const Ingredient *ingredient, const ItemTable *items) {
    BlockText out;
    text_print(out.text, sizeof out.text, "%s%s", ingredient->item ? "" : "#",
               ingredient->item ? items->items[ingredient->item].name : ingredient->tag);
    return out;
}

int ingredient_stack(const Ingredient *ingredient, const ItemTable *items) {
    int most = items->items[ingredient->item].stack;
    for (size_t id = 1; id < items->count && !ingredient->item; id++) {
        if (ingredient_accepts(ingredient, items, (ItemId)id)) {
            most = MAX_OF(most, items->items[id].stack);
        }
    }
    return most;
}

Ingredient ingredient_read(Node mapping, size_t index, const ItemTable *items, int32_t count_max) {
    Node key = node_key(mapping, index);
    const char *text = node_text(key);
    Ingredient ingredient = {0};
    if (text[0] == '#') {
        text_print(ingredient.tag, sizeof ingredient.tag, "%s", text + 1);
        text_make_lower(ingredient.tag);
        if (ingredient_stack(&ingredient, items) == 0) {
            node_fail(key, "no item has the tag %.80s", text);
        }
    } else {
        ingredient.item = node_item_id(key, items, false);
    }
    ingredient.count = (int32_t)node_integer(node_get(mapping, text), 1, count_max);
    return ingredient;
}

static bool is_item_tag(const char *word, const ItemTable *items) {
    Ingredient ingredient = {0};
    text_print(ingredient.tag, sizeof ingredient.tag, "%s", word);
    text_make_lower(ingredient.tag);
    return ingredient_stack(&ingredient, items) > 0;
}

/* Beside other entries, the loss of one would go unnoticed. */
static void refuse_unquoted_tags(Document *document, const ItemTable *items) {
    Bytes text = buffer_bytes(&document->source->text);
    for (TagComment it = {0}; !document->failed && tag_comment_next(&text, &it);) {
        if (tag_comment_is_entry(&it) && is_item_tag(it.word, items)) {
            document_fail_comment(document, &it);
        }
    }
}

bool ingredients_check_quotes(const Definitions *definitions, const ItemTable *items,
                              Error *error) {
    ARRAY_EACH (i, &definitions->documents) {
        Document *document = definitions->documents.items[i];
        const char *file = document->source->name;
        if (place_holds(definition_kinds[DEFINITION_RECIPE].place, file) ||
            place_holds(definition_kinds[DEFINITION_STATION].place, file) ||
            place_holds(definition_kinds[DEFINITION_MULTIBLOCK].place, file)) {
            refuse_unquoted_tags(document, items);
        }
    }
    ARRAY_EACH (i, &definitions->changes) {
        refuse_unquoted_tags(definitions->changes.items[i], items);
    }
    return definitions_check(definitions, error);
}

static void read_takes(Node takes, const ItemTable *items, size_t most, Recipe *recipe) {
    size_t count = node_pair_count(takes);
    if (count == 0 || count > most) {
        node_fail(takes, "wanted 1 to %zu items with their counts, such as {coal: 1}", most);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        recipe->takes[recipe->take_count++] = ingredient_read(takes, i, items, STACK_MAX);
    }
}

static void read_gives(Node key, Node definition, const ItemTable *items, Recipe *recipe) {
    Node gives = node_get(definition, "gives");
    size_t count = node_pair_count(gives);
    if (!node_present(gives)) {
        ItemId item = item_named(items, recipe->name);
        if (item == ITEM_NONE || items->items[item].missing) {
            node_fail(key, "there is no item named \"%s\", so say what the recipe gives",
                      recipe->name);
        }
        int most = MAX_OF(items->items[item].stack, 1);
        recipe->gives[recipe->give_count++] =
            (Stack){item, (uint16_t)node_integer_or(definition, "count", 1, most, 1)};
    } else if (count == 0 || count > OUTPUT_SLOTS || node_present(node_get(definition, "count"))) {
        node_fail(gives, "wanted 1 to %d items with their counts, and no \"count\" beside it",
                  OUTPUT_SLOTS);
    }
    for (size_t i = 0; i < count && !gives.document->failed; i++) {
        ItemId item = node_item_id(node_key(gives, i), items, false);
        Node amount = node_get(gives, node_text(node_key(gives, i)));
        recipe->gives[recipe->give_count++] =
            (Stack){item, (uint16_t)node_integer(amount, 1, MAX_OF(items->items[item].stack, 1))};
    }
}

static Recipe read_recipe(Node key, Node definition, const ItemTable *items,
                          const BlockTable *blocks) {
    Recipe recipe = {""};
    text_print(recipe.name, sizeof recipe.name, "%s", node_word(key));
    node_allow_keys(definition, (const char *[]){"takes", "gives", "count", "ticks",
                                                 blocks ? "at" : NULL, "in", NULL});
    /* One that is written with `in` has gone to its machine, and lost that key. */
    if (blocks &&
        (node_present(node_get(definition, "ticks")) || node_present(node_get(definition, "in")))) {
        Node ticks = node_get(definition, "ticks");
        node_fail(node_present(ticks) ? ticks : definition,
                  "that is for a machine, so write the recipe with both, as in \"in: furnace, "
                  "ticks: 200\"");
    }
    read_takes(node_require(definition, "takes"), items, blocks ? RECIPE_TAKES_MAX : INPUT_SLOTS,
               &recipe);
    read_gives(key, definition, items, &recipe);
    Node at = node_get(definition, "at");
    BlockId unused;
    Error cause;
    if (!blocks) {
        recipe.ticks =
            (int32_t)node_integer(node_require(definition, "ticks"), 1, RECIPE_TICKS_MAX);
    } else if (node_present(at)) {
        text_print(recipe.at, sizeof recipe.at, "%s", node_word(at));
        if (!block_table_find_defined(blocks, recipe.at, &unused, &cause)) {
            node_fail(at, "%s", cause.message);
        }
    }
    return recipe;
}

/* Their count if there is none. */
static size_t index_of(const Recipes *recipes, const char *name) {
    size_t at = 0;
    while (at < recipes->count && !text_same_ignoring_case(recipes->items[at].name, name)) {
        at++;
    }
    return at;
}

void recipes_add(Node key, Node definition, const ItemTable *items, const BlockTable *blocks,
                 Recipes *recipes) {
    if (index_of(recipes, node_word(key)) < recipes->count) {
        node_fail(key, "there is a recipe named %s already", node_word(key));
    } else if (recipes->count == RECIPES_MAX) {
        node_fail(key, "there are more than %d recipes", RECIPES_MAX);
    }
    Recipe recipe = read_recipe(key, definition, items, blocks);
    ARRAY_PUSH(recipes, recipe);
}

bool crafting_load(const Definitions *definitions, const ItemTable *items, const BlockTable *blocks,
                   Recipes *recipes, Error *error) {
    EACH_DEFINITION(it, definitions, DEFINITION_RECIPE) {
        recipes_add(it->key, it->value, items, blocks, recipes);
        recipes->count -= definition_gives_way(it);
    }
    return definitions_check(definitions, error);
}

const Recipe *recipes_find(const Recipes *recipes, const char *name) {
    size_t at = index_of(recipes, name);
    return at < recipes->count ? &recipes->items[at] : NULL;
}
