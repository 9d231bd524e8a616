#include "server/game/crafting.h"

#include "protocol/motion/ray.h"
#include "server/game/inventory.h"

static bool has_within_reach(const Game *game, const Player *player, const char *name) {
    enum { RADIUS = REACH / UNIT, EDGE = 2 * RADIUS + 1 };
    Vector eye = eye_position(player->motion.feet);
    BlockPos corner = block_minus(cell_containing(eye), (BlockPos){RADIUS, RADIUS, RADIUS});
    for (int i = 0; i < EDGE * EDGE * EDGE; i++) {
        BlockPos cell =
            block_plus(corner, (BlockPos){i % EDGE, i / (EDGE * EDGE), i / EDGE % EDGE});
        const Block *block = space_block(&game->space, cell);
        if (block && block->text[0] == name[0] && block_is_named(block, name) &&
            cell_in_sight(&game->space, eye, cell)) {
            return true;
        }
    }
    return false;
}

VerdictMessage craft(Game *game, Player *player, const Message *request) {
    const Recipe *recipe = recipes_find(&game->content->crafting, request->items.name);
    if (!recipe) {
        return verdict_refusal("no_recipe", "there is no crafting recipe named %s",
                               request->items.name);
    }
    if (recipe->at[0] && !has_within_reach(game, player, recipe->at)) {
        return verdict_refusal("too_far", "%s needs a %s within reach and in sight", recipe->name,
                               recipe->at);
    }
    PlayerRow *row = &player->account->row;
    Stack stacks[INVENTORY_SLOTS];
    memcpy(stacks, row->slots, sizeof stacks);
    Slots trial = {stacks, INVENTORY_SLOTS, &game->content->items};
    int times = (int)request->items.count;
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
    memcpy(row->slots, stacks, sizeof stacks);
    inventory_changed(game, player->account);
    return verdict_changed();
}
