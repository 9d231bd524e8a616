/* Every block, for a creative player to put on the hotbar. */
#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { COLUMNS = 15, ROWS = 8, GRID_WIDTH = COLUMNS * SLOT_EDGE, GRID_HEIGHT = ROWS * SLOT_EDGE };

static bool is_listed(const Ui *ui, int32_t item) {
    const Session *session = ui_session(ui);
    return item_is_usable(session, item) &&
           item_matches(session->client, hamlet_item_name(session->client, item), &ui->box.typed);
}

static void show_item(Ui *ui, Rect rect, int32_t item) {
    Hotbar *hotbar = &ui->game->player.hotbar;
    if (!ui_slot(ui, rect, (HamletStack){item}, WHITE)) {
        return;
    }
    ui_tip(ui, WHITE, "%s", item_title(ui_session(ui)->client, item).text);
    if (ui->gesture.digit || ui_take_click(ui, rect)) {
        hotbar->chosen[ui->gesture.digit ? ui->gesture.digit - 1 : hotbar->selected] = item;
    }
}

static void show_hotbar(Ui *ui, int x, int y) {
    Hotbar *hotbar = &ui->game->player.hotbar;
    for (int32_t slot = 0; slot < HAMLET_HOTBAR_SLOTS; slot++) {
        Rect rect = slot_in_grid(x, y, HAMLET_HOTBAR_SLOTS, slot);
        ui_slot(ui, rect, hotbar_stack(hotbar, ui_session(ui), slot), WHITE);
        Click click = ui_take_click(ui, rect);
        if (click == CLICK_LEFT) {
            hotbar_select(hotbar, ui_session(ui), slot);
        } else if (click == CLICK_RIGHT) {
            hotbar->chosen[slot] = hotbar->spare[slot] = 0;
        }
    }
    canvas_frame(&ui->canvas, slot_in_grid(x, y, HAMLET_HOTBAR_SLOTS, hotbar->selected), GOLD,
                 GOLD);
}

void picker_show(Ui *ui) {
    const Session *session = ui_session(ui);
    Rect panel = ui_panel(ui, GRID_WIDTH + 2 * PANEL_MARGIN,
                          TITLE_HEIGHT + GRID_HEIGHT + 6 + SLOT_EDGE + PANEL_MARGIN, "Blocks");
    int x = panel.x + PANEL_MARGIN, y = panel.y + TITLE_HEIGHT, count = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        ui_hollow(ui, slot_in_grid(x, y, COLUMNS, i));
    }
    ui_search_box(ui, x + GRID_WIDTH, panel.y);
    for (int32_t item = 1; hamlet_item_name(session->client, item); item++) {
        count += is_listed(ui, item);
    }
    int place = -ui_scroll(ui, (Rect){x + GRID_WIDTH + 1, y, 3, GRID_HEIGHT}, count, COLUMNS);
    for (int32_t item = 1; hamlet_item_name(session->client, item); item++) {
        if (is_listed(ui, item) && place++ >= 0 && place <= COLUMNS * ROWS) {
            show_item(ui, slot_in_grid(x, y, COLUMNS, place - 1), item);
        }
    }
    y += GRID_HEIGHT + 6;
    show_hotbar(ui, x, y);
    Rect button = {x + SLOTS_WIDTH + SLOT_EDGE, y, GRID_WIDTH - SLOTS_WIDTH - SLOT_EDGE, SLOT_EDGE};
    if (ui_button(ui, button, "Inventory", false)) {
        ui_open(ui, SCREEN_CRAFTING);
    }
}
