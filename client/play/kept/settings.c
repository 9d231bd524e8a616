#include "client/play/kept/settings.h"

#include "base/os/whole_file.h"
#include "client/identity/identity.h"

#define FILE_NAME "settings.txt"

enum { FILE_BYTES_MAX = 1 << 15 };

static const char *const sizes[] = {"large", "medium", "small", NULL};

const Option kept_settings[] = {
    {"view", OPTION_INTEGER, offsetof(Settings, view), "N", "10",
     "How far to see, in chunks, if the server allows it", 1, 32},
    {"horizon", OPTION_INTEGER, offsetof(Settings, horizon), "BLOCKS", "2048",
     "How far to see coarser land, if the server allows it", 0, 8192},
    {"fov", OPTION_INTEGER, offsetof(Settings, fov), "DEGREES", "70",
     "The field of view, top to bottom", 30, 110},
    {"brightness", OPTION_INTEGER, offsetof(Settings, brightness), "PERCENT", "0",
     "How much lighter caves and nights are", 0, 100},
    {"interface-size", OPTION_CHOICE, offsetof(Settings, interface_size), NULL, "large",
     "Of text and screens", .choices = sizes},
    {"volume", OPTION_INTEGER, offsetof(Settings, volume), "PERCENT", "70", "Of all sounds", 0,
     100},
    {"sensitivity", OPTION_INTEGER, offsetof(Settings, sensitivity), "PERCENT", "100",
     "Of the mouse", 1, 1000},
    {"invert-mouse", OPTION_BOOL, offsetof(Settings, invert_mouse), NULL, "false",
     "Push the mouse away to look down"},
    {0},
};

#define SLOT(number)                                                                               \
    [ACTION_SLOT_1 - 1 + (number)] = {"key-slot-" #number, "Hotbar " #number, KEY_1 - 1 + (number)}

static const struct {
    const char *name, *label;
    Key key, key_in_page;
} actions[ACTION_COUNT] = {
    [ACTION_FORWARD] = {"key-forward", "Forward", KEY_LETTER('W')},
    [ACTION_LEFT] = {"key-left", "Left", KEY_LETTER('A')},
    [ACTION_BACK] = {"key-back", "Back", KEY_LETTER('S')},
    [ACTION_RIGHT] = {"key-right", "Right", KEY_LETTER('D')},
    [ACTION_JUMP] = {"key-jump", "Jump", KEY_SPACE},
    [ACTION_SPRINT] = {"key-sprint", "Sprint", KEY_LEFT_CONTROL, KEY_LETTER('R')},
    [ACTION_SNEAK] = {"key-sneak", "Sneak", KEY_LEFT_SHIFT},
    [ACTION_DIG] = {"key-dig", "Dig", KEY_MOUSE_LEFT},
    [ACTION_USE] = {"key-use", "Place, use", KEY_MOUSE_RIGHT},
    [ACTION_PICK] = {"key-pick", "Pick a block", KEY_MOUSE_MIDDLE},
    [ACTION_DROP] = {"key-drop", "Drop one", KEY_LETTER('Q')},
    [ACTION_DROP_STACK] = {"key-drop-stack", "Drop the stack", KEY_LETTER('X')},
    [ACTION_INVENTORY] = {"key-inventory", "Inventory", KEY_LETTER('E')},
    [ACTION_GUIDE] = {"key-guide", "Guide", KEY_LETTER('G')},
    [ACTION_CHAT] = {"key-chat", "Chat", KEY_LETTER('T')},
    [ACTION_PLAYERS] = {"key-players", "Players", KEY_TAB},
    SLOT(1),
    SLOT(2),
    SLOT(3),
    SLOT(4),
    SLOT(5),
    SLOT(6),
    SLOT(7),
    SLOT(8),
    SLOT(9),
    [ACTION_HIDE] = {"key-hide", "Hide the hotbar", KEY_F(1)},
    [ACTION_PICTURE] = {"key-picture", "Save a picture", KEY_F(2)},
    [ACTION_DEBUG] = {"key-debug", "Debug figures", KEY_F(3)},
    [ACTION_CHUNKS] = {"key-chunks", "Chunk borders", KEY_F(4)},
    [ACTION_FULL_SCREEN] = {"key-full-screen", "Full screen", KEY_F(11)},
    [ACTION_MENU] = {NULL, "Menu", KEY_ESCAPE},
};

/* ---- Keys ---- */

const char *action_label(Action action) {
    return actions[action].label;
}

const char *settings_key_name(const Settings *settings, Action action) {
    return settings->keys[action] ? key_name(settings->keys[action]) : "None";
}

Action settings_action(const Settings *settings, Key key) {
    for (Action action = ACTION_NONE + 1; key && action < ACTION_COUNT; action++) {
        if (settings->keys[action] == key) {
            return action;
        }
    }
    return ACTION_NONE;
}

Action settings_bind(Settings *settings, Action action, Key key) {
    Action other = settings_action(settings, key);
    if (other == action || other == ACTION_MENU || (key && !key_name(key))) {
        return ACTION_NONE;
    }
    if (other) {
        settings->keys[other] = settings->keys[action];
    }
    settings->keys[action] = key;
    return other;
}

/* ---- Values ---- */

int *settings_value(Settings *settings, const Option *option) {
    return (int *)((char *)settings + option->offset);
}

Settings settings_defaults(bool in_page) {
    Settings settings = {0};
    Error unused;
    for (const Option *option = kept_settings; option->name; option++) {
        (void)option_to_number(option, option->initial, settings_value(&settings, option), &unused);
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Key in_place = in_page ? actions[action].key_in_page : KEY_NONE;
        settings.keys[action] = in_place ? in_place : actions[action].key;
    }
    return settings;
}

/* ---- The file ---- */

/* What a line says: of an option, or of an action's key, or with neither nothing. */
typedef struct {
    const Option *option;
    Action action;
    int value;
} Entry;

static bool parse_pair(const char *name, const char *value, Entry *entry, Error *error) {
    for (const Option *option = kept_settings; option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            entry->option = option;
            return option_to_number(option, value, &entry->value, error) ||
                   FAIL(error, "%s: %s", name, error->message);
        }
    }
    for (Action action = ACTION_NONE + 1; action < ACTION_MENU; action++) {
        if (strcmp(actions[action].name, name) == 0) {
            *entry = (Entry){.action = action, .value = (int)key_named(value)};
            return entry->value == KEY_ESCAPE
                       ? FAIL(error, "%s: Esc is kept for the menu", name)
                       : entry->value || text_same_ignoring_case(value, "none") ||
                             FAIL(error, "%s: there is no key \"%.40s\"", name, value);
        }
    }
    return FAIL(error, "there is no setting \"%.40s\"", name);
}

static const char *unquoted(char *value) {
    size_t size = strlen(value);
    if (size > 2 && strchr("\"'", value[0]) && value[size - 1] == value[0]) {
        value[size - 1] = '\0';
        value++;
    }
    return value;
}

static bool parse_line(const char *line, Entry *entry, Error *error) {
    char *copy = text_copy_part(line, strcspn(line, "#\r\n")), *equals = strchr(copy, '=');
    if (equals) {
        *equals = '\0';
    }
    char *name = text_trim_line(copy);
    text_make_lower(name);
    for (char *gap = name; (gap = strchr(gap, '_'));) {
        *gap = '-';
    }
    *entry = (Entry){0};
    bool valid = equals ? parse_pair(name, unquoted(text_trim_line(equals + 1)), entry, error)
                        : !*name || FAIL(error, "wanted NAME = VALUE, got \"%.40s\"", name);
    free(copy);
    return valid;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + (text_starts_with(line, "\r\n") ? 2 : *line != '\0');
}

/* Empty if it is absent. NULL unless it can be read whole. The caller frees it. */
static char *read_file(const char *path, Error *error) {
    const size_t size = FILE_BYTES_MAX + 2;
    char *text = memset(memory_resize(NULL, size), 0, size);
    bool read = whole_file_read(path, text, size, error) != FILE_FAILED;
    for (size_t at = strlen(text); read && at < size; at++) {
        read = !text[at] || FAIL(error, "%s is not UTF-8 text", path);
    }
    if (read && (strlen(text) <= FILE_BYTES_MAX ||
                 FAIL(error, "%s is over %d bytes long", path, FILE_BYTES_MAX))) {
        return text;
    }
    free(text);
    return NULL;
}

/* A line takes its key from an action that has it only by default. */
static bool take_entry(Settings *settings, Entry entry, bool stated[ACTION_COUNT], Error *error) {
    if (entry.option) {
        *settings_value(settings, entry.option) = entry.value;
    } else if (entry.action) {
        Action other = settings_action(settings, (Key)entry.value);
        if (other != entry.action && stated[other]) {
            return FAIL(error, "%s: %s has that key", actions[entry.action].name,
                        actions[other].name);
        }
        settings->keys[other] = KEY_NONE;
        settings->keys[entry.action] = (Key)entry.value;
        stated[entry.action] = true;
    }
    return true;
}

static void take_lines(Settings *settings, const char *text) {
    enum { ROOM_FOR_COUNT = 40 };
    bool stated[ACTION_COUNT] = {0};
    size_t used = 0;
    int number = 1, untold = 0;
    for (const char *line = text; *line; line = next_line(line), number++) {
        Entry entry;
        Error error;
        if (parse_line(line, &entry, &error) && take_entry(settings, entry, stated, &error)) {
            continue;
        }
        error_set(&error, FILE_NAME ", line %d: %s", number, error.message);
        if (untold || used + strlen(error.message) + ROOM_FOR_COUNT > sizeof settings->problems) {
            untold++;
        } else {
            text_print(settings->problems + used, sizeof settings->problems - used, "%s\n",
                       error.message);
            used = strlen(settings->problems);
        }
    }
    if (untold) {
        text_print(settings->problems + used, ROOM_FOR_COUNT, "and %d more\n", untold);
    }
}

void settings_load(Settings *settings, const CommandLine *flags, bool in_page) {
    Settings kept = settings_defaults(in_page);
    Error error;
    char *path = user_file_path(USER_CONFIG, FILE_NAME);
    char *text = path ? read_file(path, &error) : text_copy("");
    if (text) {
        take_lines(&kept, text);
    } else {
        text_print(kept.problems, sizeof kept.problems, "%.500s\n", error.message);
    }
    free(text);
    free(path);
    for (const Option *option = kept_settings; flags && option->name; option++) {
        if (command_line_has(flags, option)) {
            *settings_value(&kept, option) = *settings_value(settings, option);
        }
    }
    *settings = kept;
}

/* Frees the text, and returns it with `pair` in place of each valid line that sets the same thing,
 * or else at its end. */
static char *with_line(char *text, Entry changed, const char *pair) {
    const char *ending = strstr(text, "\r\n") ? "\r\n" : "\n";
    Buffer out = {0};
    bool found = false;
    for (const char *line = text; *line; line = next_line(line)) {
        Entry entry;
        Error unused;
        const char *rest = line;
        if (parse_line(line, &entry, &unused) && entry.option == changed.option &&
            entry.action == changed.action) {
            found = true;
            rest += strcspn(line, "#\r\n");
            buffer_append_text(&out, pair);
            buffer_append_text(&out, *rest == '#' ? " " : "");
        }
        buffer_append(&out, rest, (size_t)(next_line(line) - rest));
    }
    if (!found) {
        buffer_append_text(&out, out.size && out.data[out.size - 1] != '\n' ? ending : "");
        buffer_append_text(&out, pair);
        buffer_append_text(&out, ending);
    }
    free(text);
    return buffer_finish_text(&out);
}

static char *with_changes(char *text, Settings now, Settings before) {
    char pair[64], number[16];
    for (const Option *option = kept_settings; option->name; option++) {
        int value = *settings_value(&now, option);
        if (value != *settings_value(&before, option)) {
            text_print(number, sizeof number, "%d", value);
            text_print(pair, sizeof pair, "%s = %s", option->name,
                       option->type == OPTION_CHOICE    ? option->choices[value]
                       : option->type == OPTION_INTEGER ? number
                       : value                          ? "true"
                                                        : "false");
            text = with_line(text, (Entry){option}, pair);
        }
    }
    for (Action action = ACTION_NONE + 1; action < ACTION_MENU; action++) {
        if (now.keys[action] != before.keys[action]) {
            text_print(pair, sizeof pair, "%s = %s", actions[action].name,
                       settings_key_name(&now, action));
            text = with_line(text, (Entry){.action = action}, pair);
        }
    }
    return text;
}

bool settings_save(const Settings *settings, const Settings *before, Error *error) {
    char *path = user_file_path(USER_CONFIG, FILE_NAME);
    if (!path) {
        return FAIL(error, "there is no place for settings: set HOME or XDG_CONFIG_HOME");
    }
    char *text = read_file(path, error);
    bool saved = false;
    if (text) {
        text = with_changes(text, *settings, *before);
        whole_file_make_folders(path);
        saved = whole_file_write(path, bytes_of_text(text), 0666, true, error) == FILE_WRITTEN;
    }
    free(text);
    free(path);
    return saved;
}
