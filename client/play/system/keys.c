#include "client/play/system/keys.h"

#include <string.h>
#include <strings.h>

/* clang-format off */
#define LETTER(name) {name, "Key" name}
#define DIGIT(name) {name, "Digit" name}
#define PAD(name) {"Pad " name, "Numpad" name}

static const struct {
    const char *name, *code; /* the code is left out where it is the name */
} keys[KEY_LIMIT] = {
    [KEY_A] = LETTER("A"), LETTER("B"), LETTER("C"), LETTER("D"), LETTER("E"), LETTER("F"),
    LETTER("G"), LETTER("H"), LETTER("I"), LETTER("J"), LETTER("K"), LETTER("L"), LETTER("M"),
    LETTER("N"), LETTER("O"), LETTER("P"), LETTER("Q"), LETTER("R"), LETTER("S"), LETTER("T"),
    LETTER("U"), LETTER("V"), LETTER("W"), LETTER("X"), LETTER("Y"), LETTER("Z"),
    [KEY_1] = DIGIT("1"), DIGIT("2"), DIGIT("3"), DIGIT("4"), DIGIT("5"), DIGIT("6"), DIGIT("7"),
    DIGIT("8"), DIGIT("9"), DIGIT("0"),
    [KEY_F1] = {"F1"}, {"F2"}, {"F3"}, {"F4"}, {"F5"}, {"F6"}, {"F7"}, {"F8"}, {"F9"}, {"F10"},
    {"F11"}, {"F12"},
    [89] = PAD("1"), PAD("2"), PAD("3"), PAD("4"), PAD("5"), PAD("6"), PAD("7"), PAD("8"), PAD("9"),
    PAD("0"),
    [40] = {"Enter"}, {"Esc", "Escape"}, {"Backspace"}, {"Tab"}, {"Space"}, {"-", "Minus"},
    {"=", "Equal"}, {"[", "BracketLeft"}, {"]", "BracketRight"}, {"\\", "Backslash"},
    [51] = {";", "Semicolon"}, {"'", "Quote"}, {"`", "Backquote"}, {",", "Comma"}, {".", "Period"},
    {"/", "Slash"}, {"Caps Lock", "CapsLock"},
    [73] = {"Insert"}, {"Home"}, {"Page Up", "PageUp"}, {"Delete"}, {"End"},
    {"Page Down", "PageDown"}, {"Right", "ArrowRight"}, {"Left", "ArrowLeft"},
    {"Down", "ArrowDown"}, {"Up", "ArrowUp"},
    [84] = {"Pad /", "NumpadDivide"}, {"Pad *", "NumpadMultiply"}, {"Pad -", "NumpadSubtract"},
    {"Pad +", "NumpadAdd"},
    [99] = {"Pad .", "NumpadDecimal"}, {"<", "IntlBackslash"},
    [224] = {"Left Ctrl", "ControlLeft"}, {"Left Shift", "ShiftLeft"}, {"Left Alt", "AltLeft"},
    [228] = {"Right Ctrl", "ControlRight"}, {"Right Shift", "ShiftRight"},
    {"Right Alt", "AltRight"},
    [240] = {"Left button"}, {"Middle button"}, {"Right button"}, {"Back button"},
    {"Forward button"},
};
/* clang-format on */

const char *key_name(Key key) {
    return key < KEY_LIMIT ? keys[key].name : NULL;
}

Key key_named(const char *name) {
    for (Key key = 0; key < KEY_LIMIT; key++) {
        if ((keys[key].name && strcasecmp(name, keys[key].name) == 0) ||
            (keys[key].code && strcmp(name, keys[key].code) == 0)) {
            return key;
        }
    }
    return KEY_NONE;
}
