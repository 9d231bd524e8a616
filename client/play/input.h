/* What keys, the mouse and fingers do. */
#pragma once

#include "client/play/system/system.h"
#include "client/play/ui/ui.h"

typedef struct {
    Ui *ui;
    bool playing; /* the world is shown, not the words before or after it */
    bool shift, control;
    bool wants_picture;
    bool skips_text;        /* that of the key which opened the chat, or of one held since before */
    Key typing_key;         /* the last that was pressed, if that was into a text */
    uint64_t held_by_touch; /* a bit for each Action */
    char file[EVENT_TEXT_MAX + 1];
} Input;

/* Takes the events that are waiting, in order. It stops after one that a screen must answer, as a
 * screen takes one gesture in a frame. The Ui needs no game. */
void input_take(Input *input);
