#include "server/game/vitals/food.h"

#include "server/game/items/inventory.h"
#include "server/game/vitals/difficulty.h"
#include "server/game/vitals/health.h"

enum { MEAL_TICKS = TICKS_PER_SECOND, FOOD_TO_HEAL = 14 };
/* As blocks walked: for a point of food; for one of health with no food left; and what healing a
 * point costs. */
enum { HUNGER_BLOCKS = 200, STARVING_BLOCKS = 50, HEALING_BLOCKS = 100 };

void account_feed(Sim *sim, Account *account, int points) {
    account->vitals.hunger = CLAMP(account->vitals.hunger - points, 0, FOOD_MAX);
    account_changed(sim, account);
}

Verdict player_eat(Sim *sim, Player *player, int slot) {
    Account *account = player->account;
    Inventory trial = account->inventory;
    const Item *item = &sim->content->items.items[stack_take(&trial.slots[slot], 1).item];
    if (!item->food) {
        return account->inventory.slots[slot].count
                   ? verdict_refusal("no_use", "%s cannot be eaten", item->name)
                   : verdict_refusal("no_item", "that slot is empty");
    }
    if (!account->vitals.hunger || !player_is_mortal(sim, player)) {
        return verdict_refusal("not_hungry", "you are not hungry");
    }
    if (sim->real_tick < player_condition(player)->meal_tick) {
        return verdict_pending();
    }
    Change change = {sim, by_hand_of(player), .uses_items_up = true};
    inventory_plan(&change, account, trial.slots);
    Verdict refusal;
    if (!change_commit(&change, &refusal)) {
        return refusal;
    }
    account_feed(sim, account, item->food);
    player_condition(player)->meal_tick = sim->real_tick + MEAL_TICKS;
    return verdict_changed();
}

void player_exert(Player *player, int blocks) {
    int *exertion = &player->account->vitals.exertion;
    *exertion = MIN_OF(*exertion + blocks * UNIT, INT32_MAX / 4);
}

static void starve(Sim *sim, Player *player) {
    static const int least[] = {
        [DIFFICULTY_EASY] = 10, [DIFFICULTY_NORMAL] = 1, [DIFFICULTY_HARD] = 0};
    if (account_health(player->account) > least[difficulty_of(sim)]) {
        (void)player_hurt(sim, player, (Harm){HARM_HUNGER, 1},
                          &(Verdict){0}); /* or they are spared */
    }
}

void food_digest(Sim *sim, Player *player, bool heals) {
    Account *account = player->account;
    PlayerVitals *vitals = &account->vitals;
    if (heals && vitals->wounds && account_food(account) >= FOOD_TO_HEAL) {
        vitals->wounds--;
        player_exert(player, HEALING_BLOCKS);
        account_save_later(sim, account);
    }
    int cost = (account_food(account) ? HUNGER_BLOCKS : STARVING_BLOCKS) * UNIT;
    if (vitals->exertion < cost) {
        return;
    }
    vitals->exertion -= cost;
    if (account_food(account)) {
        vitals->hunger++;
        account_save_later(sim, account);
    } else {
        starve(sim, player);
    }
}
