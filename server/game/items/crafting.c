/* Making items from what a player carries. */
#include "protocol/motion/ray.h"
#include "server/game/items/inventory.h"

static bool is_at_bench(const Sim *sim, const Player *player, const Recipe *recipe,
                        Verdict *refusal) {
    return !recipe->at[0] ||
           block_in_sight(&sim->space, eye_position(player->entity.motion.feet), recipe->at) ||
           REFUSE(refusal, "too_far", "%s needs a %s within reach and in sight", recipe->name,
                  recipe->at);
}

Verdict player_craft(Sim *sim, Player *player, const char *recipe_name, int times) {
    const Recipe *recipe = recipes_find(&sim->content->crafting, recipe_name);
    if (!recipe) {
        return verdict_refusal("no_recipe", "there is no crafting recipe named %s", recipe_name);
    }
    Verdict refusal;
    if (events_are_heard(sim, EVENT_CRAFT) &&
        !(is_at_bench(sim, player, recipe, &refusal) &&
          exchange_ask(sim, player, (Event){EVENT_CRAFT, .count = times, .recipe = recipe},
                       &refusal))) {
        return refusal;
    }
    return is_at_bench(sim, player, recipe, &refusal) ? player_exchange(sim, player, recipe, times)
                                                      : refusal;
}

/* Leaves in `stacks` what the player would then have. */
static bool try_exchange(const Sim *sim, const Player *player, const Recipe *recipe, int times,
                         Stack stacks[INVENTORY_SLOTS], Verdict *refusal) {
    memcpy(stacks, player->account->inventory.slots, INVENTORY_SLOTS * sizeof *stacks);
    Slots trial = {stacks, INVENTORY_SLOTS, &sim->content->items};
    const Ingredient *lacking = slots_take_ingredients(trial, recipe, times);
    if (lacking) {
        return REFUSE(refusal, "no_item", "that takes %d %s", lacking->count * times,
                      ingredient_text(lacking, trial.items).text);
    }
    for (int made = 0; made < times; made++) {
        if (!slots_add_results(trial, recipe)) {
            return REFUSE(refusal, "no_room", "you have no room for what that gives");
        }
    }
    return true;
}

bool exchange_ask(Sim *sim, Player *player, Event event, Verdict *refusal) {
    Stack stacks[INVENTORY_SLOTS];
    event.player = player->account->id;
    event.item = event.recipe->gives[0].item;
    return try_exchange(sim, player, event.recipe, event.count, stacks, refusal) &&
           events_allow(sim, &event, refusal);
}

Verdict player_exchange(Sim *sim, Player *player, const Recipe *recipe, int times) {
    Stack stacks[INVENTORY_SLOTS];
    Verdict refusal;
    if (!try_exchange(sim, player, recipe, times, stacks, &refusal)) {
        return refusal;
    }
    Change change = {sim, by_hand_of(player), .uses_items_up = true};
    inventory_plan(&change, player->account, stacks);
    return change_commit(&change, &refusal) ? verdict_changed() : refusal;
}
