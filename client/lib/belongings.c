#include "base/text.h"
#include "client/lib/client.h"

bool belongings_apply(Belongings *belongings, const Message *message, size_t item_count,
                      uint32_t now_ms) {
    bool is_window = message->type == MESSAGE_WINDOW;
    Reader reader = {is_window ? message->window.slots : message->inventory.slots};
    if (is_window) {
        belongings->window = message->window;
        belongings->window.slots = (Bytes){0};
        belongings->window_slots = (int)(reader.rest.size / STACK_BYTES);
        belongings->window_told_ms = now_ms;
        stacks_decode(&belongings->slots[INVENTORY_SLOTS], (size_t)belongings->window_slots,
                      &reader, item_count);
    } else {
        belongings->mode = (Mode)message->inventory.mode;
        belongings->selected = (int)message->inventory.selected;
        stacks_decode(belongings->slots, INVENTORY_SLOTS, &reader, item_count);
    }
    return reader_finished(&reader);
}

int32_t hamlet_slot(const HamletClient *client, int32_t slot, HamletStack *stack) {
    bool exists = slot >= 0 && slot < INVENTORY_SLOTS + client->belongings.window_slots;
    Stack held = exists ? client->belongings.slots[slot] : (Stack){0};
    *stack = (HamletStack){held.item, held.count, held.wear};
    return exists;
}

int32_t hamlet_window(const HamletClient *client, HamletWindow *window) {
    const Belongings *belongings = &client->belongings;
    const WindowMessage *told = &belongings->window;
    int64_t ticks_since = (client_now_ms(client) - belongings->window_told_ms) / HAMLET_STEP_MS;
    *window = (HamletWindow){(int32_t)told->x,
                             (int32_t)told->y,
                             (int32_t)told->z,
                             belongings->window_slots,
                             told->works,
                             told->inert,
                             (int32_t)told->ticks,
                             (int32_t)MAX_OF(told->ticks_left - ticks_since, 0),
                             (int32_t)told->fuel_ticks};
    text_print(window->name, sizeof window->name, "%s", told->name);
    text_print(window->recipe, sizeof window->recipe, "%s", told->recipe);
    return told->open;
}

bool belongings_apply_vitals(Belongings *belongings, const VitalsMessage *vitals,
                             size_t item_count) {
    Reader reader = {vitals->worn};
    belongings->has_vitals = true;
    belongings->vitals = *vitals;
    belongings->vitals.worn = (Bytes){0};
    stacks_decode(belongings->worn, ARMOUR_SLOTS, &reader, item_count);
    return reader_finished(&reader);
}

int32_t hamlet_vitals(const HamletClient *client, HamletVitals *vitals) {
    const Belongings *own = &client->belongings;
    VitalsMessage told =
        own->has_vitals ? own->vitals : (VitalsMessage){HEALTH_MAX, FOOD_MAX, AIR_MAX};
    *vitals = (HamletVitals){told.mortal,         (int32_t)told.health, (int32_t)told.food,
                             (int32_t)told.air,   (int32_t)told.armour, (int32_t)told.hurts,
                             (int32_t)told.deaths};
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        vitals->worn[part] =
            (HamletStack){own->worn[part].item, own->worn[part].count, own->worn[part].wear};
    }
    return own->has_vitals;
}

int32_t hamlet_item_worn_on(const HamletClient *client, int32_t item) {
    const ItemTable *items = &client->replica.items;
    return item >= 0 && (size_t)item < items->count ? item_worn_on(&items->items[item]) : -1;
}
