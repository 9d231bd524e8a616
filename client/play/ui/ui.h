/* The state of all that is drawn over the world. Each screen is one function, which draws it and
 * answers the frame's gesture as it goes. */
#pragma once

#include "client/play/draw/canvas.h"
#include "client/play/game/game.h"

enum { TIP_LINES_MAX = 12, TYPED_BYTES_MAX = 256, SAID_MAX = 16 };

typedef enum {
    SCREEN_NONE,
    SCREEN_CHAT,
    SCREEN_CRAFTING,
    SCREEN_PICKER,
    SCREEN_WINDOW,
    SCREEN_GUIDE,
    SCREEN_MENU,
    SCREEN_SIGN,
} Screen;

typedef enum { CLICK_NONE, CLICK_LEFT, CLICK_RIGHT } Click;

/* What the player did to a screen in this frame. */
typedef struct {
    Click click;
    bool shift;
    int wheel;    /* upward; also the up and down keys */
    int sideways; /* the left and right keys */
    int digit;    /* 1 to 9, or 0 */
    bool drop;
} Gesture;

typedef struct {
    char text[TYPED_BYTES_MAX + 1];
    int cursor; /* in bytes */
} Typed;

/* A sign that is being written. */
typedef struct {
    HamletSign before;
    Typed sent; /* offered again while the sign stays as it was, in case it was refused */
} SignDraft;

/* Zero it, and set the game and the canvas's batch and models. */
typedef struct {
    Canvas canvas;
    Game *game;
    Screen screen;
    bool hidden, debugging;
    bool wants_to_quit, wants_to_rejoin;

    int pointer_x, pointer_y; /* in the window's pixels */
    Gesture gesture;
    struct {
        char text[96];
        Colour colour;
    } tip[TIP_LINES_MAX];
    int tip_lines;

    /* What the pointer carries stays in its slot, for the server, until it is put down. */
    int32_t carried_slot, carried_count;
    int scroll;
    size_t recipes_in_front;
    int machine, layer; /* that the guide shows */
    Typed typed;
    char composed[64]; /* what an input method has yet to hand over */
    Rect cursor;       /* where it was last drawn */
    SignDraft sign;
    Typed said[SAID_MAX]; /* newest first; the oldest is forgotten */
    int recalled;         /* how far back among them */
} Ui;
