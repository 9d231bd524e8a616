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
    int64_t block;  /* to place */
    bool was_asked; /* of the plugins */
} Aim;

/* For a deed whose checks have all passed. False if it is to go on. Otherwise the plugins have
 * refused it, or it has been run again from its start, since they may have changed anything. */
bool aim_is_settled_by_plugins(Game *game, const Aim *aim, Event event,
                               VerdictMessage (*deed)(Game *, const Aim *),
                               VerdictMessage *verdict);

/* Each is called once the ray is known to show the target. */
VerdictMessage dig_start(Game *game, const Aim *aim);
/* Whether the dig must go on. It starts if it has not. */
bool dig_takes_longer(Game *game, const Aim *aim);
VerdictMessage dig_finish(Game *game, const Aim *aim);
VerdictMessage place_block(Game *game, const Aim *aim);
VerdictMessage strike_with_hammer(Game *game, const Aim *aim);
VerdictMessage use_block(Game *game, const Aim *aim);
