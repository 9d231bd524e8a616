/* Rows of slots. */
#pragma once

#include "server/content/recipes.h"

typedef struct {
    Stack *stacks;
    int count;
    const ItemTable *items;
} Slots;

/* Tops up stacks of the same first. Returns how many did not fit. */
uint32_t slots_add(Slots slots, ItemId item, uint16_t wear, uint32_t count);
/* Returns how many it took. */
int64_t slots_take(Slots slots, ItemId item, int64_t most);
/* Takes up to `count` off the stack, and returns them. */
Stack stack_take(Stack *stack, int count);

/* Takes all, or takes none and returns an ingredient that is lacking. For at most an inventory. */
const Ingredient *slots_take_ingredients(Slots slots, const Recipe *recipe, int times);
/* It may stop half-way, so try it on a copy. */
bool slots_add_results(Slots slots, const Recipe *recipe);
