/* What the player has chosen, and the file that keeps it from one run to the next. */
#pragma once

#include "base/options.h"
#include "client/play/system/keys.h"

typedef enum {
    ACTION_NONE,
    ACTION_FORWARD,
    ACTION_LEFT,
    ACTION_BACK,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_SPRINT,
    ACTION_SNEAK,
    ACTION_DIG,
    ACTION_USE,
    ACTION_PICK,
    ACTION_DROP,
    ACTION_DROP_STACK,
    ACTION_INVENTORY,
    ACTION_GUIDE,
    ACTION_CHAT,
    ACTION_PLAYERS,
    ACTION_SLOT_1, /* to 9 */
    ACTION_SLOT_9 = ACTION_SLOT_1 + 8,
    ACTION_HIDE, /* from here to the menu, they also work while a screen is open */
    ACTION_PICTURE,
    ACTION_DEBUG,
    ACTION_CHUNKS,
    ACTION_FULL_SCREEN,
    ACTION_MENU, /* the last: its key is always Esc */
    ACTION_COUNT
} Action;

typedef struct {
    int view, horizon, fov, sensitivity, invert_mouse;
    int brightness, volume; /* 0 to 100 */
    int interface_size;     /* 0 is large, 1 medium and 2 small */
    Key keys[ACTION_COUNT]; /* no two alike, but for KEY_NONE */
    char problems[512];     /* with the file, one to a line */
} Settings;

/* All but the keys. Each is a flag, and has a line in the file. */
extern const Option kept_settings[];

int *settings_value(Settings *settings, const Option *option);
/* A page keeps Ctrl for the browser. */
Settings settings_defaults(bool in_page);

/* Reads the file. What `flags` has parsed into the settings stays; it may be NULL. */
void settings_load(Settings *settings, const CommandLine *flags, bool in_page);
/* Rewrites the lines of those that differ from `before`, and leaves the rest of the file as it is.
 */
bool settings_save(const Settings *settings, const Settings *before, Error *error);

/* Such as "Drop one". */
const char *action_label(Action action);
/* "None" if it has no key. */
const char *settings_key_name(const Settings *settings, Action action);
Action settings_action(const Settings *settings, Key key);
/* An action that had the key gets this one's in exchange, and is returned. Esc, and a key without a
 * name, change nothing. */
Action settings_bind(Settings *settings, Action action, Key key);
