/* Writing a sign, or a creature's name. */
#include <string.h>

#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { EDITOR_WIDTH = 200, EDITOR_HEIGHT = 104, BOARD_HEIGHT = 56, BUTTON_WIDTH = 90 };

static void open_sign(Ui *ui, const HamletAim *cell) {
    SignDraft *draft = &ui->sign;
    HamletSign now;
    /* One that was just placed may not have come yet, and is blank. */
    hamlet_sign(ui_session(ui)->client, cell->x, cell->y, cell->z, &now);
    ui_open(ui, SCREEN_SIGN);
    bool is_same = now.x == draft->before.x && now.y == draft->before.y && now.z == draft->before.z;
    ui->box.typed = (Typed){.bytes_max = HAMLET_SIGN_BYTES, .lines_max = HAMLET_SIGN_LINES};
    typed_set(&ui->box.typed, is_same && draft->sent.text[0] ? draft->sent.text : now.text);
    *draft = (SignDraft){now};
}

/* It may walk off while its name is typed, so that is offered again. */
static void open_name(Ui *ui, int32_t creature) {
    SignDraft *draft = &ui->sign;
    ui_open(ui, SCREEN_SIGN);
    ui->box.typed = (Typed){.bytes_max = HAMLET_NAME_BYTES, .lines_max = 1};
    typed_set(&ui->box.typed, draft->creature == creature ? draft->sent.text : "");
    *draft = (SignDraft){.creature = creature};
}

void sign_editor_resume(Ui *ui, const SignDraft *draft) {
    ui_open(ui, SCREEN_SIGN);
    ui->box.typed = draft->sent;
    ui->sign = (SignDraft){draft->before, .creature = draft->creature};
}

void sign_editor_follow_game(Ui *ui) {
    SignDraft *draft = &ui->sign;
    const HamletSign *before = &draft->before;
    HamletSign now;
    if (draft->sent.text[0] && !draft->creature &&
        (!hamlet_sign(ui_session(ui)->client, before->x, before->y, before->z, &now) ||
         strcmp(now.text, before->text) != 0)) {
        draft->sent = (Typed){0};
    }
    Hands *hands = &ui->game->player.hands;
    if (hands->at_sign && ui->screen == SCREEN_NONE) {
        open_sign(ui, &hands->sign);
    } else if (hands->to_name && ui->screen == SCREEN_NONE) {
        open_name(ui, hands->to_name);
    }
    hands->at_sign = false;
    hands->to_name = 0;
}

void sign_editor_save(Ui *ui) {
    Session *session = ui_session(ui);
    const HamletSign *before = &ui->sign.before;
    HamletAim aim = {before->x, before->y, before->z, HAMLET_ANY_FACE};
    hamlet_aim_at(session->client, &aim, false);
    if (ui->sign.creature && ui->box.typed.text[0]) {
        ui->sign.sent = ui->box.typed;
        weapons_name(&ui->game->player, ui->sign.creature, ui->box.typed.text);
    } else if (strcmp(ui->box.typed.text, before->text) != 0) {
        ui->sign.sent = ui->box.typed;
        if (!hamlet_write_sign(session->client, &aim, ui->box.typed.text)) {
            session_notify(session, TONE_BAD, "That text cannot be sent");
        }
    }
    ui_open(ui, SCREEN_NONE);
}

void sign_editor_show(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    int unused_height = ui->sign.creature ? (HAMLET_SIGN_LINES - 1) * LINE_HEIGHT : 0;
    Rect panel = ui_panel(ui, EDITOR_WIDTH, EDITOR_HEIGHT - unused_height,
                          ui->sign.creature ? "Name" : "Sign");
    Rect board = {panel.x + PANEL_MARGIN, panel.y + TITLE_HEIGHT, EDITOR_WIDTH - 2 * PANEL_MARGIN,
                  BOARD_HEIGHT - unused_height};
    char used[32];
    text_print(used, sizeof used, "%zu/%d", strlen(ui->box.typed.text), ui->box.typed.bytes_max);
    canvas_text(canvas, board.x + board.width - text_width(used), panel.y + 6, INK, used);
    canvas_fill(canvas, board, 0xCFAD72FF);
    canvas_frame(canvas, board, 0x45413AFF, 0xF6F2EAFF);
    typing_show(ui, (Rect){board.x + 4, board.y + 6, board.width - 8}, &ui->box, 0x1E140AFF, true);
    Rect button = {board.x, board.y + board.height + 6, BUTTON_WIDTH, 18};
    if (ui_button(ui, button, ui->gesture.by_touch ? "Done" : "Done (Esc)", false)) {
        sign_editor_save(ui);
    }
    button.x = board.x + board.width - BUTTON_WIDTH;
    if (ui_button(ui, button, "Cancel", false)) {
        ui_open(ui, SCREEN_NONE);
    }
}
