#include "storage/tables/successors.h"

BlockId block_successor(const Database *database, BlockId id) {
    const BlockTable *blocks = database->blocks;
    return blocks && id < blocks->count && blocks->items[id].successor ? blocks->items[id].successor
                                                                       : id;
}

ItemId item_successor(const Database *database, ItemId id) {
    const ItemTable *items = database->items;
    return items && id < items->count && items->items[id].successor ? items->items[id].successor
                                                                    : id;
}

void stacks_take_successors(const Database *database, Stack *stacks, int count) {
    for (Stack *stack = stacks; stack < stacks + count; stack++) {
        stack->item = item_successor(database, stack->item);
    }
}

static bool may_change(const Database *database, const Section *section) {
    bool changes = section->bits == 0
                       ? block_successor(database, section->uniform) != section->uniform
                       : section->palette_size == 0;
    for (int i = 0; i < section->palette_size; i++) {
        changes |= block_successor(database, section->palette[i]) != section->palette[i];
    }
    return changes;
}

void chunk_take_successors(const Database *database, Chunk *chunk) {
    for (Section *section = chunk->sections; section < chunk->sections + CHUNK_SECTIONS;
         section++) {
        if (may_change(database, section)) {
            BlockId cells[SECTION_CELLS];
            section_unpack(section, cells);
            for (int cell = 0; cell < SECTION_CELLS; cell++) {
                cells[cell] = block_successor(database, cells[cell]);
            }
            section_pack(section, cells);
        }
    }
    ARRAY_EACH (i, &chunk->drops) {
        chunk->drops.items[i].item = item_successor(database, chunk->drops.items[i].item);
    }
}
