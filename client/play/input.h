/* What keys and the mouse do. */
#pragma once

#include "client/play/system/system.h"
#include "client/play/ui/ui.h"

typedef struct {
    Ui *ui;
    bool playing; /* the world is shown, not the words before or after it */
    bool shift, control;
    bool wants_picture;
    bool skips_text; /* that of the key which opened the chat, or of one held since before */
    Key typing_key;  /* the last that was pressed, if that was into a text */
    char file[EVENT_TEXT_MAX + 1];
} Input;

/* Takes the events that are waiting, in order. It stops after one that a screen must answer, as a
 * screen takes one gesture in a frame. The Ui needs no game. */
void input_take(Input *input);
/* As its key would, whichever that is. */
void input_act(Input *input, Action action, bool down);
/* Leaves the open screen, as Esc would. */
void input_leave_screen(Input *input);
/* Turns the player as so many counts of the mouse would, to the right and down. */
void input_look(Input *input, double dx, double dy);
