/* The screens on the way into a world and out of it: waiting, reconnecting, and why it ended. */
#include <ctype.h>

#include "client/play/system/system.h"
#include "client/play/ui/lobby_parts.h"

enum { WIDTH = 320, HEADING_PITCH = 22, BUTTONS_MAX = 3, DOTS = 5, DOT_EDGE = 6 };

typedef struct {
    const char *heading;
    Error cause;
    const char *advice;
    bool is_busy;
    struct {
        const char *label;
        Choice choice;
    } buttons[BUTTONS_MAX];
    Choice on_enter;
} Dialog;

static void draw_dots(Canvas *canvas, int y) {
    for (int i = 0; i < DOTS; i++) {
        canvas_fill(canvas, (Rect){canvas->width / 2 - 19 + 8 * i, y, DOT_EDGE, DOT_EDGE},
                    system_now_ms() / 150 % DOTS == (uint64_t)i ? DARK_GREEN : HOLLOW);
    }
}

static Choice show_buttons(Ui *ui, const Dialog *dialog, Rect row) {
    Choice choice = ui->gesture.escape  ? CHOICE_LEAVE
                    : ui->gesture.enter ? dialog->on_enter
                                        : CHOICE_NONE;
    int count = 1;
    while (count < BUTTONS_MAX && dialog->buttons[count].label) {
        count++;
    }
    for (int i = 0; i < count; i++) {
        if (ui_button(ui, part_of(row, i, count), dialog->buttons[i].label,
                      dialog->buttons[i].choice == dialog->on_enter)) {
            choice = dialog->buttons[i].choice;
        }
    }
    return choice;
}

static int spaced(int height) {
    return height ? height + GAP + 2 : 0;
}

static Choice show_dialog(Ui *ui, Dialog dialog) {
    Canvas *canvas = &ui->canvas;
    char *cause = dialog.cause.message;
    cause[0] = (char)toupper((unsigned char)cause[0]);
    int width = lobby_room(ui, WIDTH), advice = spaced(paragraph_height(dialog.advice, width));
    int height = HEADING_PITCH + advice + spaced(dialog.is_busy ? DOT_EDGE : 0) + CONTROL_HEIGHT;
    int spare = canvas->height - height - 2 * PANEL_MARGIN;
    int told = MIN_OF(paragraph_height(cause, width), spare - 3 * GAP);
    Rect at = lobby_panel(ui, (spare - spaced(told)) * 2 / 5, width, height + spaced(told));
    Rect row = {at.x, at.y + at.height - CONTROL_HEIGHT, width, CONTROL_HEIGHT};
    int size = 2 * text_width(dialog.heading) <= width ? 2 : 1;
    canvas_heading(canvas, canvas->width / 2, at.y + (size == 1 ? GAP : 0), size, INK,
                   dialog.heading);
    at.y += HEADING_PITCH;
    paragraph_draw(ui, (Rect){at.x, at.y, width, told}, DARK_RED, cause);
    at.y += spaced(told);
    if (dialog.is_busy && text_width(dialog.advice) <= width) {
        canvas_text_centred(canvas, canvas->width / 2, at.y, INK, dialog.advice);
    } else {
        paragraph_draw(ui, at, INK, dialog.advice);
    }
    if (dialog.is_busy) {
        draw_dots(canvas, at.y + advice);
    }
    return show_buttons(ui, &dialog, row);
}

Choice waiting_show(Ui *ui, const char *place, bool has_joined) {
    char text[ADDRESS_SIZE + 32];
    text_print(text, sizeof text, has_joined ? "Loading the land of %s" : "Connecting to %s",
               place);
    return show_dialog(
        ui, (Dialog){"On your way", .advice = text, .is_busy = true,
                     .buttons = {{ui->leaving_quits ? "Quit" : "Cancel", CHOICE_LEAVE}}});
}

Choice reconnecting_show(Ui *ui, const Trouble *trouble, const Reconnect *reconnect,
                         bool is_trying) {
    const char *why = trouble_explain(trouble).heading;
    uint64_t left_ms = reconnect->due_ms - MIN_OF(system_now_ms(), reconnect->due_ms);
    char when[32] = "is under way", text[128];
    if (!is_trying) {
        text_print(when, sizeof when, "comes in %d s", (int)(left_ms / 1000) + 1);
    }
    text_print(text, sizeof text, "%s. Try %d %s.", why ? why : "Disconnected", reconnect->tries,
               when);
    return show_dialog(
        ui, (Dialog){"Reconnecting", .advice = text, .is_busy = true,
                     .buttons = {{"Try now", CHOICE_TRY_AGAIN}, {"Cancel", CHOICE_LEAVE}},
                     .on_enter = CHOICE_TRY_AGAIN});
}

Choice parting_show(Ui *ui, const Trouble *trouble, bool has_joined) {
    Explanation why = trouble_explain(trouble);
    const char *leave = ui->leaving_quits ? "Quit" : "Back";
    Dialog dialog = {.buttons = {{"Try again", CHOICE_TRY_AGAIN}, {leave, CHOICE_LEAVE}},
                     .on_enter = CHOICE_TRY_AGAIN};
    if (why.remedy == REMEDY_OTHER_NAME) {
        dialog = (Dialog){.buttons = {{"Other name or code", CHOICE_OTHER_NAME},
                                      {"Import your key", CHOICE_IMPORT_KEY},
                                      {ui->leaving_quits ? leave : NULL, CHOICE_LEAVE}},
                          .on_enter = CHOICE_OTHER_NAME};
    } else if (why.remedy == REMEDY_ACCEPT_KEY) {
        dialog =
            (Dialog){.buttons = {{leave, CHOICE_LEAVE}, {"Accept the new key", CHOICE_ACCEPT_KEY}},
                     .on_enter = CHOICE_LEAVE};
    }
    dialog.heading = why.heading ? why.heading : has_joined ? "Disconnected" : "Could not join";
    dialog.cause = why.hides_cause ? (Error){""} : trouble->cause;
    dialog.advice = why.advice;
    return show_dialog(ui, dialog);
}
