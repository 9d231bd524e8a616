#include "client/play/ui/chat.h"

#include <string.h>

#include "client/play/ui/hud.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { CHAT_WIDTH = 280, SHOWN_MS = 10000, FADE_MS = 1000, BOTTOM_GAP = 50, ROWS_WHEN_SHUT = 8 };
enum { ROWS_UNDER_FORM = 3 };
/* Of a line's later rows, so that nobody can make one pass for another player's line. */
enum { INDENT = 10 };

static void step_suggestions(Ui *ui, int step) {
    Game *game = ui->game;
    suggestions_update(&game->suggestions, &ui->box.typed, ui_session(ui), &game->roster);
    suggestions_step(&game->suggestions, &ui->box.typed, step);
}

/* In a row, which turns its pages to show the one that Tab has reached. A finger has "More". */
static void show_words(Ui *ui, Rect row) {
    enum { PADDING = 4, MORE_WIDTH = 30 };
    Suggestions *suggestions = &ui->game->suggestions;
    int widths[SUGGESTIONS_MAX], first = 0, end = 0, room = row.width - MORE_WIDTH;
    for (int used = 0; end < suggestions->count; used += widths[end++] + 1) {
        widths[end] = text_width(suggestions->words[end].text) + 2 * PADDING - 1;
        if (end > first && used + widths[end] > room) {
            if (end >= suggestions->chosen) {
                break;
            }
            first = end;
            used = 0;
        }
    }
    int x = row.x, tapped = -1, text_y = row.y + (row.height - 7) / 2;
    for (int i = first; i < end; x += widths[i++] + 1) {
        Rect rect = {x, row.y, widths[i], row.height};
        bool is_lit = i + 1 == suggestions->chosen;
        canvas_fill(&ui->canvas, rect, is_lit ? PAPER : 0x2C2A26F0);
        canvas_text(&ui->canvas, x + PADDING, text_y,
                    is_lit                                         ? INK
                    : ui_hovers(ui, rect) && !ui->gesture.by_touch ? GOLD
                                                                   : WHITE,
                    suggestions->words[i].text);
        tapped = ui_take_click(ui, rect) ? i : tapped;
    }
    Rect more = {row.x + room + 1, row.y, MORE_WIDTH - 1, row.height};
    if (tapped >= 0) {
        suggestions_choose(suggestions, &ui->box.typed, tapped);
    } else if (end - first < suggestions->count) {
        canvas_fill(&ui->canvas, more, 0x2C2A26F0);
        canvas_text_centred(&ui->canvas, more.x + more.width / 2, text_y, FAINT, "More");
        if (ui_take_click(ui, more)) {
            suggestions->chosen = end;
            step_suggestions(ui, 1);
        }
    }
}

/* Upward from y. Returns its top. */
static int show_usage(Ui *ui, int y) {
    const Suggestions *suggestions = &ui->game->suggestions;
    for (int i = suggestions->usage_count - 1; i >= 0; i--) {
        const CommandForm *usage = &suggestions->usages[i];
        int width = text_width(usage->form) + 8;
        Wrapped help;
        text_wrap(&help, usage->help, ui->canvas.width - width - 8);
        int lines = CLAMP(help.count, 1, 2);
        y -= lines * LINE_HEIGHT + 1;
        canvas_fill(&ui->canvas, (Rect){2, y, ui->canvas.width - 4, lines * LINE_HEIGHT + 1},
                    0x000000D0);
        canvas_text(&ui->canvas, 6, y + 2, GOLD, usage->form);
        for (int line = 0; line < MIN_OF(help.count, lines); line++) {
            canvas_text(&ui->canvas, 6 + width, y + 2 + line * LINE_HEIGHT, FAINT,
                        help.lines[line]);
        }
    }
    return y;
}

/* The line, and over it what it could go on with. Returns their top. */
static int show_typed(Ui *ui) {
    enum { SEND_WIDTH = 44, NAME_LETTERS_MIN = 2 };
    Canvas *canvas = &ui->canvas;
    const Suggestions *suggestions = &ui->game->suggestions;
    bool by_touch = ui->gesture.by_touch;
    int height = by_touch ? 20 : 13;
    Rect bar = {2, ui_height_for_typing(ui) - height - 2, canvas->width - 4 - by_touch * SEND_WIDTH,
                height};
    Rect row = {2, bar.y - height - 1, canvas->width - 4, height};
    step_suggestions(ui, 0);
    if (suggestions->line[0] == '/' || suggestions->chosen ||
        strlen(suggestions->line + suggestions->start) >= NAME_LETTERS_MIN) {
        show_words(ui, row);
    }
    int top = show_usage(ui, suggestions->count ? row.y - 1 : bar.y - 1);
    canvas_fill(canvas, bar, 0x000000D0);
    if (ui->box.typed.was_cut) {
        canvas_frame(canvas, bar, BAD, BAD);
    }
    typing_show(ui, (Rect){6, bar.y + (height - 7) / 2, bar.width - 8}, &ui->box, WHITE, false);
    if (by_touch &&
        ui_button(ui, (Rect){bar.width + 3, bar.y, SEND_WIDTH - 1, height}, "Send", true)) {
        chat_send(ui);
    }
    return top;
}

void chat_complete(Ui *ui, bool backward) {
    step_suggestions(ui, backward ? -1 : 1);
}

/* At the bottom of the room. Returns its top. */
static int show_line(Canvas *canvas, const Line *line, Rect room, bool is_wide, double strength) {
    HamletText text = styled_plain(line->text);
    memcpy(text.spans, line->spans, sizeof text.spans);
    text.span_count = line->span_count;
    Styled styled;
    styled_wrap(&styled, &text, room.width - 4 - INDENT, WRAPPED_LINES_MAX);
    int y = room.y + room.height;
    for (int i = styled.count - 1; i >= 0 && y > room.y; i--) {
        int indent = i ? INDENT : 0,
            used = is_wide ? room.width : styled.rows[i].width + 3 + indent;
        y -= LINE_HEIGHT;
        canvas_fill(canvas, (Rect){room.x, y, used, LINE_HEIGHT}, colour_faded(SMOKE, strength));
        styled_draw_row(canvas, &styled, i, room.x + 2 + indent, y + 1,
                        (Pen){ON_DARK, colour_of_tone(line->tone), 1 - strength});
    }
    return y;
}

void chat_show(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    const Session *session = ui_session(ui);
    bool open = ui->screen == SCREEN_CHAT;
    int y =
        MIN_OF(canvas->height - BOTTOM_GAP - hud_vitals_height(ui) / 2, ui_height_for_typing(ui));
    bool under_form = ui->screen == SCREEN_FORM; /* where a mod may answer a click */
    y = under_form ? canvas->height - 2 : MIN_OF(y, canvas->height - ui->boards_height);
    int top = open ? 0 : y - (under_form ? ROWS_UNDER_FORM : ROWS_WHEN_SHUT) * LINE_HEIGHT,
        width = MIN_OF(CHAT_WIDTH, canvas->width - 4);
    if (open) {
        int last = (int)MIN_OF(session->logged, LOG_LINES) - 1, typed_top = show_typed(ui);
        ui->scroll = MAX_OF(MIN_OF(ui->scroll + 3 * ui->gesture.wheel, last), 0);
        y = MIN_OF(y, typed_top - 2);
    }
    const Line *line;
    for (size_t age = open ? ui->scroll : 0; y > top && (line = session_line(session, age));
         age++) {
        double left_ms = SHOWN_MS - (double)(session->now_ms - line->at_ms);
        double strength = open ? 1 : left_ms / FADE_MS;
        y = strength > 0 ? show_line(canvas, line, (Rect){2, top, width, y - top}, open, strength)
                         : y;
    }
}

void chat_recall(Ui *ui, int step) {
    int wanted = CLAMP(ui->recalled + step, 0, SAID_MAX);
    if (!wanted || ui->said[wanted - 1].text[0]) {
        ui->unsent = ui->recalled ? ui->unsent : ui->box.typed;
        ui->recalled = wanted;
        ui->box.typed = wanted ? ui->said[wanted - 1] : ui->unsent;
    }
}

void chat_send(Ui *ui) {
    if (ui->box.typed.text[0]) {
        game_say(ui->game, ui->box.typed.text);
        memmove(ui->said + 1, ui->said, sizeof ui->said - sizeof *ui->said);
        typed_set(&ui->said[0], ui->box.typed.text);
    }
    ui_open(ui, SCREEN_NONE);
}
