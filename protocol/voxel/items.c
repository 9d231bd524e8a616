#include "protocol/voxel/items.h"

#include "base/text.h"

ItemId item_named(const ItemTable *items, const char *name) {
    for (size_t id = 1; id < items->count; id++) {
        if (text_same_ignoring_case(items->items[id].name, name)) {
            return (ItemId)id;
        }
    }
    return ITEM_NONE;
}

void item_table_free(ItemTable *items) {
    ARRAY_EACH (id, items) {
        free(items->items[id].name);
        free(items->items[id].tags);
        free(items->items[id].allowed);
        free(items->items[id].denied);
    }
    ARRAY_FREE(items);
}

static bool suits(const Block *block, const Item *held) {
    return block->tool != TOOL_NONE && held->tool == block->tool;
}

int dig_duration(const Block *block, const Item *held) {
    int speed = suits(block, held) && block->dig_ticks != DIG_NEVER ? MAX_OF(held->speed, 1) : 1;
    return (block->dig_ticks + speed - 1) / speed;
}

bool dig_yields(const Block *block, const Item *held) {
    return block->tier == 0 || (suits(block, held) && held->tier >= block->tier);
}

void item_table_encode(const ItemTable *items, Buffer *out) {
    Buffer record = {0};
    buffer_number(out, items->count, 2);
    for (const Item *item = items->items; item < items->items + items->count; item++) {
        record.size = 0;
        buffer_text(&record, item->name);
        buffer_text(&record, item->tags);
        buffer_number(&record, item->stack, 2);
        buffer_number(&record, item->uses, 2);
        buffer_number(&record, item->tile, 2);
        buffer_number(&record, item->block, 2);
        buffer_append(
            &record, (const uint8_t[]){(uint8_t)item->tool, item->tier, item->speed, item->missing},
            4);
        buffer_number(out, record.size, 2);
        buffer_append(out, record.data, record.size);
    }
    buffer_free(&record);
}

bool item_table_decode(Bytes bytes, size_t block_count, ItemTable *items) {
    Reader reader = {bytes};
    size_t count = (size_t)read_at_most(&reader, 2, ITEM_IDS_MAX);
    while (items->count < count && !reader.failed) {
        Reader record = {read_bytes(&reader, read_number(&reader, 2))};
        Item item = {read_text(&record, BLOCK_WORD_MAX)};
        item.tags = read_text(&record, BLOCK_TAGS_MAX);
        item.stack = (uint16_t)read_at_most(&record, 2, STACK_MAX);
        item.uses = (uint16_t)read_number(&record, 2);
        item.tile = (uint16_t)read_number(&record, 2);
        item.block = (BlockId)read_at_most(&record, 2, block_count - 1);
        item.tool = (Tool)read_number(&record, 1);
        item.tier = (uint8_t)read_number(&record, 1);
        item.speed = (uint8_t)read_number(&record, 1);
        item.missing = read_at_most(&record, 1, 1);
        ARRAY_PUSH(items, item);
        reader.failed |= record.failed;
    }
    return count > 0 && !reader.failed;
}

void stacks_encode(const Stack *stacks, size_t count, Buffer *out) {
    for (const Stack *stack = stacks; stack < stacks + count; stack++) {
        buffer_number(out, stack->item | (uint64_t)stack->count << 16 | (uint64_t)stack->wear << 32,
                      STACK_BYTES);
    }
}

void stacks_decode(Stack *stacks, size_t count, Reader *reader, size_t id_count) {
    for (Stack *stack = stacks; stack < stacks + count; stack++) {
        stack->item = (ItemId)read_at_most(reader, 2, id_count - 1);
        stack->count = (uint16_t)read_at_most(reader, 2, STACK_MAX);
        stack->wear = (uint16_t)read_number(reader, 2);
        reader->failed |= (stack->item == ITEM_NONE) != (stack->count == 0);
    }
}

int item_worn_on(const Item *item) {
    static const char *const tags[] = {"helmets", "chestplates", "leggings", "boots"};
    for (size_t part = 0; part < COUNT_OF(tags) && item->tags; part++) {
        if (text_has_word(item->tags, tags[part])) {
            return (int)part;
        }
    }
    return -1;
}
