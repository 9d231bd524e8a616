#include "client/play/game/touch.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "client/lib/hamlet.h"

enum { LONG_PRESS_MS = 500, TAP_SLACK = 8, NOTCH = 18, STICK_RADIUS = 26, COUNTS_A_UNIT = 4 };

_Static_assert(ACTION_COUNT <= 64, "each has a bit");

/* A smaller interface has more units to the screen's shorter side, and as large a thumb. */
static int thumb_sized(const Pad *pad, int units) {
    return units * MIN_OF(MIN_OF(pad->width, pad->height), 360) / 240;
}

/* On a narrow screen, the thumbs stay above the hotbar. */
static int floor_of(const Pad *pad) {
    return pad->height - (pad->width < thumb_sized(pad, 400) ? HOTBAR_CELL + 8 : 0);
}

int touch_buttons(const Pad *pad, TouchButton buttons[TOUCH_BUTTONS_MAX]) {
    /* From the right edge; and from the top, or if negative from the bottom. */
    static const TouchButton cluster[] = {
        {ACTION_MENU, 32, 4, 28, 24},   {ACTION_CHAT, 64, 4, 28, 24},
        {ACTION_JUMP, 46, -50, 40, 40}, {ACTION_SNEAK, 82, -38, 32, 28},
        {ACTION_DIG, 86, -82, 36, 36},  {ACTION_USE, 44, -94, 36, 36},
    };
    int count = pad->in_world ? (int)COUNT_OF(cluster) : pad->can_close;
    for (int i = 0; i < count; i++) {
        const TouchButton *own = &cluster[i];
        buttons[i] = (TouchButton){own->action, pad->width - thumb_sized(pad, own->x),
                                   thumb_sized(pad, own->y) + (own->y < 0 ? floor_of(pad) : 0),
                                   thumb_sized(pad, own->width), thumb_sized(pad, own->height)};
    }
    int left = (pad->width - HAMLET_HOTBAR_SLOTS * HOTBAR_CELL) / 2;
    for (int slot = 0; pad->in_world && slot <= HAMLET_HOTBAR_SLOTS; slot++) {
        bool is_bag = slot == HAMLET_HOTBAR_SLOTS;
        buttons[count++] =
            (TouchButton){is_bag ? ACTION_INVENTORY : (Action)(ACTION_SLOT_1 + slot),
                          left + slot * HOTBAR_CELL + 3 * is_bag, pad->height - HOTBAR_CELL - 3,
                          HOTBAR_CELL + 2 * is_bag, HOTBAR_CELL + 2};
    }
    return count;
}

static Action button_at(const Pad *pad, double x, double y) {
    TouchButton buttons[TOUCH_BUTTONS_MAX];
    for (int i = touch_buttons(pad, buttons) - 1; i >= 0; i--) {
        const TouchButton *button = &buttons[i];
        if (x >= button->x && x < button->x + button->width && y >= button->y &&
            y < button->y + button->height) {
            return button->action;
        }
    }
    return ACTION_NONE;
}

/* -1 if there is none. */
static int index_of(const Touch *touch, FingerRole role) {
    for (int i = 0; i < FINGERS_MAX; i++) {
        if (touch->fingers[i].role == role) {
            return i;
        }
    }
    return -1;
}

static void put_down(Touch *touch, const Pad *pad, int id, double x, double y) {
    Action action = button_at(pad, x, y);
    bool is_stick =
        x < pad->width * 0.4 && y > pad->height * 0.3 && index_of(touch, FINGER_STICK) < 0;
    int unused = index_of(touch, FINGER_UP);
    if (unused >= 0) {
        touch->fingers[unused] = (Finger){action           ? FINGER_BUTTON
                                          : !pad->in_world ? FINGER_POINTER
                                          : is_stick       ? FINGER_STICK
                                                           : FINGER_LOOK,
                                          id,
                                          action,
                                          {x, y},
                                          {x, y},
                                          pad->now_ms};
        touch->sneaks = !pad->flying && touch->sneaks != (action == ACTION_SNEAK);
    }
}

static Stroke move(Finger *finger, double x, double y) {
    Stroke stroke = {.x = finger->start[0], .y = finger->start[1]};
    if (finger->role == FINGER_LOOK || finger->action == ACTION_DIG ||
        finger->action == ACTION_USE) {
        stroke.look[0] = (x - finger->at[0]) * COUNTS_A_UNIT;
        stroke.look[1] = (y - finger->at[1]) * COUNTS_A_UNIT;
    } else if (finger->role == FINGER_POINTER) {
        finger->is_spent |= hypot(x - finger->start[0], y - finger->start[1]) > TAP_SLACK;
        stroke.wheel = (int)((y - finger->start[1]) / NOTCH) -
                       (int)((finger->at[1] - finger->start[1]) / NOTCH);
        stroke.points = !finger->is_spent || stroke.wheel;
    }
    finger->at[0] = x;
    finger->at[1] = y;
    return stroke;
}

Stroke touch_take(Touch *touch, const Pad *pad, EventType type, int id, double x, double y) {
    Stroke stroke = {0};
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++) {
        if (finger->role && finger->id == id) {
            stroke = type == EVENT_TOUCH_DOWN ? stroke : move(finger, x, y);
            stroke.clicks = type == EVENT_TOUCH_UP && stroke.points && !finger->is_spent;
            *finger = type == EVENT_TOUCH_MOVE ? *finger : (Finger){0};
        }
    }
    if (type == EVENT_TOUCH_DOWN) {
        put_down(touch, pad, id, x, y);
    }
    return stroke;
}

static bool is_held_long(const Finger *finger, const Pad *pad) {
    return pad->now_ms - finger->since_ms >= LONG_PRESS_MS;
}

Stroke touch_wait(Touch *touch, const Pad *pad) {
    touch->sneaks &= !pad->flying;
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++) {
        if (finger->role == FINGER_POINTER && !finger->is_spent && is_held_long(finger, pad)) {
            finger->is_spent = true;
            return (Stroke){true, .clicks_right = true, finger->start[0], finger->start[1]};
        }
    }
    return (Stroke){0};
}

Stick touch_stick(const Touch *touch, const Pad *pad) {
    int index = index_of(touch, FINGER_STICK);
    double radius = thumb_sized(pad, STICK_RADIUS),
           rest[2] = {2 * radius, floor_of(pad) - 2 * radius};
    const double *from = index < 0 ? rest : touch->fingers[index].start;
    const double *to = index < 0 ? rest : touch->fingers[index].at;
    return (Stick){{from[0], from[1]}, {to[0], to[1]}, radius};
}

static uint64_t bit_if(bool held, Action action) {
    return (uint64_t)held << action;
}

/* Eight directions. Forward past the rim sprints. */
static uint64_t held_by_stick(Stick stick) {
    double right = stick.knob[0] - stick.centre[0], forward = stick.centre[1] - stick.knob[1];
    double least = MAX_OF(hypot(right, forward) * sin(M_PI / 8), stick.radius / 4);
    return bit_if(forward > least, ACTION_FORWARD) | bit_if(forward < -least, ACTION_BACK) |
           bit_if(right > least, ACTION_RIGHT) | bit_if(right < -least, ACTION_LEFT) |
           bit_if(forward > 1.5 * stick.radius, ACTION_SPRINT);
}

uint64_t touch_held(const Touch *touch, const Pad *pad) {
    uint64_t held = held_by_stick(touch_stick(touch, pad)) | bit_if(touch->sneaks, ACTION_SNEAK);
    for (const Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++) {
        bool is_slot = finger->action >= ACTION_SLOT_1 && finger->action <= ACTION_SLOT_9;
        held |= bit_if(finger->role == FINGER_BUTTON, finger->action) |
                bit_if(is_slot && is_held_long(finger, pad), ACTION_DROP);
    }
    return pad->in_world ? held : held & bit_if(true, ACTION_MENU);
}
