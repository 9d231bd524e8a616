#include "tests/fuzz/guide.h"

#include "client/play/game/recipe.h"
#include "tests/fuzz/odd_json.h"

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void use_recipes(const HamletClient *client, Recipes *recipes) {
    recipes_assess(recipes, 0, client);
    ARRAY_EACH (i, recipes) {
        require(recipe_times_for_stack(&recipes->items[i], client) >= 1);
    }
    ARRAY_FREE(recipes);
}

bool guide_try(const HamletClient *client, Bytes bytes, bool is_machine) {
    json_t *object = odd_json_read(bytes);
    Blueprint *blueprint = NEW(Blueprint);
    if (is_machine) {
        blueprint_read(blueprint, object, client);
        for (int axis = 0; axis < 3; axis++) {
            require(blueprint->size[axis] >= 0 && blueprint->size[axis] <= BLUEPRINT_EDGE_MAX);
        }
    } else {
        Recipe recipe;
        recipe_read(&recipe, json_array_get(json_object_get(object, "recipes"), 0), client);
        ARRAY_PUSH(&blueprint->recipes, recipe);
    }
    use_recipes(client, &blueprint->recipes);
    free(blueprint);
    json_decref(object);
    return object != NULL;
}
