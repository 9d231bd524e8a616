/* The state of all that is drawn over the world. Each screen is one function, which draws it and
 * answers the frame's gesture as it goes. */
#pragma once

#include "client/play/draw/styled.h"
#include "client/play/game/game.h"
#include "client/play/game/touch.h"
#include "client/play/game/typed.h"
#include "client/play/kept/settings.h"

enum { TIP_LINES_MAX = 20, SAID_MAX = 16, BOXES_MAX = 8, NOWHERE = -10000 };

typedef enum {
    SCREEN_NONE,
    SCREEN_CHAT,
    SCREEN_CRAFTING,
    SCREEN_PICKER,
    SCREEN_WINDOW,
    SCREEN_TRADING,
    SCREEN_GUIDE,
    SCREEN_MENU,
    SCREEN_SIGN,
    SCREEN_PLAYERS,
    SCREEN_FORM,     /* a mod's, or its menu of items */
    SCREEN_SETTINGS, /* these two need no game */
    SCREEN_KEYS,
} Screen;

typedef enum { CLICK_NONE, CLICK_LEFT, CLICK_RIGHT } Click;

/* What the player did to a screen in this frame. */
typedef struct {
    Click click;
    bool shift;
    bool by_touch; /* the pointer was last put down by a finger, so it hovers over nothing */
    int wheel;     /* upward; also the up and down keys */
    int sideways;  /* the left and right keys */
    int digit;     /* 1 to 9, or 0 */
    int upward;    /* these three only in a form */
    int tab;       /* 1, or -1 with Shift */
    bool space;
    bool drop;
    bool enter, escape; /* Esc only where it has no screen to leave */
    Key key;            /* for `rebinding` */
    const char *file;   /* the text of one that was dropped or chosen */
} Gesture;

/* Zero it, and set the limits of its text. It must last as long as the Ui. */
typedef struct {
    Typed typed;
    int scroll; /* how much of a long line is off to the left */
    TypingKind kind;
} TextBox;

/* What the player has made of the server's form or menu. It lasts while other screens cover that.
 */
typedef struct {
    HamletPanel panel; /* its `opening` is 0 while there is none */
    uint64_t shape;    /* a digest of its title and its fields */
    struct {
        TextBox box;   /* of an input or a number */
        int32_t value; /* of a toggle or a choice */
    } fields[HAMLET_WIDGETS_MAX];
    int focus;         /* the widget that has the keyboard, or was tapped in a menu; or -1 */
    bool is_unfolded;  /* the choice that has the focus shows its list */
    bool seeks_focus;  /* it is to scroll there */
    bool shows_faults; /* as a button has been pressed in vain */
    bool is_raised;    /* above a phone's keyboard */
    int scroll;
    uint64_t answered_ms;

    /* While it is guarded, clicks and keys are taken to have been meant for what was there before.
     */
    bool is_guarded;
    uint64_t shown_ms, calm_ms;
    bool is_expected; /* it follows one that was being filled in, so typing is meant for it */
    bool has_waited;  /* behind another screen */
} FormDraft;

/* A sign that is being written, or a creature's name. */
typedef struct {
    HamletSign before;
    Typed sent;       /* offered again while the sign stays as it was, in case it was refused */
    int32_t creature; /* 0 for a sign */
} SignDraft;

/* Zero it, and set the settings, the canvas's batch, and with a game its models. */
typedef struct {
    Canvas canvas;
    Game *game; /* NULL before one is joined */
    Settings *settings;
    Screen screen;
    bool hidden, debugging, showing_chunks, listing_players;
    bool wants_to_quit, wants_to_leave; /* the program; the world */
    bool leaving_quits;                 /* as there is no start screen to go back to */

    int pointer_x, pointer_y; /* in the window's pixels; or NOWHERE */
    Gesture gesture;
    Touch touch;
    struct {
        HamletText text;
        Colour colour;
    } tip[TIP_LINES_MAX];
    int tip_lines;

    /* What the pointer carries stays in its slot, for the server, until it is put down. */
    int32_t carried_slot, carried_count;
    int scroll;
    size_t recipes_in_front;
    char chosen_recipe[NAME_BYTES]; /* by a tap */
    int chosen_trade;               /* likewise, counted from 1 */
    int64_t trades_shown;           /* the last `opening` that got its screen */
    int machine, layer;             /* that the guide shows */
    Action rebinding;               /* it gets the next key */
    Line remark;                    /* at the foot of the settings */

    TextBox box; /* of the open screen */
    TextBox *focus;
    Rect focus_area;           /* a click outside it ends the focus, unless it is empty */
    TextBox *boxes[BOXES_MAX]; /* drawn in this frame */
    int box_count;
    char composed[64]; /* what an input method has yet to hand over */
    Rect cursor;       /* where it was last drawn */
    uint64_t edited_ms;
    SignDraft sign;
    FormDraft form;
    int boards_height; /* that mods' panels take above the hotbar, which chat and notices keep off
                        */
    Typed said[SAID_MAX]; /* newest first; the oldest is forgotten */
    Typed unsent;         /* what was being typed before one of those was recalled */
    int recalled;         /* how far back among them */
} Ui;
