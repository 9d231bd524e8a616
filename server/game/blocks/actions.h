/* What a player does to the block that they aim at. A client names its target; the server casts the
 * same ray, and refuses rather than act on anything else. */
#pragma once

#include "protocol/motion/ray.h"
#include "server/game/players/players.h"
#include "server/sim/change.h"

typedef struct {
    Player *player;
    BlockPos target; /* for placing, the cell to fill */
    Face face;
    Look look;
    int64_t input;    /* after which the player acted */
    int64_t block;    /* to place */
    const char *text; /* to write */
} Aim;

typedef Verdict (*Action)(Sim *sim, const Aim *aim);

/* Whether the chunks that an action needs are still on their way. */
bool aim_waits_for_land(const Sim *sim, const Aim *aim);
/* Calls the action if the target is in reach, loaded, in sight and the player's to touch. With
 * `is_placing`, the ray may also hit the block behind the target. */
Verdict aim_perform(Sim *sim, const Aim *aim, bool is_placing, Action action);

/* For the plugins, about the target. */
static inline Event aim_event(const Aim *aim, EventType type, BlockId block) {
    return (Event){type, aim->player->account->id, true,
                   true, .place = aim->target,     .block = block};
}

Verdict dig_start(Sim *sim, const Aim *aim);
/* Pending until the dig has taken its time. It starts if it has not. */
Verdict dig_finish(Sim *sim, const Aim *aim);
Verdict place_block(Sim *sim, const Aim *aim);
Verdict use_block(Sim *sim, const Aim *aim);
Verdict strike_with_hammer(Sim *sim, const Aim *aim);

/* Plans that the block goes, and that whoever's handiwork it is gains what it drops. */
void plan_digging(Change *change, BlockPos cell);
