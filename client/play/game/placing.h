/* Where a block goes, and which way round, from how the player looks at its neighbour. */
#pragma once

#include "client/play/game/body.h"

extern const char *const side_names[6];

/* Takes an aim at what the ray hits, and moves it to the cell to fill. Returns the block in the
 * states that suit, or -1 if it would be put into the player. */
int32_t placing_choose(const Session *session, const Body *body, HamletAim *aim, int32_t block);
