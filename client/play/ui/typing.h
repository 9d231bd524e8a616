/* The text that is being typed, in the chat or for a sign. */
#pragma once

#include "client/play/ui/ui.h"

typedef enum {
    EDIT_LEFT,
    EDIT_RIGHT,
    EDIT_UP,
    EDIT_DOWN,
    EDIT_HOME,
    EDIT_END,
    EDIT_BACKSPACE,
    EDIT_DELETE,
} Edit;

static inline bool ui_is_typing(const Ui *ui) {
    return ui->screen == SCREEN_CHAT || ui->screen == SCREEN_SIGN;
}

/* At the cursor. It skips what cannot be sent, and stops where the text is full. A line break for
 * which there is no room becomes a space. */
void typing_insert(Ui *ui, const char *text);
void typing_edit(Typed *typed, Edit edit);
int typing_lines(const Typed *typed);
/* With the cursor in sight. Lines that fit are centred if `centred`. */
void typing_show(Ui *ui, Rect rect, Colour colour, bool centred);
