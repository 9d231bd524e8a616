/* The inventory, under every recipe that the server knows. */
#include <string.h>

#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { ROWS = 6, SHOWN = ROWS * HAMLET_HOTBAR_SLOTS };

static void describe(Ui *ui, const Recipe *recipe) {
    const HamletClient *client = ui_session(ui)->client;
    for (int i = 0; i < recipe->gives.count; i++) {
        const Amount *result = &recipe->gives.items[i];
        ui_tip(ui, WHITE, "%d %s", result->count, title_of(result->name).text);
    }
    for (int i = 0; i < recipe->takes.count; i++) {
        const Amount *needed = &recipe->takes.items[i];
        int32_t carried = amount_carried(needed, client);
        ui_tip(ui, carried >= needed->count ? GOOD : BAD, "  %d/%d %s", carried, needed->count,
               title_of(needed->name).text);
    }
    if (recipe->at[0]) {
        ui_tip(ui, FAINT, "%s within reach", title_of(recipe->at).text);
    }
}

static void show_recipe(Ui *ui, Rect rect, const Recipe *recipe) {
    HamletClient *client = ui_session(ui)->client;
    const Amount *result = &recipe->gives.items[0];
    int32_t times = recipe_affordable(recipe, client);
    if (ui_slot(ui, rect, (HamletStack){result->id, result->count}, times ? WHITE : 0xB0B0B068)) {
        describe(ui, recipe);
    }
    if (times) {
        canvas_frame(&ui->canvas, rect, 0x3E7A34FF, 0x8FD67EFF);
    }
    HamletItem about;
    if (ui_take_click(ui, rect) && hamlet_item(client, result->id, &about)) {
        int32_t for_a_stack = about.stack / MAX_OF(result->count, 1);
        hamlet_craft(client, recipe->name,
                     ui->gesture.shift ? MAX_OF(MIN_OF(times, for_a_stack), 1) : 1);
    }
}

/* Once at the front, a recipe keeps its place while the screen is open, so that no click goes
 * astray. */
static void bring_affordable_forward(Ui *ui, Recipes *recipes) {
    for (size_t i = ui->recipes_in_front; i < recipes->count; i++) {
        if (recipe_affordable(&recipes->items[i], ui_session(ui)->client)) {
            Recipe found = recipes->items[i], *place = &recipes->items[ui->recipes_in_front++];
            memmove(place + 1, place, (size_t)(&recipes->items[i] - place) * sizeof found);
            *place = found;
        }
    }
}

void crafting_show(Ui *ui) {
    Recipes *recipes = &ui->game->player.book.crafting;
    bring_affordable_forward(ui, recipes);
    Rect room = slots_panel(ui, "Crafting", ROWS);
    int first = ui_scroll(ui, (Rect){room.x + room.width + 1, room.y, 3, room.height},
                          (int)recipes->count, HAMLET_HOTBAR_SLOTS);
    for (int i = 0; i < SHOWN; i++) {
        Rect rect = slot_in_grid(room.x, room.y, HAMLET_HOTBAR_SLOTS, i);
        if (first + i < (int)recipes->count) {
            show_recipe(ui, rect, &recipes->items[first + i]);
        } else {
            ui_hollow(ui, rect);
        }
    }
    slots_finish(ui, room);
}
