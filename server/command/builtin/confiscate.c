/* The commands that take items from a player, online or not: also what they wear, and what is in
 * their graves. */
#include "server/command/arguments.h"
#include "server/game/items/inventory.h"

/* Up to `most` of the item, or of everything for ITEM_NONE. */
static json_t *confiscate(Call *call, ItemId item, int64_t most) {
    Sim *sim = call->sim;
    Account *account = call->values[0].account;
    json_t *refusal = account == call->caller ? NULL : call_check_outranks(call, account);
    if (refusal) {
        return refusal;
    }
    Change change = {sim, call_cause(call)};
    Stack taken[(1 + GRAVES_MAX) * GRAVE_SLOTS];
    int stacks = 0;
    for (size_t i = 0; i < belongings_count(account); i++) {
        Slots row = belongings_at(sim, account, i);
        Stack kept[GRAVE_SLOTS];
        memcpy(kept, row.stacks, (size_t)row.count * sizeof *kept);
        for (Stack *stack = kept; stack < kept + row.count && most > 0; stack++) {
            if (stack->count && (item == ITEM_NONE || stack->item == item)) {
                taken[stacks] = stack_take(stack, (int)MIN_OF(most, stack->count));
                most -= taken[stacks++].count;
            }
        }
        change_set_slots(&change, (SlotsOwner){account->id}, row.stacks, kept, row.count);
    }
    if (stacks == 0) {
        return item == ITEM_NONE ? reply_ok("{s:{}}", "taken")
                                 : reply_error("no_item", "%s has no %s", account->name,
                                               sim->content->items.items[item].name);
    }
    Verdict verdict;
    return change_commit(&change, &verdict)
               ? reply_ok("{s:o}", "taken", items_json(sim, taken, stacks))
               : refusal_of(verdict);
}

static json_t *run_take(Call *call) {
    return confiscate(call, (ItemId)call->values[1].number,
                      call->values[2].is_given ? call->values[2].number : 1);
}

static json_t *run_clear(Call *call) {
    return confiscate(call, (ItemId)call->values[1].number, INT64_MAX);
}

/* clang-format off */
const Command confiscate_commands[] = {
    {"take", ROLE_MODERATOR, COMMAND_SAVES, run_take,
     "Take up to that many from a player", "take ada coke_brick 5",
     {{"NAME", &player_argument}, {"ITEM", &item_argument},
      {"COUNT", &integer_argument, true, .min = 1, .max = INT32_MAX}},
     .says = "Took {taken} from {NAME}."},
    {"clear", ROLE_MODERATOR, COMMAND_SAVES, run_clear,
     "Take all that a player carries, or all of one item", "clear ada",
     {{"NAME", &player_argument}, {"ITEM", &item_argument, true}},
     .says = "Took {taken} from {NAME}."},
    {0},
};
/* clang-format on */
