/* All sessions together: their part of the frame. */
#pragma once

#include "server/stream/session.h"

/* The hub must not move. */
void hub_init(Hub *hub, Sim *sim, CommandRunner commands);
/* Once every session is destroyed. */
void hub_free(Hub *hub);

/* Acts on what has arrived, as far as that need not wait for the tick. */
void hub_answer(Hub *hub);
/* After the world's own. */
void hub_tick(Hub *hub);
/* Tells viewers of every change so far. Call before session_fill. */
void hub_publish(Hub *hub);
