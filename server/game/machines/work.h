/* Running recipes. Ingredients and fuel stay in their slots until the recipe finishes, and are then
 * turned into its results in one step, so no item is ever in between. */
#pragma once

#include "server/game/machines/container.h"

/* Finishes, gives up, starts or resumes a recipe. Returns whether the slots changed. */
bool work_advance(Sim *sim, Container *container);
void work_pause(Sim *sim, Container *container);

/* The recipe under way, or NULL. */
const Recipe *work_recipe(const Container *container);
int32_t work_ticks_left(const Sim *sim, const Container *container);
