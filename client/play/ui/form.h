/* The forms and menus of mods. */
#pragma once

#include "client/play/ui/ui.h"

/* In form_visits.c: when one comes and goes. */

/* Opens it once no other screen is open, and closes it as the server does. */
void form_follow_game(Ui *ui);
/* Whether a click or a key just now is to be ignored, as the player cannot have seen the form yet.
 * That prolongs the wait. */
bool form_swallows(Ui *ui, bool is_text);
/* As Esc does. */
void form_dismiss(Ui *ui);
/* The paper, with the title and a button that closes it. */
void form_show_frame(Ui *ui, Rect rect);

/* In form.c. */

void form_show(Ui *ui);

/* In item_menu.c. */

void item_menu_show(Ui *ui);

/* In form_fields.c: one widget of a form. */

enum { FIELD_GAP = 5 };

bool field_takes_focus(const HamletWidget *widget);
bool field_is_typed(const HamletWidget *widget);
/* Sets what the draft starts with. */
void field_start(Ui *ui, int number, const HamletWidget *widget);
/* False for a number that will not do. The value borrows from the draft. */
bool field_value(const Ui *ui, int number, const HamletWidget *widget, HamletValue *value);
int field_height(Ui *ui, int number, const HamletWidget *widget, int width);
/* Draws it, and answers the gesture. Returns whether it is a button that was clicked. */
bool field_show(Ui *ui, int number, const HamletWidget *widget, Rect rect);
