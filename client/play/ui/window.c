/* The inside of a chest or a machine. */
#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { WORKS_ROWS = 3, INPUTS = HAMLET_FUEL_SLOT - HAMLET_INVENTORY_SLOTS };

static void show_works(Ui *ui, Rect room, const HamletWindow *window) {
    Canvas *canvas = &ui->canvas;
    const int results_x = room.x + room.width - INPUTS * SLOT_EDGE;
    for (int32_t i = 0; i < INPUTS; i++) {
        slots_show(ui, slot_in_grid(room.x, room.y, INPUTS, i), HAMLET_INVENTORY_SLOTS + i);
        slots_show(ui, slot_in_grid(results_x, room.y + SLOT_EDGE, INPUTS, i),
                   HAMLET_FUEL_SLOT + 1 + i);
    }
    slots_show(ui, slot_in_grid(room.x, room.y, INPUTS, 2 * INPUTS + 1), HAMLET_FUEL_SLOT);
    bool working = window->recipe[0] && window->ticks > 0;
    Rect flame = {room.x + SLOT_EDGE + 1, room.y + SLOT_EDGE + 1, ICON_EDGE, ICON_EDGE};
    canvas_tile(canvas, flame, art_tile(ART_FLAME), 1,
                working || window->fuel_ticks ? WHITE : 0x00000048);
    if (ui_hovers(ui, flame)) {
        ui_tip(ui, WHITE, "Fuel for %d s", window->fuel_ticks / (1000 / HAMLET_STEP_MS));
    }
    Rect arrow = {room.x + room.width / 2 - ICON_EDGE, room.y + 11, 2 * ICON_EDGE, 2 * ICON_EDGE};
    canvas_tile(canvas, arrow, art_tile(ART_ARROW), 1, HOLLOW);
    if (working) {
        char text[128];
        canvas_tile(canvas, arrow, art_tile(ART_ARROW),
                    glm_clamp_zo(1 - (float)window->ticks_left / (float)window->ticks), WHITE);
        text_print(text, sizeof text, "%s, %d s",
                   title_shown(ui_session(ui)->client, HAMLET_ITEM_NAME, window->recipe).text,
                   window->ticks_left / (1000 / HAMLET_STEP_MS) + 1);
        canvas_text(canvas, room.x + room.width - text_width(text), room.y + 44, INK, text);
    }
}

void window_show(Ui *ui) {
    HamletWindow window;
    hamlet_window(ui_session(ui)->client, &window);
    char title[128];
    text_print(title, sizeof title, "%s%s",
               title_shown(ui_session(ui)->client, HAMLET_MACHINE_NAME, window.name).text,
               window.inert ? " (out of use)" : "");
    int rows = (window.slots + HAMLET_HOTBAR_SLOTS - 1) / HAMLET_HOTBAR_SLOTS;
    Rect room = slots_panel(ui, title, window.works ? WORKS_ROWS : rows);
    int x = room.x + MAX_OF(HAMLET_HOTBAR_SLOTS - window.slots, 0) * SLOT_EDGE / 2;
    for (int32_t i = 0; i < window.slots && !window.works; i++) {
        slots_show(ui, slot_in_grid(x, room.y, HAMLET_HOTBAR_SLOTS, i), HAMLET_INVENTORY_SLOTS + i);
    }
    if (window.works) {
        show_works(ui, room, &window);
    }
    slots_finish(ui, room);
}
