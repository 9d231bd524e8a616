/* Helps with moving, by choosing the input that is sent: sneaking stops at an edge, and walking
 * into a ladder climbs it. The step and the server know nothing of them. */
#pragma once

#include "protocol/motion/step.h"

/* Takes a step as the player means it, and returns the input that does so. */
Input aided_step(Motion *motion, Input wanted, const Space *space);
