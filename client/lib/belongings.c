#include "client/lib/client.h"
#include "protocol/base/text.h"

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
    int64_t ticks_since = (enet_time_get() - belongings->window_told_ms) / HAMLET_STEP_MS;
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

static const Item *item_of(const HamletClient *client, int32_t item) {
    const ItemTable *items = &client->replica.items;
    return item >= 0 && (size_t)item < items->count ? &items->items[item] : NULL;
}

const char *hamlet_item_name(const HamletClient *client, int32_t item) {
    return item_of(client, item) ? item_of(client, item)->name : NULL;
}

int32_t hamlet_item_has_tag(const HamletClient *client, int32_t item, const char *tag) {
    return item_of(client, item) && text_has_word(item_of(client, item)->tags, tag);
}

int32_t hamlet_item_named(const HamletClient *client, const char *name) {
    return item_named(&client->replica.items, name);
}

int32_t hamlet_item(const HamletClient *client, int32_t item, HamletItem *about) {
    const Item *found = item_of(client, item);
    *about = found ? (HamletItem){found->stack, found->uses, found->tile, found->block,
                                  found->tool == TOOL_HAMMER}
                   : (HamletItem){0};
    return found != NULL;
}

int32_t hamlet_block_item(const HamletClient *client, int32_t block) {
    return hamlet_block_name(client, block) ? client->replica.blocks.items[block].item : ITEM_NONE;
}

int32_t hamlet_dig_ticks(const HamletClient *client, int32_t block, int32_t item, int32_t *yields) {
    *yields = 0;
    if (!hamlet_block_name(client, block) || !item_of(client, item)) {
        return -1;
    }
    const Block *dug = &client->replica.blocks.items[block];
    bool survival = client->belongings.mode == MODE_SURVIVAL;
    int ticks = survival ? dig_duration(dug, item_of(client, item)) : 0;
    *yields = survival && dug->drop && dig_yields(dug, item_of(client, item));
    return ticks == DIG_NEVER ? -1 : ticks;
}

int32_t hamlet_piles(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                     HamletPile *piles, int32_t capacity) {
    ChunkPos position = {chunk_x, chunk_z};
    const Chunk *chunk = replica_chunk(&client->replica, position);
    int32_t count = chunk ? (int32_t)chunk->drops.count : 0;
    for (int32_t i = 0; i < MIN_OF(count, capacity); i++) {
        const Drop *drop = &chunk->drops.items[i];
        BlockPos at = block_of_cell(position, drop->cell);
        piles[i] = (HamletPile){
            at.x, at.y, at.z, {drop->item, (int32_t)MIN_OF(drop->count, INT32_MAX), drop->wear}};
    }
    return count;
}
