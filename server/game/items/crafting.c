/* Making items from what a player carries. */
#include "protocol/motion/ray.h"
#include "server/game/items/inventory.h"

Verdict player_craft(Sim *sim, Player *player, const char *recipe_name, int times) {
    const Recipe *recipe = recipes_find(&sim->content->crafting, recipe_name);
    if (!recipe) {
        return verdict_refusal("no_recipe", "there is no crafting recipe named %s", recipe_name);
    }
    if (recipe->at[0] &&
        !block_in_sight(&sim->space, eye_position(player->entity.motion.feet), recipe->at)) {
        return verdict_refusal("too_far", "%s needs a %s within reach and in sight", recipe->name,
                               recipe->at);
    }
    return player_exchange(sim, player, recipe, times);
}

Verdict player_exchange(Sim *sim, Player *player, const Recipe *recipe, int times) {
    Stack stacks[INVENTORY_SLOTS];
    memcpy(stacks, player->account->inventory.slots, sizeof stacks);
    Slots trial = {stacks, INVENTORY_SLOTS, &sim->content->items};
    const Ingredient *lacking = slots_take_ingredients(trial, recipe, times);
    if (lacking) {
        return verdict_refusal("no_item", "that takes %d %s", lacking->count * times,
                               ingredient_text(lacking, trial.items).text);
    }
    for (int made = 0; made < times; made++) {
        if (!slots_add_results(trial, recipe)) {
            return verdict_refusal("no_room", "you have no room for what that gives");
        }
    }
    Change change = {sim, by_hand_of(player), .uses_items_up = true};
    Verdict refusal;
    inventory_plan(&change, player->account, stacks);
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}
