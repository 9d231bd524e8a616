/* Puts the display and the open screen together. */
#pragma once

#include "client/play/ui/hud.h"

/* Opens and closes the screens that the game, not a key, decides on. */
void overlay_follow_game(Ui *ui);
/* On a canvas that has begun. */
void overlay_show(Ui *ui, const View *view, const Workload *workload);
/* Of the open screen; empty for none. */
Title overlay_title(const Ui *ui);
