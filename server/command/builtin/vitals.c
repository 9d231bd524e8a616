/* The commands for health, food, armour and graves. With those that players have, a client that
 * knows nothing of these can do all that another can. */
#include "server/command/arguments.h"
#include "server/game/vitals/armour.h"
#include "server/game/vitals/difficulty.h"
#include "server/game/vitals/food.h"
#include "server/game/vitals/graves.h"
#include "server/game/vitals/health.h"

static json_t *run_difficulty(Call *call) {
    if (call->values[0].is_given) {
        difficulty_set(call->sim, (Difficulty)call->values[0].number);
    }
    int flag = call->sim->settings->difficulty, level = (int)difficulty_of(call->sim);
    return reply_ok("{s:s,s:s*}", "difficulty", difficulty_names[level], "at_next_start",
                    flag != OPTION_UNSET && flag != level ? difficulty_names[flag] : NULL);
}

static json_t *run_heal(Call *call) {
    account_heal(call->sim, call->values[0].account);
    return reply_ok("{}");
}

static json_t *describe_body(const Call *call) {
    const Account *account = call->caller;
    return reply_ok("{s:i,s:i,s:o}", "health", account_health(account), "food",
                    account_food(account), "armour",
                    items_json(call->sim, account->inventory.worn, ARMOUR_SLOTS));
}

static json_t *run_health(Call *call) {
    json_t *refusal = call_check_in_game(call);
    return refusal ? refusal : describe_body(call);
}

/* NULL while it is pending. */
static json_t *outcome(const Call *call, Verdict verdict) {
    return verdict.is_pending ? NULL : verdict.error[0] ? refusal_of(verdict) : describe_body(call);
}

static bool is_food(const Item *item) {
    return item->food > 0;
}

static bool is_armour(const Item *item) {
    return item_worn_on(item) >= 0;
}

/* That of the item which was named, or else of one that suits, from the hand on; or -1. */
static int slot_to_use(const Call *call, bool (*suits)(const Item *item)) {
    const Inventory *inventory = &call->caller->inventory;
    for (int i = 0; i < INVENTORY_SLOTS; i++) {
        int slot = (inventory->selected + i) % INVENTORY_SLOTS;
        ItemId item = inventory->slots[slot].item;
        if (item && (call->values[0].is_given ? item == call->values[0].number
                                              : suits(&call->sim->content->items.items[item]))) {
            return slot;
        }
    }
    return -1;
}

static json_t *run_eat(Call *call) {
    json_t *refusal = call_check_in_game(call);
    int slot = refusal ? -1 : slot_to_use(call, is_food);
    return refusal    ? refusal
           : slot < 0 ? reply_error("no_item", "you carry %s",
                                    call->values[0].is_given ? "none of that" : "no food")
                      : outcome(call, player_eat(call->sim, account_player(call->caller), slot));
}

static json_t *run_wear(Call *call) {
    json_t *refusal = call_check_in_game(call);
    int slot = refusal ? -1 : slot_to_use(call, is_armour);
    return refusal ? refusal
           : slot < 0
               ? reply_error("no_item", "you carry %s",
                             call->values[0].is_given ? "none of that" : "no armour")
               : outcome(call, player_wear(call->sim, account_player(call->caller), slot, -1));
}

static json_t *run_unwear(Call *call) {
    json_t *refusal = call_check_in_game(call);
    for (int part = 0; part < ARMOUR_SLOTS && !refusal; part++) {
        if (call->caller->inventory.worn[part].item == call->values[0].number) {
            return outcome(call, player_wear(call->sim, account_player(call->caller), -1, part));
        }
    }
    return refusal ? refusal : reply_error("no_item", "you are not wearing that");
}

/* Such as "40 blocks north and 3 east". */
static json_t *way_json(const Account *account, BlockPos cell) {
    BlockPos way = block_minus(cell, cell_containing(account_feet(account)));
    return json_sprintf("%d blocks %s and %d %s", abs(way.z), way.z > 0 ? "south" : "north",
                        abs(way.x), way.x < 0 ? "west" : "east");
}

static json_t *list_graves(const Call *call, const Account *account) {
    json_t *graves = json_array();
    for (size_t i = account->graves.count; i-- > 0;) {
        const Grave *grave = &account->graves.items[i];
        if (grave_exists(grave)) {
            reply_append(graves, json_pack("{s:[i,i,i],s:s,s:b,s:o,s:o}", "pos", grave->cell.x,
                                           grave->cell.y, grave->cell.z, "time",
                                           time_text(grave->time).text, "stone",
                                           grave_has_stone(call->sim, account, grave), "items",
                                           items_json(call->sim, grave->slots, GRAVE_SLOTS), "way",
                                           way_json(account, grave->cell)));
        }
    }
    return reply_ok("{s:o}", "graves", graves);
}

static json_t *run_own_graves(Call *call) {
    json_t *refusal = call_check_in_game(call);
    return refusal ? refusal : list_graves(call, call->caller);
}

static json_t *run_graves_of(Call *call) {
    return list_graves(call, call->values[0].account);
}

static json_t *run_take_graves(Call *call) {
    json_t *refusal = call_check_in_game(call);
    refusal =
        refusal ? refusal : refusal_of(graves_collect(call->sim, account_player(call->caller)));
    return refusal ? refusal : list_graves(call, call->caller);
}

static json_t *run_clear_grave(Call *call) {
    Account *owner;
    Grave *grave = grave_at(call->sim, call->values[0].cell, &owner);
    if (!grave) {
        return reply_error("no_grave", "nobody's grave is there");
    }
    grave_clear(call->sim, owner, grave);
    return reply_ok("{s:s}", "owner", owner->name);
}

#define BODY "You have health {health} and food {food}, of 20.[ You wear {armour}.]"

/* clang-format off */
const Command vitals_commands[] = {
    {"health", ROLE_GUEST, COMMAND_LOOKS, run_health,
     "Show your health, food and armour", "health", .says = BODY},
    {"eat", ROLE_PLAYER, COMMAND_SAVES, run_eat,
     "Eat that, or any food that you carry", "eat bread",
     {{"ITEM", &item_argument, true}}, .says = BODY},
    {"wear", ROLE_PLAYER, COMMAND_SAVES, run_wear,
     "Put on that, or any armour that you carry", "wear iron_helmet",
     {{"ITEM", &item_argument, true}}, .says = BODY},
    {"unwear", ROLE_PLAYER, COMMAND_SAVES, run_unwear,
     "Take off a piece of armour", "unwear iron_helmet",
     {{"ITEM", &item_argument}}, .says = BODY},
    {"graves take", ROLE_PLAYER, COMMAND_SAVES, run_take_graves,
     "Empty your graves that are near, or have no stone", "graves take",
     .says = "You have your things back.[ You still have {graves:grave}.]"},
    {"graves of", ROLE_MODERATOR, COMMAND_LOOKS, run_graves_of,
     "Show a player's graves, and what they hold", "graves of ada",
     {{"NAME", &player_argument}},
     .says = "[{each graves}At {pos}, from {time}: {items}|{NAME} has no grave.]"},
    {"graves clear", ROLE_MODERATOR, COMMAND_SAVES, run_clear_grave,
     "Take a gravestone away; its owner loses nothing", "graves clear 8 64 -10",
     {{"X Y Z", &cell_argument}},
     .says = "The stone is gone. {owner} gets what it held with /graves take."},
    {"graves", ROLE_GUEST, COMMAND_LOOKS, run_own_graves,
     "Show where your graves are", "graves",
     .says = "[{each graves}A grave at {pos} is {way} of you[{?stone}|, and has no stone: type /graves take].|You have no grave.]"},
    {"heal", ROLE_ADMIN, COMMAND_SAVES, run_heal,
     "Give a player all health and food", "heal ada",
     {{"NAME", &player_argument}},
     .says = "{NAME} is well and fed."},
    {"difficulty", ROLE_ADMIN, COMMAND_SAVES, run_difficulty,
     "Show or set how dangerous the world is", "difficulty hard",
     {{"LEVEL", &choice_argument, true, difficulty_names}},
     .says = "The difficulty is {difficulty}.[ The server's settings make it {at_next_start} again "
             "at the next start.]"},
    {0},
};
/* clang-format on */
