/* The machines and furnaces that are at work near the player. */
#pragma once

#include "client/play/game/session.h"

/* Writes the nearest first, and returns how many. Of one chunk it looks at no more than 64. */
int work_nearby(const Session *session, const double point[3], double range, HamletWork *work,
                int capacity);
/* The point of its box that is nearest to `point`. Returns how far that is. */
double work_nearest_point(const HamletWork *work, const double point[3], double nearest[3]);
