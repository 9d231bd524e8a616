/* Boxes of text, and which of them has the keyboard. They need no game. */
#pragma once

#include "client/play/ui/ui.h"

enum { TEXT_BOX_HEIGHT = 14 };

static inline bool ui_is_typing(const Ui *ui) {
    return ui->focus != NULL;
}

/* Gives the box the keyboard, for as long as it is drawn in each frame; NULL takes it away. It
 * brings up a phone's keyboard. */
void ui_focus(Ui *ui, TextBox *box);
/* In the order in which they were drawn. */
void ui_focus_next(Ui *ui, bool backward);

/* One line, with `hint` while it is empty. A click focuses it, and one elsewhere ends that. Returns
 * whether Enter was pressed in it. */
bool ui_text_box(Ui *ui, Rect rect, TextBox *box, const char *hint);
/* For ui->box, in the title of a panel whose top is at y, and ending at `right`. */
void ui_search_box(Ui *ui, int right, int y);
/* The bare text, with the cursor in sight and where a click puts it. Lines that fit are centred if
 * `centred`. */
void typing_show(Ui *ui, Rect rect, TextBox *box, Colour colour, bool centred);
