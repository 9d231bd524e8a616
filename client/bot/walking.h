/* Walking and flying in a straight line. */
#pragma once

#include "client/bot/bot.h"

#define WALKING_SPEED 0.215 /* blocks a step */

/* HAMLET_JUMP if a walker in this state has run into something or is swimming; else 0. */
int jump_if_needed(const HamletMotion *motion, double usual_speed);

/* Returns NULL once the bot stands there, or the failure. */
json_t *bot_walk(Bot *bot, double x, double z, bool sneaks);
/* Likewise, once it hovers within an eighth of a block of that height, and once it has come down.
 */
json_t *bot_fly(Bot *bot, double y);
json_t *bot_land(Bot *bot);
