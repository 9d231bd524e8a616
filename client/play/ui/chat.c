#include "client/play/ui/chat.h"

#include <string.h>

#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { CHAT_WIDTH = 280, SHOWN_MS = 10000, FADE_MS = 1000, BOTTOM_GAP = 50, ROWS_WHEN_SHUT = 8 };
/* Of a line's later rows, so that nobody can make one pass for another player's line. */
enum { INDENT = 10 };

static void show_typed(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    canvas_fill(canvas, (Rect){2, canvas->height - 14, canvas->width - 4, 12}, 0x000000D0);
    typing_show(ui, (Rect){4, canvas->height - 12, canvas->width - 10}, &ui->box, WHITE, false);
}

void chat_show(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    const Session *session = ui_session(ui);
    bool open = ui->screen == SCREEN_CHAT;
    int y = canvas->height - BOTTOM_GAP, top = open ? 0 : y - ROWS_WHEN_SHUT * LINE_HEIGHT;
    if (open) {
        int last = (int)MIN_OF(session->logged, LOG_LINES) - 1;
        ui->scroll = MAX_OF(MIN_OF(ui->scroll + 3 * ui->gesture.wheel, last), 0);
        show_typed(ui);
    }
    const Line *line;
    for (size_t age = open ? ui->scroll : 0; y > top && (line = session_line(session, age));
         age++) {
        double left_ms = SHOWN_MS - (double)(session->now_ms - line->at_ms);
        double strength = open ? 1 : left_ms / FADE_MS;
        Wrapped wrapped;
        text_wrap(&wrapped, line->text, CHAT_WIDTH - 4 - INDENT);
        for (int i = wrapped.count - 1; i >= 0 && y > top && strength > 0; i--) {
            y -= LINE_HEIGHT;
            canvas_fill(canvas, (Rect){2, y, CHAT_WIDTH, LINE_HEIGHT},
                        colour_faded(0x00000080, strength));
            canvas_text(canvas, i ? 4 + INDENT : 4, y + 1,
                        colour_faded(colour_of_tone(line->tone), strength), wrapped.lines[i]);
        }
    }
}

void chat_recall(Ui *ui, int step) {
    int wanted = CLAMP(ui->recalled + step, 0, SAID_MAX);
    if (!wanted || ui->said[wanted - 1].text[0]) {
        ui->recalled = wanted;
        ui->box.typed = wanted ? ui->said[wanted - 1] : (Typed){0};
    }
}

void chat_send(Ui *ui) {
    if (ui->box.typed.text[0]) {
        game_say(ui->game, ui->box.typed.text);
        memmove(ui->said + 1, ui->said, sizeof ui->said - sizeof *ui->said);
        ui->said[0] = ui->box.typed;
        ui->said[0].cursor = (int)strlen(ui->box.typed.text);
    }
    ui_open(ui, SCREEN_NONE);
}
