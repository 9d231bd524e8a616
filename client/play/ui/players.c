/* Who is online: over the world while its key is held, or as a screen that can be searched. */
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { COLUMN_MIN = 70, GAP = 2 };

/* Names in columns, of which `rows` times `columns` are on a page. */
typedef struct {
    int count, column_width, columns, rows, pages;
} Layout;

static bool is_listed(const Ui *ui, const Member *member) {
    return typed_matches(&ui->box.typed, member->name);
}

/* It also turns the page by the wheel. */
static Layout lay_out(Ui *ui, int width, int rows_max) {
    const Roster *roster = &ui->game->roster;
    Layout layout = {.column_width = COLUMN_MIN};
    ARRAY_EACH (i, roster) {
        int needed = text_width(roster->items[i].name) + 8 + GAP;
        layout.count += is_listed(ui, &roster->items[i]);
        layout.column_width = MAX_OF(layout.column_width, needed);
    }
    int count = MAX_OF(layout.count, 1), fitting = MAX_OF(width / layout.column_width, 1);
    layout.columns = MIN_OF((count + rows_max - 1) / rows_max, fitting);
    layout.rows = MIN_OF((count + layout.columns - 1) / layout.columns, rows_max);
    layout.pages = (count - 1) / (layout.rows * layout.columns) + 1;
    ui->scroll = CLAMP(ui->scroll - ui->gesture.wheel + ui->gesture.sideways, 0, layout.pages - 1);
    return layout;
}

/* Returns the one that was clicked, or NULL. */
static const Member *show_names(Ui *ui, Layout layout, int x, int y, int pitch, Colour ground) {
    const Roster *roster = &ui->game->roster;
    const Member *clicked = NULL;
    int on_a_page = layout.rows * layout.columns, place = -ui->scroll * on_a_page - 1;
    ARRAY_EACH (i, roster) {
        const Member *member = &roster->items[i];
        if (!is_listed(ui, member) || ++place < 0 || place >= on_a_page) {
            continue;
        }
        Rect cell = {x + place / layout.rows * layout.column_width, y + place % layout.rows * pitch,
                     layout.column_width - GAP, pitch - 1};
        canvas_fill(&ui->canvas, cell, ground);
        canvas_text(&ui->canvas, cell.x + 4, cell.y + (cell.height - 7) / 2,
                    member->id == ui_session(ui)->status.player ? GOLD : WHITE, member->name);
        clicked = ui_take_click(ui, cell) ? member : clicked;
    }
    return clicked;
}

static Title heading_of(const Ui *ui) {
    Title heading;
    size_t count = ui->game->roster.count;
    text_print(heading.text, sizeof heading.text, "%zu player%s online", count,
               count == 1 ? "" : "s");
    return heading;
}

void players_show_held(Ui *ui) {
    enum { TOP = 8, PITCH = 12, HEAD = 17, FOOT = 14, WIDTH_MIN = 110, ROWS_MAX = 20 };
    Canvas *canvas = &ui->canvas;
    int fitting = (canvas->height - TOP - HEAD - FOOT - 40) / PITCH;
    Layout layout = lay_out(ui, canvas->width - 16, CLAMP(fitting, 1, ROWS_MAX));
    layout.column_width = MAX_OF(layout.column_width, WIDTH_MIN / layout.columns);
    int width = layout.columns * layout.column_width - GAP, middle = canvas->width / 2;
    int bottom = TOP + HEAD + layout.rows * PITCH;
    Rect box = {middle - width / 2 - 4, TOP, width + 8,
                bottom - TOP + (layout.pages > 1 ? FOOT : 3)};
    canvas_fill(canvas, box, 0x14121AE0);
    canvas_frame(canvas, box, 0x7A6A48FF, 0x54482EFF);
    canvas_text_centred(canvas, middle, TOP + 5, WHITE, heading_of(ui).text);
    show_names(ui, layout, box.x + 4, TOP + HEAD, PITCH, 0xFFFFFF20);
    if (layout.pages > 1) {
        char page[64];
        text_print(page, sizeof page, "Page %d of %d; the wheel turns it", ui->scroll + 1,
                   layout.pages);
        canvas_text_centred(canvas, middle, bottom + 2, FAINT, page);
    }
}

void players_show(Ui *ui) {
    enum { WIDTH = 340, HEIGHT = 212, INSIDE = WIDTH - 2 * PANEL_MARGIN, PITCH = 16, ROWS = 10 };
    Rect panel = ui_panel(ui, WIDTH, HEIGHT, heading_of(ui).text);
    int x = panel.x + PANEL_MARGIN, y = panel.y + TITLE_HEIGHT + 3, foot = y + ROWS * PITCH + 7;
    ui_search_box(ui, x + INSIDE, panel.y);
    Layout layout = lay_out(ui, INSIDE - GAP, ROWS);
    layout.column_width = (INSIDE - GAP) / MAX_OF((INSIDE - GAP) / layout.column_width, 1);
    ui_hollow(ui, (Rect){x, y - 2, INSIDE, ROWS * PITCH + 5});
    const Member *clicked = show_names(ui, layout, x + GAP, y + 1, PITCH, 0x00000058);
    char text[64];
    canvas_text(&ui->canvas, x + 1, foot + 5, INK, "Choose one to write to");
    if (layout.pages > 1) {
        Rect next = {x + INSIDE - 28, foot, 28, 18}, last = {next.x - 90, foot, 28, 18};
        int step = ui_button(ui, next, ">", false) - ui_button(ui, last, "<", false);
        ui->scroll = (ui->scroll + step + layout.pages) % layout.pages;
        text_print(text, sizeof text, "%d of %d", ui->scroll + 1, layout.pages);
        canvas_text_centred(&ui->canvas, next.x - 31, foot + 5, INK, text);
    }
    if (clicked) {
        text_print(text, sizeof text, "/msg %s ", clicked->name);
        ui_open(ui, SCREEN_CHAT);
        typed_set(&ui->box.typed, text);
    }
}
