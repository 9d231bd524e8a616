#include "client/play/ui/typing.h"

#include <string.h>

#include "client/play/system/system.h"
#include "client/play/ui/widgets.h"

enum { CURSOR_WIDTH = 2, BLINK_MS = 400, LINE_PITCH = LINE_HEIGHT + 2 };

#define SELECTION 0x35558CFFU

static void note_drawn(Ui *ui, TextBox *box) {
    if (box && ui_box_index(ui, box) < 0 && ui->box_count < BOXES_MAX) {
        ui->boxes[ui->box_count++] = box;
    }
}

void ui_focus(Ui *ui, TextBox *box) {
    if (box != ui->focus) {
        ui->composed[0] = '\0';
    }
    ui->focus = box;
    note_drawn(ui, box);
}

void ui_focus_next(Ui *ui, bool backward) {
    int at = ui_box_index(ui, ui->focus), count = ui->box_count;
    if (count) {
        ui_focus(ui, ui->boxes[(backward ? MAX_OF(at, 0) + count - 1 : at + 1) % count]);
    }
}

static void keep_between(TextLine *line, int left, int right) {
    int kept = 0;
    for (int i = 0; i < line->count; i++) {
        if (line->glyphs[i].x >= left && line->glyphs[i].x + line->glyphs[i].advance <= right) {
            line->glyphs[kept++] = line->glyphs[i];
        }
    }
    line->count = kept;
}

/* The offset, in a line of `size` bytes, whose cursor is nearest to x. */
static int offset_at(const TextLine *line, int size, int x) {
    int best = size;
    for (int i = 0; i < line->count; i++) {
        int offset = line->glyphs[i].offset;
        if (abs(text_cursor_x(line, offset) - x) < abs(text_cursor_x(line, best) - x)) {
            best = offset;
        }
    }
    return best;
}

static void show_text(Ui *ui, Rect rect, TextBox *box, Colour colour, bool centred) {
    Typed *typed = &box->typed;
    bool focused = ui->focus == box;
    const char *composed = focused && box->kind != TYPING_SECRET ? ui->composed : "";
    char text[sizeof typed->text + sizeof ui->composed];
    text_print(text, sizeof text, "%.*s%s%s", typed->cursor, typed->text, composed,
               typed->text + typed->cursor);
    const char *cursor = text + typed->cursor + strlen(composed);
    int y = rect.y, room = rect.width - CURSOR_WIDTH;
    note_drawn(ui, box);
    for (const char *start = text, *end; start; start = *end ? end + 1 : NULL, y += LINE_PITCH) {
        end = start + strcspn(start, "\n");
        TextLine line;
        text_lay_out(&line, start, centred ? AS_FIRST_LETTER : FROM_THE_LEFT);
        bool has_cursor = focused && cursor >= start && cursor <= end;
        int cursor_x = has_cursor ? text_cursor_x(&line, (int)(cursor - start)) : 0;
        if (has_cursor) {
            box->scroll = MIN_OF(box->scroll, MAX_OF(line.width - room, 0));
            box->scroll = CLAMP(box->scroll, cursor_x - room, MAX_OF(cursor_x - room / 4, 0));
        }
        int shift = centred && line.width < room ? (room - line.width) / 2
                    : has_cursor                 ? -box->scroll
                                                 : 0;
        if (!*composed && ui_take_click(ui, (Rect){rect.x, y - 2, rect.width, LINE_PITCH})) {
            int x = ui->pointer_x / ui->canvas.scale - rect.x - shift;
            typed->cursor = (int)(start - text) + offset_at(&line, (int)(end - start), x);
        }
        if (focused && typed->is_selected && !*composed) {
            canvas_fill(&ui->canvas, (Rect){rect.x, y - 1, MIN_OF(line.width, room), LINE_HEIGHT},
                        SELECTION);
        }
        keep_between(&line, -shift, rect.width - shift);
        text_draw(ui->canvas.batch, &line, (float)(rect.x + shift), (float)y, 1, NULL, colour);
        if (has_cursor) {
            ui->cursor = (Rect){rect.x + shift + cursor_x - 1, y - 1, 1, LINE_HEIGHT};
        }
        if (has_cursor && (system_now_ms() - ui->edited_ms) / BLINK_MS % 2 == 0) {
            canvas_fill(&ui->canvas, ui->cursor, colour);
        }
    }
}

void typing_show(Ui *ui, Rect rect, TextBox *box, Colour colour, bool centred) {
    Typed own = box->typed, *shown = &box->typed;
    if (box->kind == TYPING_SECRET) {
        *shown =
            (Typed){.cursor = typed_characters(&own, own.cursor), .is_selected = own.is_selected};
        memset(shown->text, '*', (size_t)typed_characters(&own, TYPED_CAPACITY));
    }
    show_text(ui, rect, box, colour, centred);
    if (box->kind == TYPING_SECRET) {
        for (own.cursor = 0; typed_characters(&own, own.cursor) < shown->cursor;) {
            typed_edit(&own, EDIT_RIGHT, false);
        }
        own.is_selected = shown->is_selected;
        box->typed = own;
    }
}

bool ui_text_box(Ui *ui, Rect rect, TextBox *box, const char *hint) {
    Canvas *canvas = &ui->canvas;
    if (ui->gesture.click && ui_hovers(ui, rect)) {
        ui_focus(ui, box);
        box->typed.is_selected = false;
    }
    bool focused = ui->focus == box;
    Colour rim = !focused ? HOLLOW : box->typed.was_cut ? BAD : WHITE;
    canvas_fill(canvas, rect, 0x14120EFF);
    canvas_frame(canvas, rect, rim, rim);
    Rect inside = {rect.x + 4, rect.y + (rect.height - 7) / 2, rect.width - 7};
    if (!box->typed.text[0] && !(focused && ui->composed[0])) {
        canvas_text(canvas, inside.x + 1, inside.y, 0x7C786EFF, hint);
    }
    typing_show(ui, inside, box, WHITE, false);
    ui_take_click(ui, rect);
    ui->focus_area = focused ? rect : ui->focus_area;
    return focused && ui->gesture.enter;
}

void ui_search_box(Ui *ui, int right, int y) {
    enum { WIDTH = 5 * SLOT_EDGE, BYTES_MAX = 40 };
    ui->box.typed.bytes_max = BYTES_MAX;
    ui_text_box(ui, (Rect){right - WIDTH, y + 3, WIDTH, TEXT_BOX_HEIGHT - 1}, &ui->box,
                ui->gesture.by_touch || ui_is_typing(ui) ? "Search" : "Search (Tab)");
}
