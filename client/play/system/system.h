/* What hamlet-play takes from where it runs: a window with an OpenGL context, events and a clock.
 * desktop/ gives it through SDL, and web/ through the browser. */
#pragma once

#include <stdint.h>

#include "base/bytes.h"
#include "base/error.h"
#include "client/play/system/keys.h"

/* In a browser's page there is one server and no quitting, and Ctrl with a letter is the browser's.
 */
extern const bool system_is_page;

/* ---- The window ---- */

typedef struct {
    int width, height;
} Size;

/* A page takes the size of the browser's window. Close it after a failure too. */
bool system_open(Size size, Size least, Error *error);
void system_close(void);

typedef enum { PACE_FULL, PACE_IDLE, PACE_STOP } Pace;

/* Calls `frame` and shows what it drew, until it says stop. While nothing can be seen, the calls go
 * on at a slow pace without `shown`, and need not draw. In a page this never returns. */
void system_run(Pace (*frame)(void *context, bool shown), void *context);

/* Never 0. */
uint64_t system_now_ms(void);
/* In pixels, as are all places here. */
Size system_size(void);
void system_set_title(const char *title);
bool system_toggle_full_screen(Error *error);
/* While it is held, the mouse has no pointer. */
void system_hold_mouse(bool held);

/* ---- Events ---- */

typedef enum {
    EVENT_KEY_DOWN, /* of the keyboard or the mouse */
    EVENT_KEY_UP,
    EVENT_POINTER, /* it moved */
    EVENT_WHEEL,
    EVENT_TOUCH_DOWN,
    EVENT_TOUCH_MOVE,
    EVENT_TOUCH_UP,
    EVENT_TEXT,      /* typed or pasted */
    EVENT_COMPOSING, /* what an input method has yet to hand over */
    EVENT_COPY,      /* the player asks for system_copy */
    EVENT_FILE, /* was chosen, or dropped on the window; `text` is the start of what it holds */
    EVENT_FOCUS_LOST,
    EVENT_QUIT,
} EventType;

enum { EVENT_TEXT_MAX = 1023 };

typedef struct {
    EventType type;
    Key key;
    bool repeat, shift, control;
    int x, y;      /* of the pointer, a button or a finger */
    double dx, dy; /* in the mouse's own counts; of the wheel, notches upward */
    int finger;
    char text[EVENT_TEXT_MAX + 1]; /* what is longer is cut, perhaps within a character */
} Event;

/* False if none is waiting. */
bool system_next_event(Event *event);

/* ---- Text and files ---- */

/* A phone keeps no secret among its words, and has a keyboard for digits. */
typedef enum { TYPING_WORDS, TYPING_SECRET, TYPING_DIGITS } TypingKind;

typedef struct {
    bool typing;
    int x, y, height;
    TypingKind kind;
} TextCursor;

/* While the player is typing, pasting works, a touch screen shows its keyboard, and an input method
 * shows its choices at the cursor. Call it in every frame. */
void system_set_cursor(TextCursor cursor);
bool system_copy(const char *text, Error *error);

/* Hands the player a file: a download in a page, and else a file in the current folder. */
bool system_offer_file(const char *name, Bytes bytes, Error *error);
/* Lets the player choose a file, for EVENT_FILE. False where one can only be dropped on the window.
 */
bool system_ask_for_file(void);
