/* Data that mods keep with one item that does not stack.
 * Such an item's `wear` is a mark, from FIRST_MARK up, and the mark's record has its real wear and
 * its data. So the data follows it wherever wear does, and is in the same commits. */
#pragma once

#include "server/game/items/slots.h"
#include "server/sim/sim.h"

enum { FIRST_MARK = 1 << 15, ITEM_DATA_IN_ALL_MAX = 32 << 20 };

/* How many of its uses are gone. */
int stack_wear(const Sim *sim, Stack stack);
/* Uses up one more, if it is of a kind that wears, and the item itself with the last. */
void stack_wear_down(Sim *sim, Stack *stack);

/* Empty if it has none. It lasts until the item next changes. */
const char *stack_data(const Sim *sim, Stack stack);
/* One without a mark gets one, and must then be put somewhere or forgotten. */
bool stack_set_data(Sim *sim, Stack *stack, const char *data, Verdict *refusal);
/* Drops the records of those in `before` that are not in `after`, since they are used up. */
void stacks_forget(Sim *sim, const Stack *before, const Stack *after, int count);
/* For whatever makes an item from a note of one, which may still be somewhere: the data moves to
 * the new one. Returns the `wear` to give that. */
uint16_t stack_pass_data_on(Sim *sim, Stack stack);
