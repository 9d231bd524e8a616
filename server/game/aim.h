/* An action whose target is in reach and loaded, with what its ray met; and what can be done with
 * it. */
#pragma once

#include "protocol/motion/ray.h"
#include "server/game/game.h"
#include "server/game/verdict.h"

typedef struct {
    Player *player;
    BlockPos target;
    Face face;
    Look look;
    RayHit hit;
    int64_t block; /* to place */
} Aim;

/* Each is called once the ray is known to show the target. */
VerdictMessage dig_start(Game *game, const Aim *aim);
/* Whether the dig must go on. It starts if it has not. */
bool dig_takes_longer(Game *game, const Aim *aim);
VerdictMessage dig_finish(Game *game, const Aim *aim);
VerdictMessage place_block(Game *game, const Aim *aim);
VerdictMessage strike_with_hammer(Game *game, const Aim *aim);
VerdictMessage use_block(Game *game, const Aim *aim);
