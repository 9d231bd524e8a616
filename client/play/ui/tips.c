/* The note about what is pointed at: beside the pointer, or for a finger on a card. */
#include <stdarg.h>
#include <stdio.h>

#include "client/play/ui/widgets.h"

enum { TIP_WIDTH_MAX = 220, BUTTON_HEIGHT = 22, BUTTON_PITCH = BUTTON_HEIGHT + 3 };

void ui_tip_styled(Ui *ui, Colour usual, const HamletText *text) {
    if (ui->tip_lines < TIP_LINES_MAX) {
        ui->tip[ui->tip_lines].text = *text;
        ui->tip[ui->tip_lines++].colour = usual;
    }
}

void ui_tip(Ui *ui, Colour colour, const char *format, ...) {
    HamletText text = {0};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text.text, sizeof text.text, format, values); /* a long one is cut */
    va_end(values);
    ui_tip_styled(ui, colour, &text);
}

static void draw_backing(Canvas *canvas, Rect rect) {
    canvas_fill(canvas, rect, 0x14121AF0);
    canvas_frame(canvas, rect, 0x7A6A48FF, 0x54482EFF);
}

/* As much of the tip as fits the room, with `gap` after each line. Returns what it takes of it. */
static Rect lay_out(Ui *ui, Rect room, int gap, bool draws) {
    Rect used = {room.x, room.y};
    for (int i = 0; i < ui->tip_lines && used.height + LINE_HEIGHT <= room.height; i++) {
        Styled styled;
        styled_wrap(&styled, &ui->tip[i].text, room.width,
                    (room.height - used.height) / LINE_HEIGHT);
        if (draws) {
            styled_draw(&ui->canvas, &styled, room.x, room.y + used.height,
                        (Pen){ON_DARK, ui->tip[i].colour});
        }
        used.width = MAX_OF(used.width, styled.width);
        used.height += MAX_OF(styled.count, 1) * LINE_HEIGHT + gap;
    }
    return used;
}

void ui_draw_tip(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    Rect room = {.width = MIN_OF(TIP_WIDTH_MAX, canvas->width - 8), .height = canvas->height - 6};
    Rect used = lay_out(ui, room, 0, false), box = {0, 0, used.width + 8, used.height + 6};
    box.x = MIN_OF(ui->pointer_x / canvas->scale + 10, canvas->width - box.width);
    box.y = CLAMP(ui->pointer_y / canvas->scale - 12, 0, canvas->height - box.height);
    if (ui->tip_lines) {
        draw_backing(canvas, box);
        lay_out(ui, (Rect){box.x + 4, box.y + 4, room.width, room.height}, 0, true);
    }
    ui->tip_lines = 0;
}

int ui_card(Ui *ui, Rect card, const char *first, const char *second) {
    const char *labels[] = {first, second};
    int bottom = card.y + card.height, tapped = -1;
    draw_backing(&ui->canvas, card);
    for (int i = 1; i >= 0; i--) {
        bottom -= labels[i] ? BUTTON_PITCH : 0;
        if (labels[i] && ui_button(ui, (Rect){card.x + 3, bottom, card.width - 6, BUTTON_HEIGHT},
                                   labels[i], false)) {
            tapped = i;
        }
    }
    for (int i = 0; i < ui->tip_lines; i++) { /* it is too narrow for indents */
        char *text = ui->tip[i].text.text;
        size_t indent = ui->tip[i].text.span_count ? 0 : strspn(text, " ");
        memmove(text, text + indent, strlen(text + indent) + 1);
    }
    lay_out(ui, (Rect){card.x + 5, card.y + 5, card.width - 8, bottom - card.y - 5}, 3, true);
    ui->tip_lines = 0;
    ui_take_click(ui, card);
    return tapped;
}
