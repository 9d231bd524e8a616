/* The order in which mods load. */
#pragma once

#include "server/content/mods/mod.h"

/* Sorts them as mods.h describes; the first is the stock game. Fails, naming the mods, for a name
 * that is taken twice, a need that is missing and a circle of needs. */
bool load_order_sort(Mod *mods, size_t count, Error *error);

/* Whether `mod` names the other among its needs, optional or not. */
bool mod_follows(const Mod *mod, const Mod *other);
