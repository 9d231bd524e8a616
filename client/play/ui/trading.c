/* The inventory, under a villager's trades. A click trades; a tap shows the trade in words, with
 * buttons that make it. */
#include "client/play/game/recipe.h"
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { ROWS = 6, PRICE_WIDTH = 40, ARROW_X = 2 * PRICE_WIDTH + 2, RESULT_X = ARROW_X + 18 };
enum { TEXT_Y = 5, CARRIED_SHOWN_MAX = 999, MINUTE_TICKS = 60000 / HAMLET_STEP_MS };

#define ENOUGH 0x1E5A16FFU
#define LACKING 0x7E1410FFU

static int restock_minutes(const HamletTrader *trader) {
    return MAX_OF((trader->restock_ticks + MINUTE_TICKS - 1) / MINUTE_TICKS, 1);
}

static void describe(Ui *ui, const HamletTrader *trader, const HamletTrade *trade) {
    const HamletClient *client = ui_session(ui)->client;
    ui_tip(ui, WHITE, "Get %d %s", trade->gives.count, item_title(client, trade->gives.item).text);
    for (size_t i = 0; i < COUNT_OF(trade->takes) && trade->takes[i].count; i++) {
        HamletStack price = trade->takes[i];
        int32_t carried = item_carried(client, price.item);
        ui_tip(ui, carried >= price.count ? GOOD : BAD, "  for %d %s; you have %d", price.count,
               item_title(client, price.item).text, carried);
    }
    if (trade->left) {
        ui_tip(ui, FAINT, "%d of %d left today", trade->left, trade->stock);
    } else {
        ui_tip(ui, BAD, "More in %d min", restock_minutes(trader));
    }
}

/* Where there is room, the price stands beside its icon, and is easier to read than on it. */
static void draw_price(Ui *ui, Rect room, HamletStack price, Colour tint) {
    Canvas *canvas = &ui->canvas;
    int32_t carried = MIN_OF(item_carried(ui_session(ui)->client, price.item), CARRIED_SHOWN_MAX);
    bool is_roomy = room.width > PRICE_WIDTH && price.count < 100;
    char text[32];
    ui_hollow(ui, (Rect){room.x, room.y, SLOT_EDGE, SLOT_EDGE});
    ui_stack(ui, room.x + 1, room.y + 1, (HamletStack){price.item, is_roomy ? 1 : price.count},
             tint);
    if (is_roomy) {
        text_print(text, sizeof text, "%d", price.count);
        canvas_text(canvas, room.x + SLOT_EDGE + 2, room.y + TEXT_Y, INK, text);
    }
    text_print(text, sizeof text, "%s%d", room.width > PRICE_WIDTH ? "have " : "", carried);
    int x = is_roomy ? room.width - text_width(text) : SLOT_EDGE + 2;
    canvas_text(canvas, room.x + x, room.y + TEXT_Y, carried >= price.count ? ENOUGH : LACKING,
                text);
}

static void draw_trade(Ui *ui, Rect row, const HamletTrade *trade, bool is_possible, bool is_lit) {
    Canvas *canvas = &ui->canvas;
    Colour tint = trade->left ? WHITE : 0xB0B0B068;
    canvas_fill(canvas, row, is_lit ? 0xFFFFFF70 : is_possible ? 0x8FD67E60 : 0x00000000);
    canvas_frame(canvas, row, 0xFFFFFF50, 0x00000030);
    int prices = trade->takes[1].count ? 2 : 1, width = 2 * PRICE_WIDTH / prices;
    for (int i = 0; i < prices; i++) {
        draw_price(ui, (Rect){row.x + i * width, row.y, width, row.height}, trade->takes[i], tint);
    }
    canvas_tile(canvas, (Rect){row.x + ARROW_X, row.y + 1, ICON_EDGE, ICON_EDGE},
                art_tile(ART_ARROW), 1, is_possible ? ENOUGH : HOLLOW);
    ui_hollow(ui, (Rect){row.x + RESULT_X, row.y, SLOT_EDGE, SLOT_EDGE});
    ui_stack(ui, row.x + RESULT_X + 1, row.y + 1, trade->gives, tint);
    char text[32];
    text_print(text, sizeof text, "%d left", trade->left);
    canvas_text(canvas, row.x + row.width - 2 - text_width(text), row.y + TEXT_Y,
                trade->left ? INK : LACKING, text);
}

static void show_trade(Ui *ui, Rect row, const HamletTrader *trader, int32_t number) {
    HamletClient *client = ui_session(ui)->client;
    const HamletTrade *trade = &trader->trades[number];
    int32_t times = trade_times_possible(trade, client);
    bool by_touch = ui->gesture.by_touch, hovered = !by_touch && ui_hovers(ui, row);
    draw_trade(ui, row, trade, times > 0, hovered);
    if (by_touch && ui->chosen_trade == number + 1) {
        canvas_frame(&ui->canvas, row, GOLD, GOLD);
    }
    if (hovered) {
        describe(ui, trader, trade);
    }
    if (!ui_take_click(ui, row)) {
        return;
    }
    ui->carried_count = 0;
    if (by_touch) {
        ui->chosen_trade = number + 1;
    } else {
        hamlet_trade(client, number, ui->gesture.shift ? MAX_OF(times, 1) : 1);
    }
}

static void offer_to_finger(Ui *ui, Rect room, const HamletTrader *trader, int32_t number) {
    HamletClient *client = ui_session(ui)->client;
    int32_t times = trade_times_possible(&trader->trades[number], client);
    char many[32];
    text_print(many, sizeof many, "Trade %d times", times);
    ui->tip_lines = 0;
    describe(ui, trader, &trader->trades[number]);
    int tapped = slots_card(ui, room, times > 1 ? many : NULL, times ? "Trade" : NULL);
    if (tapped >= 0) {
        hamlet_trade(client, number, tapped == 0 ? times : 1);
    }
}

void trading_show(Ui *ui) {
    HamletTrader trader;
    hamlet_trader(ui_session(ui)->client, &trader);
    Rect room =
        slots_panel(ui, title_shown(ui_session(ui)->client, HAMLET_CREATURE_NAME, trader.name).text,
                    CLAMP(trader.count, 1, ROWS));
    int first =
        ui_scroll(ui, (Rect){room.x + room.width + 1, room.y, 3, room.height}, trader.count, 1);
    for (int i = 0; i < ROWS && first + i < trader.count; i++) {
        show_trade(ui, (Rect){room.x, room.y + i * SLOT_EDGE, room.width, SLOT_EDGE}, &trader,
                   first + i);
    }
    if (ui->gesture.by_touch && ui->chosen_trade && ui->chosen_trade <= trader.count &&
        !ui->carried_count) {
        offer_to_finger(ui, room, &trader, ui->chosen_trade - 1);
    }
    slots_finish(ui, room);
}

/* Trades that were left seem open until the server has heard of it, so only new ones are shown. */
void trading_follow_game(Ui *ui) {
    HamletTrader trader;
    bool open = hamlet_trader(ui_session(ui)->client, &trader);
    bool is_new = open && trader.opening != ui->trades_shown;
    ui->trades_shown = trader.opening;
    if (is_new || (!open && ui->screen == SCREEN_TRADING)) {
        /* The server has closed whichever window this replaces. */
        if (ui->screen == SCREEN_TRADING || ui->screen == SCREEN_WINDOW) {
            ui->screen = SCREEN_NONE;
        }
        ui_open(ui, open ? SCREEN_TRADING : SCREEN_NONE);
    }
}
