/* Hearts, food, air and armour over the hotbar, and what the player sees when they are hurt. */
#include "client/play/ui/hud.h"
#include "client/play/ui/widgets.h"

enum { SYMBOL_EDGE = 9, PITCH = 8, SYMBOLS = 10, ROW_HEIGHT = 10, LOW = 6 };
enum { FLASH_MS = 350, DEATH_MS = 4000, DEATH_FADE_MS = 1500 };

/* 0 is the outline, and 1 to 3 are a symbol's own colours. */
typedef struct {
    const char *rows[SYMBOL_EDGE];
    Colour colours[3];
} Symbol;

static const Symbol heart = {{".000.000.", "022101110", "021111110", "011111130", "011111130",
                              ".0111130.", "..01130..", "...030...", "....0...."},
                             {0xE03038FF, 0xFFA8A0FF, 0xA01828FF}};
static const Symbol loaf = {{".........", "..00000..", ".0212120.", "021212110", "012121210",
                             "011111110", "033333330", ".0000000.", "........."},
                            {0xD08C3CFF, 0xF4D08CFF, 0x96582AFF}};
static const Symbol bubble = {{".........", "...000...", "..01110..", ".0121110.", ".0111110.",
                               ".0111130.", "..01330..", "...000...", "........."},
                              {0x78BCF4FF, WHITE, 0x4484D0FF}};
static const Symbol shield = {{"000000000", "022211130", "021111130", "021111130", "011111130",
                               ".0111130.", ".0111330.", "..01330..", "...000..."},
                              {0xBCC4CCFF, 0xF0F4F8FF, 0x848C98FF}};

/* Only the columns from `first` up to `end` are filled in. */
static void draw_symbol(Canvas *canvas, const Symbol *symbol, int x, int y, int first, int end,
                        Colour outline) {
    for (int row = 0; row < SYMBOL_EDGE; row++) {
        for (int column = 0; column < SYMBOL_EDGE; column++) {
            char pixel = symbol->rows[row][column];
            if (pixel != '.') {
                canvas_fill(canvas, (Rect){x + column, y + row, 1, 1},
                            pixel == '0'                      ? outline
                            : column >= first && column < end ? symbol->colours[pixel - '1']
                                                              : 0x38322CC0);
            }
        }
    }
}

/* From the hotbar's left or right end towards its middle, with two points to a symbol. */
static void draw_row(Ui *ui, const Symbol *symbol, int points, bool from_right, int row,
                     Colour outline) {
    Canvas *canvas = &ui->canvas;
    int width = HAMLET_HOTBAR_SLOTS * HOTBAR_CELL, left = (canvas->width - width) / 2;
    int y = canvas->height - HOTBAR_CELL - 4 - (row + 1) * ROW_HEIGHT;
    for (int i = 0; i < SYMBOLS; i++) {
        int filled = (CLAMP(points - 2 * i, 0, 2) * SYMBOL_EDGE + 1) / 2;
        int x = from_right ? left + width - SYMBOL_EDGE - i * PITCH : left + i * PITCH;
        draw_symbol(canvas, symbol, x, y, from_right ? SYMBOL_EDGE - filled : 0,
                    from_right ? SYMBOL_EDGE : filled, outline);
    }
}

int hud_vitals_height(const Ui *ui) {
    const HamletVitals *vitals = &ui_session(ui)->vitals;
    return vitals->is_mortal ? ROW_HEIGHT * (1 + (vitals->armour || vitals->air < HAMLET_AIR_MAX))
                             : 0;
}

void hud_show_vitals(Ui *ui) {
    const Session *session = ui_session(ui);
    const HamletVitals *vitals = &session->vitals;
    const Colour dark = 0x180C0CFF, warning = session->now_ms / 500 % 2 ? GOLD : dark;
    if (!vitals->is_mortal) {
        return;
    }
    bool is_hurt = session->hurt_ms && session->now_ms - session->hurt_ms < FLASH_MS;
    draw_row(ui, &heart, vitals->health, false, 0,
             is_hurt                 ? WHITE
             : vitals->health <= LOW ? warning
                                     : dark);
    draw_row(ui, &loaf, vitals->food, true, 0, vitals->food <= LOW ? warning : dark);
    if (vitals->armour) {
        draw_row(ui, &shield, vitals->armour, false, 1, dark);
    }
    if (vitals->air < HAMLET_AIR_MAX) {
        draw_row(ui, &bubble, 2 * vitals->air, true, 1, 0x102038FF);
    }
}

bool hud_shows_death(const Ui *ui) {
    const Session *session = ui_session(ui);
    return session->died_ms && session->now_ms - session->died_ms < DEATH_MS;
}

void hud_show_harm(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    const Session *session = ui_session(ui);
    Rect all = {0, 0, canvas->width + 1, canvas->height + 1};
    uint64_t since_hurt = session->now_ms - session->hurt_ms,
             since_death = session->now_ms - session->died_ms;
    if (hud_shows_death(ui)) {
        double strength = (double)(DEATH_MS - since_death) / DEATH_FADE_MS;
        canvas_fill(canvas, all, colour_faded(0x400000A0, strength));
        canvas_heading(canvas, canvas->width / 2, canvas->height / 4, 3,
                       colour_faded(WHITE, strength), "You died");
    } else if (session->hurt_ms && since_hurt < FLASH_MS) {
        canvas_fill(canvas, all, colour_faded(0xD0000058, 1 - (double)since_hurt / FLASH_MS));
    }
}
