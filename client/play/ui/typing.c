#include "client/play/ui/typing.h"

#include <string.h>

#include "client/play/ui/widgets.h"

enum { CURSOR_WIDTH = 6, BLINK_MS = 400 };

int typing_lines(const Typed *typed) {
    int lines = 1;
    for (const char *at = typed->text; *at; at++) {
        lines += *at == '\n';
    }
    return lines;
}

void typing_insert(Ui *ui, const char *text) {
    Typed *typed = &ui->typed;
    bool is_sign = ui->screen == SCREEN_SIGN;
    while (*text) {
        const char *start = text;
        bool is_break = text_next_character(&text) == '\n';
        size_t used = strlen(typed->text), size = (size_t)(text - start);
        if (used + size > (is_sign ? HAMLET_SIGN_BYTES : TYPED_BYTES_MAX)) {
            return;
        }
        if (*start == '\n' ? size == 1 : text_is_printable(start, size)) {
            char *at = typed->text + typed->cursor;
            bool breaks = is_sign && typing_lines(typed) < HAMLET_SIGN_LINES;
            memmove(at + size, at, strlen(at) + 1);
            memcpy(at, is_break && !breaks ? " " : start, size);
            typed->cursor += (int)size;
        }
    }
}

static int character_start(const Typed *typed, int at) {
    while (at > 0 && (typed->text[at] & 0xC0) == 0x80) {
        at--;
    }
    return MAX_OF(at, 0);
}

static int character_end(const Typed *typed, int at) {
    const char *next = typed->text + at;
    if (*next) {
        text_next_character(&next);
    }
    return (int)(next - typed->text);
}

static int line_start(const Typed *typed, int at) {
    while (at > 0 && typed->text[at - 1] != '\n') {
        at--;
    }
    return at;
}

static int line_end(const Typed *typed, int at) {
    return at + (int)strcspn(typed->text + at, "\n");
}

/* As many characters into the line that starts at `at` as the cursor is into its own. */
static int same_column(const Typed *typed, int at) {
    int end = line_end(typed, at);
    for (int own = line_start(typed, typed->cursor); own < typed->cursor && at < end;) {
        own = character_end(typed, own);
        at = character_end(typed, at);
    }
    return at;
}

void typing_edit(Typed *typed, Edit edit) {
    int at = typed->cursor, start = line_start(typed, at), end = line_end(typed, at);
    int before = character_start(typed, at - 1), after = character_end(typed, at);
    const int targets[] = {
        [EDIT_LEFT] = before,
        [EDIT_RIGHT] = after,
        [EDIT_UP] = start ? same_column(typed, line_start(typed, start - 1)) : at,
        [EDIT_DOWN] = typed->text[end] ? same_column(typed, end + 1) : at,
        [EDIT_HOME] = start,
        [EDIT_END] = end,
        [EDIT_BACKSPACE] = before,
        [EDIT_DELETE] = at,
    };
    typed->cursor = targets[edit];
    if (edit == EDIT_BACKSPACE || edit == EDIT_DELETE) {
        const char *rest = typed->text + (edit == EDIT_DELETE ? after : at);
        memmove(typed->text + typed->cursor, rest, strlen(rest) + 1);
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

static void show_cursor(Ui *ui, int x, int y, Colour colour, bool is_at_end) {
    ui->cursor = (Rect){x, y, 1, LINE_HEIGHT};
    if (ui_session(ui)->now_ms / BLINK_MS % 2 == 0) {
        return;
    }
    if (is_at_end) {
        canvas_text(&ui->canvas, x, y, colour, "_");
    } else {
        canvas_fill(&ui->canvas, (Rect){x - 1, y - 1, 1, LINE_HEIGHT}, colour);
    }
}

void typing_show(Ui *ui, Rect rect, Colour colour, bool centred) {
    const Typed *typed = &ui->typed;
    char text[sizeof typed->text + sizeof ui->composed];
    text_print(text, sizeof text, "%.*s%s%s", typed->cursor, typed->text, ui->composed,
               typed->text + typed->cursor);
    const char *cursor = text + typed->cursor + strlen(ui->composed);
    int y = rect.y, room = rect.width - CURSOR_WIDTH;
    for (const char *start = text, *end; start; start = *end ? end + 1 : NULL) {
        end = start + strcspn(start, "\n");
        TextLine line;
        text_lay_out(&line, start, centred ? AS_FIRST_LETTER : FROM_THE_LEFT);
        bool has_cursor = cursor >= start && cursor <= end;
        int cursor_x = has_cursor ? text_cursor_x(&line, (int)(cursor - start)) : 0;
        int shift =
            centred && line.width < room ? (room - line.width) / 2 : MIN_OF(room - cursor_x, 0);
        keep_between(&line, -shift, rect.width - shift);
        text_draw(ui->canvas.batch, &line, (float)(rect.x + shift), (float)y, 1, NULL, colour);
        if (has_cursor) {
            show_cursor(ui, rect.x + shift + cursor_x, y, colour, cursor_x == line.width);
        }
        y += LINE_HEIGHT + 2;
    }
}
