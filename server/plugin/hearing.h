/* The plugins as one listener of the game's events. */
#pragma once

#include "server/plugin/handlers.h"

/* Tells the game what is listened to now. */
void hearing_publish(Plugins *plugins);
/* As a Listener's `hear`. The plugins are asked in load order. */
const char *hearing_hear(Plugins *plugins, const Event *event);
/* Gives each plugin the reports that have come, for it to hear when it has time. */
void hearing_hand_out(Plugins *plugins);
