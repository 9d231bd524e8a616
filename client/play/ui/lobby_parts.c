#include "client/play/ui/lobby_parts.h"

#include <ctype.h>
#include <stdio.h>

int lobby_room(const Ui *ui, int wanted) {
    return MIN_OF(wanted, ui->canvas.width - 2 * GAP) - 2 * PANEL_MARGIN;
}

Rect lobby_panel(Ui *ui, int y, int width, int height) {
    Canvas *canvas = &ui->canvas;
    Rect room = {(canvas->width - width) / 2, y + PANEL_MARGIN, width, height};
    Rect panel = {room.x - PANEL_MARGIN, y, width + 2 * PANEL_MARGIN, height + 2 * PANEL_MARGIN};
    canvas_fill(canvas, (Rect){panel.x + 2, panel.y + 2, panel.width, panel.height}, 0x10203040);
    ui_paper(ui, panel);
    return room;
}

int paragraph_height(const char *text, int width) {
    Wrapped wrapped;
    text_wrap(&wrapped, text, width);
    return wrapped.count * LINE_HEIGHT;
}

int paragraph_draw(Ui *ui, Rect rect, Colour colour, const char *text) {
    Wrapped wrapped;
    text_wrap(&wrapped, text, rect.width);
    int lines = MIN_OF(wrapped.count, rect.height / LINE_HEIGHT);
    for (int i = 0; i < lines; i++) {
        canvas_text(&ui->canvas, rect.x, rect.y + i * LINE_HEIGHT, colour, wrapped.lines[i]);
    }
    return lines * LINE_HEIGHT;
}

void line_draw(Ui *ui, int x, int y, int width, Colour colour, const char *text) {
    TextLine line;
    text_lay_out(&line, text, FROM_THE_LEFT);
    if (line.width > width) {
        int room = width - text_width("...");
        while (line.count && line.width > room) {
            line.width = line.glyphs[--line.count].x;
        }
        canvas_text(&ui->canvas, x + line.width, y, colour, "...");
    }
    text_draw(ui->canvas.batch, &line, (float)x, (float)y, 1, NULL, colour);
}

Rect part_of(Rect row, int index, int count) {
    int left = (row.width + GAP) * index / count, right = (row.width + GAP) * (index + 1) / count;
    return (Rect){row.x + left, row.y, right - left - GAP, row.height};
}

void lobby_say(Lobby *lobby, Tone tone, const char *format, ...) {
    Line *notice = &lobby->notice;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(notice->text, sizeof notice->text, format, values); /* a long one is cut */
    va_end(values);
    notice->text[0] = (char)toupper((unsigned char)notice->text[0]);
    notice->tone = tone;
}

void lobby_draw_notice(Ui *ui, const Lobby *lobby, Rect rect) {
    paragraph_draw(ui, rect, lobby->notice.tone == TONE_BAD ? DARK_RED : DARK_GREEN,
                   lobby->notice.text);
}
