/* The inventory, under every recipe that the server knows. A click crafts; a tap shows what a
 * recipe needs, with buttons that craft. */
#include <string.h>

#include "client/play/ui/screens.h"
#include "client/play/ui/typing.h"
#include "client/play/ui/widgets.h"

enum { ROWS = 6, SHOWN = ROWS * HAMLET_HOTBAR_SLOTS };

static void describe(Ui *ui, const Recipe *recipe) {
    const HamletClient *client = ui_session(ui)->client;
    for (int i = 0; i < recipe->gives.count; i++) {
        const Amount *result = &recipe->gives.items[i];
        ui_tip(ui, WHITE, "%d %s", result->count,
               title_shown(client, HAMLET_ITEM_NAME, result->name).text);
    }
    for (int i = 0; i < recipe->takes.count; i++) {
        const Amount *needed = &recipe->takes.items[i];
        int32_t carried = amount_carried(needed, client);
        ui_tip(ui, carried >= needed->count ? GOOD : BAD, "  %d/%d %s", carried, needed->count,
               title_shown(client, HAMLET_ITEM_NAME, needed->name).text);
    }
    if (recipe->at[0]) {
        ui_tip(ui, recipe->lacks_bench ? BAD : GOOD, "  %s %s",
               title_shown(client, HAMLET_BLOCK_NAME, recipe->at).text,
               recipe->lacks_bench ? "needed within reach" : "within reach");
    }
}

static void craft(Ui *ui, const Recipe *recipe, bool a_stack) {
    HamletClient *client = ui_session(ui)->client;
    hamlet_craft(client, recipe->name, a_stack ? recipe_times_for_stack(recipe, client) : 1);
}

static bool is_chosen(const Ui *ui, const Recipe *recipe) {
    return ui->gesture.by_touch && ui->chosen_recipe[0] &&
           strcmp(recipe->name, ui->chosen_recipe) == 0;
}

static void show_recipe(Ui *ui, Rect rect, const Recipe *recipe) {
    const Amount *result = &recipe->gives.items[0];
    if (ui_slot(ui, rect, (HamletStack){result->id, result->count},
                recipe->times ? WHITE : 0xB0B0B068) &&
        !ui->gesture.by_touch) {
        describe(ui, recipe);
    }
    if (is_chosen(ui, recipe)) {
        canvas_frame(&ui->canvas, rect, GOLD, GOLD);
    } else if (recipe->times) {
        canvas_frame(&ui->canvas, rect, 0x3E7A34FF, 0x8FD67EFF);
    }
    if (!ui_take_click(ui, rect)) {
        return;
    }
    if (ui->gesture.by_touch) {
        memcpy(ui->chosen_recipe, recipe->name, sizeof ui->chosen_recipe);
        ui->carried_count = 0;
    } else {
        craft(ui, recipe, ui->gesture.shift);
    }
}

static void offer_to_finger(Ui *ui, Rect room, const Recipe *recipe) {
    int32_t each = recipe->gives.items[0].count;
    char once[32], stack[32];
    text_print(once, sizeof once, "Craft %d", each);
    text_print(stack, sizeof stack, "Craft %d",
               each * recipe_times_for_stack(recipe, ui_session(ui)->client));
    ui->tip_lines = 0;
    describe(ui, recipe);
    /* The button for one stays where it is as the other comes and goes. */
    int tapped =
        slots_card(ui, room, strcmp(once, stack) != 0 ? stack : NULL, recipe->times ? once : NULL);
    if (tapped >= 0) {
        craft(ui, recipe, tapped == 0);
    }
}

void crafting_show(Ui *ui) {
    Recipes *recipes = &ui->game->player.book.crafting;
    ui->recipes_in_front = recipes_assess(recipes, ui->recipes_in_front, ui_session(ui)->client);
    Rect room = slots_panel(ui, "Crafting", ROWS);
    slots_show_armour(ui, room);
    ui_search_box(ui, room.x + room.width, room.y - TITLE_HEIGHT);
    int count = 0;
    ARRAY_EACH (i, recipes) {
        count += recipe_matches(ui_session(ui)->client, &recipes->items[i], &ui->box.typed);
    }
    int place = -ui_scroll(ui, (Rect){room.x + room.width + 1, room.y, 3, room.height}, count,
                           HAMLET_HOTBAR_SLOTS);
    const Recipe *chosen = NULL;
    ARRAY_EACH (i, recipes) {
        const Recipe *recipe = &recipes->items[i];
        if (!recipe_matches(ui_session(ui)->client, recipe, &ui->box.typed)) {
            continue;
        }
        if (place >= 0 && place < SHOWN) {
            show_recipe(ui, slot_in_grid(room.x, room.y, HAMLET_HOTBAR_SLOTS, place), recipe);
        }
        chosen = is_chosen(ui, recipe) ? recipe : chosen;
        place++;
    }
    for (; place < SHOWN; place++) {
        ui_hollow(ui, slot_in_grid(room.x, room.y, HAMLET_HOTBAR_SLOTS, place));
    }
    if (chosen && !ui->carried_count) {
        offer_to_finger(ui, room, chosen);
    }
    slots_finish(ui, room);
}
