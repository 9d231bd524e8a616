/* Puts the display and the open screen together. */

#include "client/play/ui/chat.h"
#include "client/play/ui/form.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

static const struct {
    const char *name;
    void (*show)(Ui *ui);
} screens[] = {
    [SCREEN_NONE] = {"", NULL},
    [SCREEN_CHAT] = {"chat", chat_show},
    [SCREEN_CRAFTING] = {"crafting", crafting_show},
    [SCREEN_PICKER] = {"blocks", picker_show},
    [SCREEN_WINDOW] = {NULL, window_show},
    [SCREEN_TRADING] = {"trading", trading_show},
    [SCREEN_GUIDE] = {"guide", guide_show},
    [SCREEN_MENU] = {"menu", menu_show},
    [SCREEN_SIGN] = {"sign", sign_editor_show},
    [SCREEN_PLAYERS] = {"players", players_show},
    [SCREEN_FORM] = {"form", form_show},
    [SCREEN_SETTINGS] = {"settings", settings_show},
    [SCREEN_KEYS] = {"keys", keys_show},
};

void overlay_greet(const Ui *ui, Session *session) {
    const Settings *settings = ui->settings;
    if (ui->gesture.by_touch) {
        session_notify(session, TONE_PLAIN, "Drag on the left to walk, and on the right to look");
    } else {
        bool has_key = settings->keys[ACTION_GUIDE];
        session_notify(session, TONE_PLAIN, "Press Esc for the controls%s%s%s", has_key ? ", " : "",
                       has_key ? settings_key_name(settings, ACTION_GUIDE) : "",
                       has_key ? " for the guide" : "");
    }
    for (const char *line = settings->problems, *end; (end = strchr(line, '\n')); line = end + 1) {
        session_log(session, TONE_BAD, "%.*s", (int)(end - line), line);
    }
}

/* A window that was left seems open until the server has heard of it, so only a use opens one. */
void overlay_follow_game(Ui *ui) {
    Hands *hands = &ui->game->player.hands;
    trading_follow_game(ui);
    HamletWindow window;
    bool open = hamlet_window(ui_session(ui)->client, &window);
    if (open && hands->awaits_window) {
        hands->awaits_window = false;
        ui->screen = ui->screen == SCREEN_WINDOW ? SCREEN_NONE : ui->screen;
        ui_open(ui, SCREEN_WINDOW);
    } else if (!open && ui->screen == SCREEN_WINDOW) {
        ui_open(ui, SCREEN_NONE);
    } else if (hands->at_bench) {
        hands->at_bench = false;
        ui_open(ui, SCREEN_CRAFTING);
    }
    sign_editor_follow_game(ui);
    form_follow_game(ui);
}

void overlay_show_screen(Ui *ui) {
    if (screens[ui->screen].show) {
        screens[ui->screen].show(ui);
    }
    touch_controls_show(ui);
}

void overlay_show(Ui *ui, const View *view, const Workload *workload) {
    if (!ui->hidden) {
        hud_show(ui, view);
    }
    if (ui->screen == SCREEN_FORM) { /* first, as a panel may say what the player can spend */
        ui_dim(ui);
    }
    /* A phone's chat and keyboard leave no room for panels. */
    bool shows_chat = !ui->hidden && (ui->screen == SCREEN_NONE || ui->screen == SCREEN_FORM);
    bool shows_mods =
        shows_chat || (!ui->hidden && ui->screen == SCREEN_CHAT && !ui->gesture.by_touch);
    ui->boards_height = 0;
    if (shows_mods) {
        hud_show_boards(ui);
    }
    if (shows_chat) {
        chat_show(ui);
    }
    if (shows_mods) {
        hud_show_title(ui);
    }
    if (ui->debugging) {
        hud_show_debug(ui, workload);
    }
    if (ui->listing_players && ui->screen == SCREEN_NONE) {
        players_show_held(ui);
    }
    overlay_show_screen(ui);
    if (!ui->hidden) {
        hud_show_notices(ui);
    }
    ui_draw_tip(ui);
}

Title overlay_title(const Ui *ui) {
    if (screens[ui->screen].name) {
        return title_of(screens[ui->screen].name);
    }
    HamletWindow window;
    hamlet_window(ui_session(ui)->client, &window);
    return title_shown(ui_session(ui)->client, HAMLET_MACHINE_NAME, window.name);
}
