/* Keys by their place on the keyboard, whatever its layout, and the mouse's buttons. */
#pragma once

/* A key's number is its usage in USB's HID tables. Only those that the code mentions are named. */
typedef enum {
    KEY_NONE,
    KEY_A = 4,  /* to Z */
    KEY_1 = 30, /* to 9, and then 0 */
    KEY_ENTER = 40,
    KEY_ESCAPE,
    KEY_BACKSPACE,
    KEY_TAB,
    KEY_SPACE,
    KEY_F1 = 58, /* to F12 */
    KEY_HOME = 74,
    KEY_PAGE_UP,
    KEY_DELETE,
    KEY_END,
    KEY_PAGE_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_DOWN,
    KEY_UP,
    KEY_LEFT_CONTROL = 224,
    KEY_LEFT_SHIFT,
    KEY_MOUSE_LEFT = 240,
    KEY_MOUSE_MIDDLE,
    KEY_MOUSE_RIGHT,
    KEY_MOUSE_BACK,
    KEY_MOUSE_FORWARD,
    KEY_LIMIT
} Key;

#define KEY_LETTER(capital) ((Key)(KEY_A + (capital) - 'A'))
#define KEY_F(number) ((Key)(KEY_F1 - 1 + (number)))

/* As on a US keyboard, such as "W" or "Left Shift". NULL for a key that is not known. */
const char *key_name(Key key);
/* In any letter case, or by a browser's `code` for it, such as "KeyW". KEY_NONE for any other. */
Key key_named(const char *name);
