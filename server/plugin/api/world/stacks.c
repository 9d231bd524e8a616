#include "server/plugin/api/world/stacks.h"

#include "server/game/items/item_data.h"
#include "server/plugin/api/world/definitions.h"

json_t *stack_json(const Plugin *plugin, Stack stack) {
    if (!stack.count) {
        return NULL;
    }
    const Sim *sim = plugin->plugins->sim;
    json_t *others, *own = own_data(plugin, stack_data(sim, stack), &others);
    return memory_checked(json_pack(
        "{s:s,s:i,s:i,s:o*,s:o*}", "item", sim->content->items.items[stack.item].name, "count",
        stack.count, "wear", stack_wear(sim, stack), "data", own, "other_data", others));
}

bool items_read(const Plugin *plugin, json_t *value, Items *items, Complaint *complaint) {
    const ItemTable *table = &plugin->plugins->sim->content->items;
    const char *name = json_string_value(value), *others = "";
    *items = (Items){0};
    if (!name && !json_is_false(value) &&
        !(table_has_only(value, "item count wear data other_data", "a stack", complaint) &&
          table_text(value, "item", &name, complaint))) {
        return false;
    }
    if (!name) {
        return !json_object_size(value) || MISTAKE(complaint, "a stack needs the key item");
    }
    *items = (Items){item_named(table, name), 1};
    const Item *item = &table->items[items->item];
    json_t *own = json_object_get(value, "data");
    int64_t wear_max = item->missing ? FIRST_MARK - 1 : MAX_OF(item->uses - 1, 0);
    bool is_read = (items->item != ITEM_NONE || DECLINE(complaint, NO_SUCH_ITEM)) &&
                   table_integer(value, "count", 0, INT32_MAX, &items->count, complaint) &&
                   table_integer(value, "wear", 0, UINT16_MAX, &items->wear, complaint) &&
                   table_text(value, "other_data", &others, complaint);
    items->wear = MIN_OF(items->wear, wear_max);
    return is_read &&
           ((!own && !*others) || (items->data = with_own_data(plugin, others, own, complaint)));
}

bool items_make(Sim *sim, const Items *items, Stack *stack, Complaint *complaint) {
    *stack = items->count ? (Stack){items->item, (uint16_t)MIN_OF(items->count, UINT16_MAX),
                                    (uint16_t)items->wear}
                          : (Stack){0};
    return !items->data || !items->count ||
           stack_set_data(sim, stack, items->data, &complaint->refusal);
}
