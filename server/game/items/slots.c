#include "server/game/items/slots.h"

#include "protocol/voxel/player.h"

uint32_t slots_add(Slots slots, ItemId item, uint16_t wear, uint32_t count) {
    int most = slots.items->items[item].stack;
    for (int empty_too = 0; empty_too < 2; empty_too++) {
        for (Stack *stack = slots.stacks; stack < slots.stacks + slots.count && count; stack++) {
            bool takes = stack->count ? stack->item == item && stack->wear == wear : empty_too;
            uint32_t moved = takes ? MIN_OF(count, (uint32_t)MAX_OF(most - stack->count, 0)) : 0;
            if (moved) {
                *stack = (Stack){item, (uint16_t)(stack->count + moved), wear};
                count -= moved;
            }
        }
    }
    return count;
}

Stack stack_take(Stack *stack, int count) {
    Stack taken = {stack->item, (uint16_t)MIN_OF(count, stack->count), stack->wear};
    stack->count -= taken.count;
    if (stack->count == 0) {
        *stack = (Stack){0};
    }
    return taken;
}

/* Sets of a recipe's ingredients are masks, with a bit for each. One item may do for several, and a
 * recipe can be paid exactly if no set needs more than the slots hold for it. */
typedef struct {
    unsigned served[INVENTORY_SLOTS]; /* by each slot */
    int spare[1 << RECIPE_TAKES_MAX]; /* of each set: what is there, less what it needs */
} Supply;

/* Adds the sets whose last ingredient this is. False if one of them lacks something. */
static bool count_supply(Supply *supply, Slots slots, const Recipe *recipe, int last, int times) {
    for (int i = 0; i < slots.count; i++) {
        bool serves = ingredient_accepts(&recipe->takes[last], slots.items, slots.stacks[i].item);
        supply->served[i] |= (unsigned)serves << last;
    }
    for (unsigned set = 1U << last; set < 2U << last; set++) {
        for (int i = 0; i < slots.count; i++) {
            supply->spare[set] += supply->served[i] & set ? slots.stacks[i].count : 0;
        }
        for (int other = 0; other <= last; other++) {
            supply->spare[set] -= set >> other & 1 ? recipe->takes[other].count * times : 0;
        }
        if (supply->spare[set] < 0) {
            return false;
        }
    }
    return true;
}

/* Up to `most` for an ingredient, as far as the sets without it can spare that from the slot. */
static int allot(Supply *supply, const Recipe *recipe, int ingredient, int slot, int most) {
    for (int spending = 0; spending < 2; spending++) {
        for (unsigned set = 1; set < 1U << recipe->take_count; set++) {
            if (set & supply->served[slot] && !(set >> ingredient & 1)) {
                most = spending ? most : MIN_OF(most, supply->spare[set]);
                supply->spare[set] -= spending ? most : 0;
            }
        }
    }
    return most;
}

const Ingredient *slots_take_ingredients(Slots slots, const Recipe *recipe, int times) {
    Supply supply = {{0}};
    for (int wanted = 0; wanted < recipe->take_count; wanted++) {
        if (!count_supply(&supply, slots, recipe, wanted, times)) {
            return &recipe->takes[wanted];
        }
    }
    for (int wanted = 0; wanted < recipe->take_count; wanted++) {
        int lacking = recipe->takes[wanted].count * times;
        for (int i = slots.count - 1; i >= 0; i--) {
            if (supply.served[i] >> wanted & 1) {
                int most = MIN_OF(lacking, slots.stacks[i].count);
                lacking -=
                    stack_take(&slots.stacks[i], allot(&supply, recipe, wanted, i, most)).count;
            }
        }
    }
    return NULL;
}

bool slots_add_results(Slots slots, const Recipe *recipe) {
    for (int i = 0; i < recipe->give_count; i++) {
        if (slots_add(slots, recipe->gives[i].item, 0, recipe->gives[i].count)) {
            return false;
        }
    }
    return true;
}

int64_t slots_take(Slots slots, ItemId item, int64_t most) {
    int64_t taken = 0;
    for (Stack *stack = slots.stacks; stack < slots.stacks + slots.count && taken < most; stack++) {
        taken +=
            stack->item == item ? stack_take(stack, (int)MIN_OF(most - taken, STACK_MAX)).count : 0;
    }
    return taken;
}
