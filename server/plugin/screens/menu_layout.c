/* A menu: a grid of items. */
#include "server/plugin/screens/layouts.h"

enum { TOOLTIP_LINES_MAX = 16 };

typedef struct {
    Draft slots[WIDGETS_MAX];
    int32_t slot_count, last_slot; /* which counts from 1 */
} MenuGrid;

static bool read_entry(Description *description, int index, int number, void *context) {
    MenuGrid *grid = context;
    Keys keys;
    int32_t slot = grid->last_slot + 1;
    if (!keys_push(description, index, "item, count, name, lines, id, slot, disabled", &keys) ||
        !key_integer(keys, "slot", 1, grid->slot_count, &slot)) {
        return false;
    }
    if (slot > grid->slot_count) {
        return description_mistake(description, "it falls outside the menu's %d rows",
                                   MENU_ROWS_MAX);
    }
    Draft *draft = &grid->slots[slot - 1];
    if (draft->widget.item) {
        return description_mistake(description, "slot: an earlier entry is in slot %d", slot);
    }
    grid->last_slot = slot;
    if (!draft_item(draft, keys) || !draft_key_text(draft, keys, "name") ||
        !key_each(keys, "lines", TOOLTIP_LINES_MAX, draft_read_text, draft) ||
        !draft_flag(draft, keys, "disabled", WIDGET_DISABLED) || !draft_id(draft, keys)) {
        return false;
    }
    const Item *item = &sim_of(description->lua)->content->items.items[draft->widget.item];
    draft->name =
        memory_checked(json_pack("{s:i,s:i,s:s,s:i,s:o*}", "entry", number, "slot", slot, "item",
                                 item->name, "count", draft->widget.value, "id", draft->name));
    return true;
}

bool read_menu_layout(Description *description, int index, Layout *layout) {
    Keys keys;
    int32_t columns = MENU_COLUMNS_MAX;
    if (!keys_push(description, index, "title, columns, stay_open, entries", &keys) ||
        !layout_title(layout, keys) ||
        !key_integer(keys, "columns", 1, MENU_COLUMNS_MAX, &columns) ||
        !key_bool(keys, "stay_open", &layout->stays_open)) {
        return false;
    }
    layout->columns = columns;
    MenuGrid grid = {.slot_count = columns * MENU_ROWS_MAX};
    for (int i = 0; i < grid.slot_count; i++) {
        grid.slots[i] = draft_of(WIDGET_ITEM);
    }
    bool is_read = key_each(keys, "entries", WIDGETS_MAX, read_entry, &grid);
    int used = grid.slot_count;
    while (used && !grid.slots[used - 1].widget.item) {
        used--;
    }
    for (int i = 0; i < used; i++) {
        layout_add(layout, &grid.slots[i], is_read);
    }
    return is_read && layout_fits(description, layout, FORM_BYTES_MAX);
}
