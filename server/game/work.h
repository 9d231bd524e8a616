/* Running recipes. Ingredients and fuel stay in their slots until the recipe finishes, and are then
 * turned into its results in one step, so no item is ever in between. */
#pragma once

#include "server/game/holder.h"

/* Finishes, gives up, starts or resumes a recipe. Returns whether the slots changed. */
bool work_advance(Game *game, Holder *holder);
void work_pause(Game *game, Holder *holder);

/* The recipe under way, or NULL. */
const Recipe *work_recipe(const Holder *holder);
int32_t work_ticks_left(const Game *game, const Holder *holder);
