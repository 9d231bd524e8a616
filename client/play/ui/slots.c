/* Slots that the server owns, and moving items between them with the pointer. */
#include "client/play/ui/widgets.h"

enum { INVENTORY_HEIGHT = 14 + 4 * SLOT_EDGE + 4 + PANEL_MARGIN };

static HamletStack stack_in(const Ui *ui, int32_t slot) {
    HamletStack stack;
    hamlet_slot(ui_session(ui)->client, slot, &stack);
    return stack;
}

/* A right click puts down one. What a whole stack is swapped for is carried on. */
static void put_down(Ui *ui, int32_t slot, Click click) {
    HamletStack carried = stack_in(ui, ui->carried_slot), there = stack_in(ui, slot);
    int32_t count = click == CLICK_RIGHT ? 1 : ui->carried_count;
    bool swaps = there.count && there.item != carried.item && count == carried.count;
    if (slot != ui->carried_slot) {
        hamlet_move(ui_session(ui)->client, ui->carried_slot, slot, count);
    }
    ui->carried_count = swaps ? there.count : ui->carried_count - count;
}

static bool can_put_on(const Ui *ui, HamletStack stack) {
    const Session *session = ui_session(ui);
    return ui->screen == SCREEN_CRAFTING && session->vitals.is_mortal &&
           hamlet_item_worn_on(session->client, stack.item) >= 0;
}

static void answer(Ui *ui, int32_t slot, HamletStack stack, Click click) {
    HamletClient *client = ui_session(ui)->client;
    const Gesture *gesture = &ui->gesture;
    int32_t hotbar_slot = gesture->digit - 1;
    if (ui->carried_count) {
        if (click) {
            put_down(ui, slot, click);
        }
    } else if (gesture->digit && hotbar_slot != slot && stack.count) {
        hamlet_move(client, slot, hotbar_slot, 0);
    } else if (gesture->digit && hotbar_slot != slot && stack_in(ui, hotbar_slot).count) {
        hamlet_move(client, hotbar_slot, slot, 0);
    } else if (gesture->drop && stack.count) {
        hamlet_drop(client, slot, !gesture->shift);
    } else if (click && gesture->shift && can_put_on(ui, stack)) {
        hamlet_wear(client, slot);
    } else if (click && gesture->shift && stack.count) {
        hamlet_move(client, slot, -1, 0);
    } else if (click) {
        ui->carried_slot = slot;
        ui->carried_count = click == CLICK_RIGHT ? (stack.count + 1) / 2 : stack.count;
    }
}

static void describe(Ui *ui, HamletStack stack) {
    const HamletClient *client = ui_session(ui)->client;
    HamletItem about;
    ui_tip(ui, WHITE, "%s", item_title(client, stack.item).text);
    if (hamlet_item(client, stack.item, &about) && about.uses) {
        ui_tip(ui, FAINT, "%d of %d uses left", about.uses - stack.wear, about.uses);
    }
}

void slots_show(Ui *ui, Rect rect, int32_t slot) {
    HamletStack stack = stack_in(ui, slot), shown = stack;
    bool is_carried = slot == ui->carried_slot && ui->carried_count;
    /* A finger has no pointer to hang it on. */
    if (is_carried) {
        shown.count = ui->gesture.by_touch ? ui->carried_count : shown.count - ui->carried_count;
    }
    bool hovered = ui_slot(ui, rect, shown.count > 0 ? shown : (HamletStack){0}, WHITE);
    if (is_carried && ui->gesture.by_touch) {
        canvas_frame(&ui->canvas, rect, GOLD, GOLD);
    }
    if (!hovered) {
        return;
    }
    if (stack.count && !ui->carried_count) {
        describe(ui, stack);
    }
    answer(ui, slot, stack, ui_take_click(ui, rect));
}

void slots_show_armour(Ui *ui, Rect room) {
    enum {
        RIM = 4,
        WIDTH = SLOT_EDGE + 2 * RIM,
        HEIGHT = HAMLET_ARMOUR_SLOTS * SLOT_EDGE + 2 * RIM
    };
    static const char *const names[] = {"helmet", "chestplate", "leggings", "boots"};
    const Session *session = ui_session(ui);
    Rect strip = {room.x - PANEL_MARGIN - WIDTH, room.y + room.height + 14 - RIM, WIDTH, HEIGHT};
    if (!session->vitals.is_mortal && !session->vitals.armour) {
        return;
    }
    ui_paper(ui, strip);
    for (int32_t part = 0; part < HAMLET_ARMOUR_SLOTS; part++) {
        Rect rect = slot_in_grid(strip.x + RIM, strip.y + RIM, 1, part);
        HamletStack worn = session->vitals.worn[part];
        char sample[32];
        text_print(sample, sizeof sample, "iron_%s", names[part]);
        HamletStack hint = {hamlet_item_named(session->client, sample), 1};
        if (ui_slot(ui, rect,
                    worn.count  ? worn
                    : hint.item ? hint
                                : worn,
                    worn.count ? WHITE : 0x00000030) &&
            !ui->carried_count) {
            worn.count ? describe(ui, worn) : ui_tip(ui, FAINT, "No %s", names[part]);
        }
        Click click = ui_take_click(ui, rect);
        if (click && ui->carried_count) {
            hamlet_wear(session->client, ui->carried_slot);
            ui->carried_count = 0;
        } else if (click && worn.count) {
            hamlet_take_off(session->client, part, -1);
        }
    }
    ui_take_click(ui, strip); /* so that nothing is dropped there */
}

Rect slots_panel(Ui *ui, const char *title, int rows) {
    Rect panel = ui_panel(ui, SLOTS_WIDTH + 2 * PANEL_MARGIN,
                          TITLE_HEIGHT + rows * SLOT_EDGE + INVENTORY_HEIGHT, title);
    Rect room = {panel.x + PANEL_MARGIN, panel.y + TITLE_HEIGHT, SLOTS_WIDTH, rows * SLOT_EDGE};
    int top = room.y + room.height + 14;
    canvas_text(&ui->canvas, room.x + 1, top - LINE_HEIGHT, INK, "Inventory");
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS; slot++) {
        int y = slot < HAMLET_HOTBAR_SLOTS ? top + 3 * SLOT_EDGE + 4 : top - SLOT_EDGE;
        slots_show(ui, slot_in_grid(room.x, y, HAMLET_HOTBAR_SLOTS, slot), slot);
    }
    return room;
}

int slots_card(Ui *ui, Rect room, const char *first, const char *second) {
    enum { WIDTH = 108, HEIGHT_MAX = 140 };
    int foot = room.y + room.height + INVENTORY_HEIGHT;
    Rect card = {room.x + room.width + PANEL_MARGIN + 2, room.y + 10, WIDTH, foot - room.y - 10};
    if (ui->canvas.width < CANVAS_WIDTH_MIN) {
        card = (Rect){room.x - PANEL_MARGIN, foot + 2, room.width + 2 * PANEL_MARGIN,
                      MIN_OF(ui->canvas.height - foot - 4, HEIGHT_MAX)};
    }
    return ui_card(ui, card, first, second);
}

static void offer_to_finger(Ui *ui, Rect room, HamletStack carried) {
    HamletClient *client = ui_session(ui)->client;
    bool is_own = ui->carried_slot < HAMLET_INVENTORY_SLOTS;
    ui->tip_lines = 0;
    describe(ui, carried);
    ui_tip(ui, FAINT, "Tap a slot to put it there, or hold one to put a single item");
    const char *across = can_put_on(ui, carried)       ? "Wear"
                         : ui->screen != SCREEN_WINDOW ? "Move across"
                         : is_own                      ? "Put in"
                                                       : "Take out";
    int tapped = slots_card(ui, room, across, is_own ? "Drop" : NULL);
    if (tapped == 0 && can_put_on(ui, carried)) {
        hamlet_wear(client, ui->carried_slot);
    } else if (tapped == 0) {
        hamlet_move(client, ui->carried_slot, -1,
                    ui->carried_count < carried.count ? ui->carried_count : 0);
    } else if (tapped == 1) {
        hamlet_drop(client, ui->carried_slot, MIN_OF(ui->carried_count, carried.count));
    }
    if (tapped >= 0 || ui->gesture.click) {
        ui->carried_count = 0;
    }
}

void slots_finish(Ui *ui, Rect room) {
    Rect panel = {room.x - PANEL_MARGIN, room.y - TITLE_HEIGHT, room.width + 2 * PANEL_MARGIN,
                  TITLE_HEIGHT + room.height + INVENTORY_HEIGHT};
    HamletStack carried = stack_in(ui, ui->carried_slot);
    if (!carried.count) { /* another player, or the machine, took it */
        ui->carried_count = 0;
    }
    if (ui->carried_count && ui->gesture.by_touch) {
        offer_to_finger(ui, room, carried);
    } else if (ui->carried_count && ui->gesture.click && !ui_hovers(ui, panel)) {
        int32_t count = ui->gesture.click == CLICK_RIGHT ? 1 : ui->carried_count;
        hamlet_drop(ui_session(ui)->client, ui->carried_slot, count);
        ui->carried_count -= count;
    }
    if (ui->carried_count && !ui->gesture.by_touch) {
        carried.count = MIN_OF(carried.count, ui->carried_count);
        ui_stack(ui, ui->pointer_x / ui->canvas.scale - ICON_EDGE / 2,
                 ui->pointer_y / ui->canvas.scale - ICON_EDGE / 2, carried, WHITE);
    }
}
