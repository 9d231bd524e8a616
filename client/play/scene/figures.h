/* Players and items. */
#pragma once

#include "client/play/scene/stage.h"

/* These two add to a batch that has begun. */
void figures_add_players(const Stage *stage);
void figures_add_piles(const Stage *stage);
/* The player's own arm, or what it holds, in front of all else. */
void figures_draw_hand(const Stage *stage);
