/* "Your key": what it is, and taking it to another computer. */
#include <unistd.h>

#include "base/os/whole_file.h"
#include "client/identity/identity.h"
#include "client/play/kept/keyring.h"
#include "client/play/system/system.h"
#include "client/play/ui/lobby_parts.h"
#include "client/play/ui/typing.h"

enum { WIDTH = 384, IMPORT_WIDTH = 46, CHOOSE_WIDTH = 72, TITLE_PITCH = 13 };

static const char *name_of(const Lobby *lobby) {
    return lobby->name.typed.text;
}

void lobby_key_open(Ui *ui, Lobby *lobby) {
    lobby->shows_key = !name_fault(name_of(lobby));
    lobby->notice = (Line){0};
    typed_set(&lobby->key_text.typed, "");
    if (lobby->shows_key) {
        lobby->old_keys = keyring_old_count(name_of(lobby));
        ui_focus(ui, system_is_page ? NULL : &lobby->key_text);
    } else {
        lobby_say(lobby, TONE_BAD, "Type your name first: each name has a key of its own.");
        ui_focus(ui, &lobby->name);
    }
}

/* A name that has no key yet gets the one that it will play with. */
static bool load_key(Lobby *lobby, uint8_t key[KEY_SIZE]) {
    Identity identity = {0};
    Error error;
    bool loaded = identity_load_key(&identity, lobby->key_file, name_of(lobby), &error);
    memcpy(key, identity.secret, KEY_SIZE);
    if (!loaded) {
        lobby_say(lobby, TONE_BAD, "Your key cannot be had: %s", error.message);
    }
    return loaded;
}

static bool offer(Lobby *lobby, int number, const uint8_t key[KEY_SIZE]) {
    KeyFileName file = keyring_file_name(name_of(lobby), number);
    char line[sizeof(KeyText) + 1], folder[256];
    uint8_t there[KEY_SIZE];
    Error error;
    text_print(line, sizeof line, "%s\n", key_to_text(key).text);
    if (system_is_page) { /* from plain HTTP, Chromium downloads only a few kinds of file */
        text_print(file.text + strlen(file.text), sizeof file.text - strlen(file.text), ".txt");
    }
    bool is_there = !system_is_page && key_file_read(file.text, there, &error) &&
                    memcmp(there, key, KEY_SIZE) == 0;
    if (!is_there && !system_offer_file(file.text, bytes_of_text(line), &error)) {
        lobby_say(lobby, TONE_BAD, "Not exported: %s. You can copy its text instead.",
                  error.message);
        return false;
    }
    lobby_say(lobby, TONE_GOOD,
              system_is_page ? "Check that %s is in %s. Show it to nobody."
                             : "Saved %s in %s. Show it to nobody.",
              file.text,
              system_is_page                  ? "your downloads"
              : getcwd(folder, sizeof folder) ? folder
                                              : "the current folder");
    return true;
}

static void export_old_keys(Lobby *lobby) {
    for (int number = 1; number <= lobby->old_keys; number++) {
        uint8_t key[KEY_SIZE];
        Error error;
        if (!keyring_read_old(name_of(lobby), number, key, &error)) {
            lobby_say(lobby, TONE_BAD, "Not exported: %s", error.message);
        } else if (!offer(lobby, number, key)) {
            return;
        }
    }
}

static void copy_key(Lobby *lobby, const uint8_t key[KEY_SIZE]) {
    Error error;
    if (system_copy(key_to_text(key).text, &error)) {
        lobby_say(lobby, TONE_GOOD,
                  "Copied. Paste it on your other device, and show it to nobody.");
    } else {
        lobby_say(lobby, TONE_BAD, "Not copied: %s", error.message);
    }
}

static void import_key(Lobby *lobby, const char *text) {
    const char *name = name_of(lobby);
    int old_number;
    Error error;
    if (!keyring_import(name, text, &old_number, &error)) {
        lobby_say(lobby, TONE_BAD, "Nothing was changed: %s.", error.message);
        return;
    }
    if (old_number) {
        lobby_say(lobby, TONE_GOOD,
                  "Imported: %s now plays with that key. The earlier one is kept, as %s.", name,
                  keyring_file_name(name, old_number).text);
    } else {
        lobby_say(lobby, TONE_GOOD, "Imported: %s now plays with that key.", name);
    }
    lobby->key_file = NULL;
    lobby->old_keys = keyring_old_count(name);
    typed_set(&lobby->key_text.typed, "");
}

static void show_export(Ui *ui, Lobby *lobby, Rect row) {
    int count = lobby->old_keys ? 3 : 2;
    uint8_t key[KEY_SIZE];
    if (ui_button(ui, part_of(row, 0, count), "Export a file", false) && load_key(lobby, key)) {
        offer(lobby, 0, key);
    }
    if (ui_button(ui, part_of(row, 1, count), "Copy its text", false) && load_key(lobby, key)) {
        copy_key(lobby, key);
    }
    if (lobby->old_keys && ui_button(ui, part_of(row, 2, count), "Earlier keys", false)) {
        export_old_keys(lobby);
    }
}

static void show_import(Ui *ui, Lobby *lobby, Rect row) {
    if (system_is_page) {
        if (ui_button(ui, (Rect){row.x, row.y, CHOOSE_WIDTH, row.height}, "Choose a file", false) &&
            !system_ask_for_file()) {
            lobby_say(lobby, TONE_BAD, "Drop the file on this window, or paste its text.");
        }
        row.x += CHOOSE_WIDTH + GAP;
        row.width -= CHOOSE_WIDTH + GAP;
    }
    row.width -= IMPORT_WIDTH + GAP;
    bool entered = ui_text_box(ui, row, &lobby->key_text, "Or paste its text");
    if (ui_button(ui, (Rect){row.x + row.width + GAP, row.y, IMPORT_WIDTH, row.height}, "Import",
                  false) ||
        entered) {
        import_key(lobby, lobby->key_text.typed.text);
    } else if (ui->gesture.file) {
        import_key(lobby, ui->gesture.file);
    }
}

/* Under its label. Returns the row, and moves `at` past it. */
static Rect labelled_row(Ui *ui, Rect *at, const char *label) {
    canvas_text(&ui->canvas, at->x, at->y, INK, label);
    Rect row = {at->x, at->y + LINE_HEIGHT, at->width, CONTROL_HEIGHT};
    at->y += LINE_HEIGHT + CONTROL_HEIGHT + GAP;
    return row;
}

void lobby_key_show(Ui *ui, Lobby *lobby) {
    enum { ROWS_HEIGHT = 2 * (LINE_HEIGHT + CONTROL_HEIGHT + GAP), NOTICE_MAX = 6 * LINE_HEIGHT };
    char title[64], about[320];
    text_print(title, sizeof title, "Your key, for the name %s", name_of(lobby));
    text_print(about, sizeof about,
               "You have a key instead of a password. It is a small file, kept %s, which proves to "
               "servers that the name is yours. Whoever has it can play as you. Keep a copy%s.",
               system_is_page ? "in this browser" : "on this computer",
               system_is_page ? ": clearing the browser's data deletes it" : " somewhere safe");
    int width = lobby_room(ui, WIDTH), about_height = paragraph_height(about, width) + GAP;
    int notice = CLAMP(paragraph_height(lobby->notice.text, width), 2 * LINE_HEIGHT, NOTICE_MAX);
    int top = system_is_page ? GAP + MAX_OF(ui->canvas.height - 2 * CANVAS_HEIGHT_MIN, 0) / 4
                             : (ui->canvas.height - CANVAS_HEIGHT_MIN) / 2 + 22;
    Rect at = lobby_panel(ui, top, width,
                          TITLE_PITCH + about_height + ROWS_HEIGHT + notice + GAP + CONTROL_HEIGHT);
    Rect done = {at.x, at.y + at.height - CONTROL_HEIGHT, width, CONTROL_HEIGHT};
    canvas_text(&ui->canvas, at.x, at.y, INK, title);
    at.y += TITLE_PITCH;
    paragraph_draw(ui, at, PALE_INK, about);
    at.y += about_height;
    show_export(ui, lobby, labelled_row(ui, &at, "To play on another device too:"));
    show_import(ui, lobby,
                labelled_row(ui, &at,
                             system_is_page ? "To use a key from another device:"
                                            : "To use a key from another device, drop its file on "
                                              "this window."));
    at.height = notice;
    lobby_draw_notice(ui, lobby, at);
    if (ui_button(ui, done, "Done", true) || ui->gesture.escape) {
        lobby->shows_key = false;
        lobby->notice = (Line){0};
    }
}
