#include "server/game/slots.h"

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

const Ingredient *slots_take_ingredients(Slots slots, const Recipe *recipe, int times) {
    for (const Ingredient *wanted = recipe->takes; wanted < recipe->takes + recipe->take_count;
         wanted++) {
        int lacking = wanted->count * times;
        for (int i = slots.count - 1; i >= 0 && lacking; i--) {
            if (ingredient_accepts(wanted, slots.items, slots.stacks[i].item)) {
                lacking -= stack_take(&slots.stacks[i], lacking).count;
            }
        }
        if (lacking) {
            return wanted;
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
