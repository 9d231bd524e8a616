/* What fingers mean. In the world they work a stick and buttons, and turn the view; on a screen
 * they stand in for the mouse. Places are in the canvas's units. */
#pragma once

#include "client/play/kept/settings.h"
#include "client/play/system/system.h"

enum { FINGERS_MAX = 8, TOUCH_BUTTONS_MAX = 16, HOTBAR_CELL = 20 };

/* What the fingers are on, in this frame. */
typedef struct {
    int width, height;
    bool in_world, can_close, flying;
    uint64_t now_ms;
} Pad;

typedef struct {
    Action action;
    int x, y, width, height;
} TouchButton;

/* Returns how many there are. The slots of the hotbar are among them. */
int touch_buttons(const Pad *pad, TouchButton buttons[TOUCH_BUTTONS_MAX]);

typedef enum { FINGER_UP, FINGER_STICK, FINGER_LOOK, FINGER_BUTTON, FINGER_POINTER } FingerRole;

typedef struct {
    FingerRole role;
    int id;
    Action action; /* of a button */
    double start[2], at[2];
    uint64_t since_ms;
    bool is_spent; /* a pointer that has scrolled or been held, and so is no tap */
} Finger;

/* A zeroed one is ready. More fingers than it holds are ignored. */
typedef struct {
    Finger fingers[FINGERS_MAX];
    bool sneaks; /* the button stays down, since no thumb is free to hold it */
} Touch;

/* What the mouse would have done. */
typedef struct {
    bool points, clicks, clicks_right;
    double x, y;
    int wheel;
    double look[2]; /* in counts */
} Stroke;

/* `type` is one of the three of touch. */
Stroke touch_take(Touch *touch, const Pad *pad, EventType type, int id, double x, double y);
/* Call it in each frame, once the events are taken: a long press needs none. */
Stroke touch_wait(Touch *touch, const Pad *pad);
/* Bit n is Action n. */
uint64_t touch_held(const Touch *touch, const Pad *pad);

typedef struct {
    double centre[2], knob[2], radius;
} Stick;

/* It lies wherever the thumb came down. */
Stick touch_stick(const Touch *touch, const Pad *pad);
