/* Each draws one screen, and answers the gesture. */
#pragma once

#include "client/play/ui/hud.h"
#include "client/play/ui/ui.h"

void crafting_show(Ui *ui);
void picker_show(Ui *ui);
/* Of the chest or machine that is open. */
void window_show(Ui *ui);
void trading_show(Ui *ui);
/* Opens and closes it as the server does. */
void trading_follow_game(Ui *ui);
void guide_show(Ui *ui);
void menu_show(Ui *ui);
void players_show(Ui *ui);
void players_show_held(Ui *ui);
void settings_show(Ui *ui);
void keys_show(Ui *ui);
void sign_editor_show(Ui *ui);
/* Opens it for a sign that was used or placed. */
void sign_editor_follow_game(Ui *ui);
/* Opens it as it was when the connection was lost. */
void sign_editor_resume(Ui *ui, const SignDraft *draft);
/* Also closes it. */
void sign_editor_save(Ui *ui);

Pad touch_controls_pad(const Ui *ui);
/* If the player last used a finger. */
void touch_controls_show(Ui *ui);

/* Puts the display and the open screen together. */

/* The first hint, and what is wrong with the file of settings. */
void overlay_greet(const Ui *ui, Session *session);
/* Opens and closes the screens that the game, not a key, decides on. */
void overlay_follow_game(Ui *ui);
/* On a canvas that has begun. */
void overlay_show(Ui *ui, const View *view, const Workload *workload);
/* The open screen alone, if there is one: for where there is no game. */
void overlay_show_screen(Ui *ui);
/* Of the open screen; empty for none. */
Title overlay_title(const Ui *ui);
