/* What mods put over the world: panels at the screen's edges, and a title. */
#include "client/play/game/spaces.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { PADDING = 3, EDGE = 2, HEAD_HEIGHT = 12, BAR_HEIGHT = 6, VALUE_GAP = 10, ROWS_MAX = 4 };
enum {
    HOTBAR_WIDTH = HAMLET_HOTBAR_SLOTS * HOTBAR_CELL,
    SIDE_BAR_WIDTH = 80,
    CHAT_LINE_HEIGHT = 15
};
enum { FADE_IN_MS = 150, FADE_OUT_MS = 500 };

static const Pen pen = {ON_DARK, WHITE, .order = AS_FIRST_LETTER};

typedef struct {
    HamletPanel panel;
    Spot spot;
} Board;

/* One widget, laid out in a room. */
typedef struct {
    HamletWidget widget;
    HamletText value;
    Styled text, right;
    int indent, width, height;
} Entry;

static void lay_out(const Ui *ui, const HamletPanel *panel, int number, int room, Entry *entry) {
    const HamletClient *client = ui_session(ui)->client;
    HamletWidget *widget = &entry->widget;
    hamlet_widget(client, panel->id, number, widget);
    int32_t kind = widget->kind;
    if (kind != HAMLET_ROW || !hamlet_widget_line(client, panel->id, number, 0, &entry->value)) {
        entry->value = (HamletText){0};
    }
    styled_wrap(&entry->right, &entry->value,
                MAX_OF(room / 2, room - styled_width(&widget->text) - VALUE_GAP), 1);
    int beside = entry->right.count ? entry->right.width + VALUE_GAP : 0;
    entry->indent = kind == HAMLET_ITEM ? ICON_EDGE + 1 + 3 * !!widget->text.text[0] : 0;
    styled_wrap(&entry->text, &widget->text, room - entry->indent - beside,
                kind == HAMLET_ROW ? 1 : ROWS_MAX);
    int bar_width = panel->anchor % 3 == 1 ? room : MIN_OF(SIDE_BAR_WIDTH, room);
    entry->width =
        MAX_OF(entry->indent + entry->text.width + beside, kind == HAMLET_BAR ? bar_width : 0);
    int height = entry->text.count * LINE_HEIGHT;
    entry->height = kind == HAMLET_BAR    ? height + BAR_HEIGHT + 2
                    : kind == HAMLET_ITEM ? MAX_OF(height, SLOT_EDGE)
                                          : MAX_OF(height, LINE_HEIGHT);
}

static void draw_bar(Canvas *canvas, Rect rect, const HamletWidget *bar) {
    Colour colour = bar->colour < 0 ? GOOD : (Colour)bar->colour << 8 | 0xFF;
    int64_t most = MAX_OF(bar->max, 1), value = CLAMP(bar->value, 0, most);
    Rect filled = {rect.x + 1, rect.y + 1, (int)((value * (rect.width - 2) + most - 1) / most),
                   rect.height - 2};
    canvas_fill(canvas, rect, 0x38322CE0);
    canvas_frame(canvas, rect, 0x14120EFF, HOLLOW);
    canvas_fill(canvas, filled, colour);
    canvas_fill(canvas, (Rect){filled.x, filled.y, filled.width, 1}, 0xFFFFFF60);
    canvas_fill(canvas, (Rect){filled.x, filled.y + filled.height - 1, filled.width, 1},
                0x00000040);
}

static void draw_entry(Ui *ui, const Entry *entry, Rect rect, bool is_centred) {
    Canvas *canvas = &ui->canvas;
    const HamletWidget *widget = &entry->widget;
    int y = rect.y + 1, text_height = entry->text.count * LINE_HEIGHT;
    if (widget->kind == HAMLET_ITEM) {
        ui_stack(ui, rect.x, y, (HamletStack){widget->item, widget->value}, WHITE);
        y += (rect.height - text_height) / 2;
    } else if (widget->kind == HAMLET_BAR) {
        draw_bar(canvas, (Rect){rect.x, y + text_height, rect.width, BAR_HEIGHT}, widget);
    }
    if (is_centred && !entry->indent && widget->kind != HAMLET_ROW) {
        styled_draw_centred(canvas, &entry->text, rect.x + rect.width / 2, y, pen);
    } else {
        styled_draw(canvas, &entry->text, rect.x + entry->indent, y, pen);
    }
    styled_draw(canvas, &entry->right, rect.x + rect.width + 1 - entry->right.width, y,
                (Pen){ON_DARK, GOLD});
}

/* Its size, and where it would be if it were alone. */
static Spot measure(const Ui *ui, const HamletPanel *panel) {
    const Canvas *canvas = &ui->canvas;
    int column = panel->anchor % 3, row = panel->anchor / 3;
    int beside_middle = (canvas->width - HOTBAR_WIDTH) / 2 - 2 * EDGE;
    int room = (column == 1 ? HOTBAR_WIDTH : CLAMP(beside_middle, row == 1 ? 124 : 104, 160)) -
               2 * PADDING;
    Spot spot = {.width = MIN_OF(styled_width(&panel->title), room),
                 .height = 2 + (panel->title.text[0] ? HEAD_HEIGHT : 0)};
    for (int i = 0; i < panel->widget_count; i++) {
        Entry entry;
        lay_out(ui, panel, i, room, &entry);
        spot.width = MAX_OF(spot.width, entry.width);
        spot.height += entry.height;
    }
    spot.width += 2 * PADDING;
    spot.x = EDGE + (canvas->width - 2 * EDGE - spot.width) * column / 2;
    spot.y = panel->anchor == HAMLET_MIDDLE ? canvas->height / 2 + 12
                                            : (canvas->height - spot.height) * row / 2;
    return spot;
}

/* What does not fit is left out, and counted in a last line. */
static void draw_board(Ui *ui, const Board *board, bool is_cut) {
    Canvas *canvas = &ui->canvas;
    const HamletPanel *panel = &board->panel;
    Spot spot = board->spot;
    Rect line = {spot.x + PADDING, spot.y + 1, spot.width - 2 * PADDING};
    canvas_fill(canvas, (Rect){spot.x, spot.y, spot.width, spot.height}, SMOKE);
    if (panel->title.text[0]) {
        Styled title;
        styled_wrap(&title, &panel->title, line.width, 1);
        canvas_fill(canvas, (Rect){spot.x, spot.y, spot.width, HEAD_HEIGHT}, 0x00000070);
        styled_draw_centred(canvas, &title, spot.x + spot.width / 2, spot.y + 2, pen);
        line.y += HEAD_HEIGHT;
    }
    int shown = 0, bottom = spot.y + spot.height - is_cut * LINE_HEIGHT;
    for (; shown < panel->widget_count; shown++, line.y += line.height) {
        Entry entry;
        lay_out(ui, panel, shown, line.width, &entry);
        line.height = entry.height;
        if (line.y + line.height > bottom) {
            break;
        }
        draw_entry(ui, &entry, line, panel->anchor % 3 == 1);
    }
    if (shown < panel->widget_count) {
        char more[16];
        text_print(more, sizeof more, "+%d", panel->widget_count - shown);
        canvas_text_centred(canvas, spot.x + spot.width / 2, bottom, FAINT, more);
    }
}

/* All that no panel may cover. The world's controls count under a form too, so that none jumps. */
static void take_own_places(const Ui *ui, Spaces *spaces) {
    const Canvas *canvas = &ui->canvas;
    int low = HOTBAR_CELL + 4 + hud_vitals_height(ui), middle = canvas->width / 2;
    spaces_take(spaces,
                (Spot){middle - HOTBAR_WIDTH / 2 - 1, canvas->height - low, HOTBAR_WIDTH + 2, low});
    spaces_take(spaces, (Spot){middle - 5, canvas->height / 2 - 5, 11, 15});
    if (ui->screen == SCREEN_CHAT) {
        spaces_take(spaces,
                    (Spot){0, canvas->height - CHAT_LINE_HEIGHT, canvas->width, CHAT_LINE_HEIGHT});
    }
    if (ui->gesture.by_touch) {
        Pad pad = touch_controls_pad(ui);
        pad.in_world = true;
        TouchButton buttons[TOUCH_BUTTONS_MAX];
        for (int i = touch_buttons(&pad, buttons) - 1; i >= 0; i--) {
            spaces_take(spaces,
                        (Spot){buttons[i].x, buttons[i].y, buttons[i].width, buttons[i].height});
        }
        Stick stick = touch_stick(&(Touch){0}, &pad);
        int radius = (int)stick.radius;
        spaces_take(spaces, (Spot){(int)stick.centre[0] - radius, (int)stick.centre[1] - radius,
                                   2 * radius, 2 * radius});
    }
}

static void place_and_draw(Ui *ui, Spaces *spaces, Board *board) {
    const Canvas *canvas = &ui->canvas;
    int wanted = board->spot.height, head = board->panel.title.text[0] ? HEAD_HEIGHT : 0;
    Spot spot = board->spot = spaces_find(spaces, board->spot);
    if (spot.height < wanted && spot.height < head + 2 * LINE_HEIGHT + 2) {
        return;
    }
    spaces_take(spaces, spot);
    draw_board(ui, board, spot.height < wanted);
    if (board->panel.anchor == HAMLET_BOTTOM || board->panel.anchor == HAMLET_BOTTOM_LEFT) {
        ui->boards_height =
            CLAMP(canvas->height - spot.y + SPOT_GAP, ui->boards_height, canvas->height / 2);
    }
}

/* Those of one anchor, as one stack. At the bottom it is built upward. */
static void show_stack(Ui *ui, Spaces *spaces, Board *boards, int count, int32_t anchor) {
    int height = -SPOT_GAP, y = 0;
    for (int i = 0; i < count; i++) {
        height += boards[i].panel.anchor == anchor ? boards[i].spot.height + SPOT_GAP : 0;
    }
    bool is_centred = anchor == HAMLET_MIDDLE_LEFT || anchor == HAMLET_MIDDLE_RIGHT;
    for (int i = 0; i < count; i++) {
        Board *board = &boards[anchor >= HAMLET_BOTTOM_LEFT ? count - 1 - i : i];
        if (board->panel.anchor == anchor) {
            board->spot.y = y ? y : is_centred ? (ui->canvas.height - height) / 2 : board->spot.y;
            place_and_draw(ui, spaces, board);
            y = anchor < HAMLET_BOTTOM_LEFT ? board->spot.y + board->spot.height + SPOT_GAP : 0;
        }
    }
}

void hud_show_boards(Ui *ui) {
    static const int32_t anchors[] = {HAMLET_TOP_LEFT,    HAMLET_TOP_RIGHT,    HAMLET_TOP,
                                      HAMLET_BOTTOM,      HAMLET_BOTTOM_LEFT,  HAMLET_BOTTOM_RIGHT,
                                      HAMLET_MIDDLE_LEFT, HAMLET_MIDDLE_RIGHT, HAMLET_MIDDLE};
    Board boards[HAMLET_HUD_PANELS_MAX];
    int count = 0;
    for (; count < HAMLET_HUD_PANELS_MAX &&
           hamlet_hud(ui_session(ui)->client, count, &boards[count].panel);
         count++) {
        boards[count].spot = measure(ui, &boards[count].panel);
    }
    Spaces spaces = {ui->canvas.height};
    take_own_places(ui, &spaces);
    for (size_t i = 0; i < COUNT_OF(anchors); i++) {
        show_stack(ui, &spaces, boards, count, anchors[i]);
    }
}

/* As large as `size`, or as lets it fit on one row; at the smallest it wraps. */
static int fit(Styled *styled, const HamletText *text, int width, int size, int smallest) {
    while (size > smallest && size * styled_width(text) > width) {
        size--;
    }
    styled_wrap(styled, text, width / size, ROWS_MAX - size + 1);
    return size;
}

void hud_show_title(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    HamletTitle title;
    if (!hamlet_title(ui_session(ui)->client, &title)) {
        return;
    }
    double quarter_ms = MAX_OF(title.total_ms / 4.0, 1);
    double strength = MIN_OF(title.shown_ms / MIN_OF(FADE_IN_MS, quarter_ms),
                             (title.total_ms - title.shown_ms) / MIN_OF(FADE_OUT_MS, quarter_ms));
    Styled large, small;
    int width = canvas->width - 16, middle = canvas->width / 2;
    int size = fit(&large, &title.text, width, 3, 2);
    fit(&small, &title.subtitle, width, 1, 1);
    int height = (size * large.count + small.count) * LINE_HEIGHT;
    /* With fingers, the chat is above the middle. */
    int y = ui->screen == SCREEN_FORM ? 10
            : hud_shows_death(ui)     ? canvas->height / 2
            : ui->gesture.by_touch    ? ui_height_for_typing(ui) + 3
                                      : MAX_OF(canvas->height / 2 - 14 - height, 4);
    Pen ink = {ON_ANYTHING, WHITE, 1 - strength, size - 1, AS_FIRST_LETTER};
    y += styled_draw_centred(canvas, &large, middle, y, ink);
    ink.larger = 0;
    styled_draw_centred(canvas, &small, middle, y, ink);
}
