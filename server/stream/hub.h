/* The tick of a whole server: the game, and every session on it. */
#pragma once

#include "server/stream/session.h"

/* The hub must not move. */
void hub_init(Hub *hub, Game *game);
/* Once every session is destroyed. */
void hub_free(Hub *hub);

/* Acts on what has arrived, as far as that need not wait for the tick. */
void hub_answer(Hub *hub);
void hub_tick(Hub *hub);
/* Tells viewers of every change so far. Call before session_fill. */
void hub_publish(Hub *hub);
