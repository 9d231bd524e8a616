/* Finds what a player can have made of the items that they owe, or got for them. It works on the
 * tallies alone. */
#include "server/game/rollback/reversal.h"

/* Longer chains of recipes are not followed. Once that many recipes were tried, the rest is owed.
 */
enum { STEPS_MAX = 4, TRIES_MAX = 1 << 20 };

typedef struct {
    ItemId item;
    int64_t count;
} Charge;

typedef struct {
    const ItemTable *items;
    ARRAY(const Recipe *) recipes;
    int64_t *spare;        /* by item: what is held, less what is owed */
    bool *is_sought;       /* by item: it is being looked for further up, so a circle ends here */
    ARRAY(Charge) charges; /* for the batch under way, which may yet be given up */
    int64_t tries;
} Unmaking;

static void charge(Unmaking *it, ItemId item, int64_t count) {
    it->spare[item] -= count;
    ARRAY_PUSH(&it->charges, ((Charge){item, count}));
}

/* The wanted item if it will do as the ingredient; or else one that is owed, or any. */
static ItemId item_for(const Unmaking *it, const Ingredient *ingredient, ItemId wanted) {
    if (ingredient_accepts(ingredient, it->items, wanted)) {
        return wanted;
    }
    ItemId item = ingredient->item;
    for (size_t id = 1; id < it->items->count && ingredient->item == ITEM_NONE; id++) {
        if (!it->items->items[id].missing && (item == ITEM_NONE || it->spare[id] < 0) &&
            ingredient_accepts(ingredient, it->items, (ItemId)id)) {
            item = (ItemId)id;
        }
    }
    return item;
}

static bool leads_on_from(const Unmaking *it, const Recipe *recipe, ItemId item) {
    bool takes_it = false, goes_back = false;
    for (int i = 0; i < recipe->take_count; i++) {
        takes_it |= ingredient_accepts(&recipe->takes[i], it->items, item);
    }
    for (int i = 0; i < recipe->give_count; i++) {
        goes_back |= it->is_sought[recipe->gives[i].item];
    }
    return takes_it && !goes_back;
}

static bool unmake_for(Unmaking *it, ItemId item, int steps);

static bool unmake_batch(Unmaking *it, const Recipe *recipe, ItemId wanted, int steps) {
    size_t start = it->charges.count;
    bool is_possible = true;
    for (int i = 0; i < recipe->give_count && is_possible; i++) {
        ItemId result = recipe->gives[i].item;
        charge(it, result, recipe->gives[i].count);
        while (is_possible && it->spare[result] < 0) {
            is_possible = steps > 1 && unmake_for(it, result, steps - 1);
        }
    }
    for (int i = 0; i < recipe->take_count && is_possible; i++) {
        ItemId ingredient = item_for(it, &recipe->takes[i], wanted);
        is_possible = ingredient != ITEM_NONE;
        charge(it, ingredient, -recipe->takes[i].count);
    }
    while (!is_possible && it->charges.count > start) {
        Charge last = it->charges.items[--it->charges.count];
        it->spare[last.item] += last.count;
    }
    return is_possible;
}

/* Takes apart one batch of anything that is made of the item, in up to that many steps. */
static bool unmake_for(Unmaking *it, ItemId item, int steps) {
    bool is_done = false;
    it->is_sought[item] = true;
    for (size_t i = 0; i < it->recipes.count && !is_done && it->tries++ < TRIES_MAX; i++) {
        is_done = leads_on_from(it, it->recipes.items[i], item) &&
                  unmake_batch(it, it->recipes.items[i], item, steps);
    }
    it->is_sought[item] = false;
    return is_done;
}

/* What the last batch has left over, such as change, comes before anything further off. */
static bool unmake_nearest(Unmaking *it, ItemId item, int steps) {
    return (steps > 1 && unmake_nearest(it, item, steps - 1)) || unmake_for(it, item, steps);
}

static void add_recipes(Unmaking *it, const Recipes *recipes) {
    ARRAY_EACH (i, recipes) {
        ARRAY_PUSH(&it->recipes, &recipes->items[i]);
    }
}

static void enter_charges(Unmaking *it, Balance *balance) {
    ARRAY_EACH (i, &it->charges) {
        int64_t *tallies = balance_tallies(balance, it->charges.items[i].item);
        tallies[OWED] += it->charges.items[i].count;
        tallies[UNMADE] += it->charges.items[i].count;
    }
    it->charges.count = 0;
}

void unmake_owed(const Content *content, Balance *balance, const int64_t *held) {
    Unmaking it = {&content->items, .spare = memory_copy(held, content->items.count * sizeof *held),
                   .is_sought = memory_zeroed(content->items.count, sizeof(bool))};
    add_recipes(&it, &content->crafting);
    ARRAY_EACH (i, &content->stations.kinds) {
        add_recipes(&it, &content->stations.kinds.items[i].recipes);
    }
    ARRAY_EACH (i, &content->multiblocks) {
        add_recipes(&it, &content->multiblocks.items[i].station.recipes);
    }
    ARRAY_EACH (i, &content->trades) {
        ARRAY_PUSH(&it.recipes, &content->trades.items[i].recipe);
    }
    ARRAY_EACH (i, &balance->lines) {
        it.spare[balance->lines.items[i].item] -= balance->lines.items[i].tallies[OWED];
    }
    for (int steps = 1; steps <= STEPS_MAX; steps++) { /* the nearest first */
        ARRAY_EACH (i, &balance->lines) {
            ItemId item = balance->lines.items[i].item;
            while (it.spare[item] < 0 && unmake_nearest(&it, item, steps)) {
                enter_charges(&it, balance);
            }
        }
    }
    ARRAY_FREE(&it.recipes);
    ARRAY_FREE(&it.charges);
    free(it.spare);
    free(it.is_sought);
}
