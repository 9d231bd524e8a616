/* The block table as clients receive it; docs/protocol.md gives the bytes. */
#include "protocol/voxel/block_table.h"

enum {
    FLAG_HIDES = 1,
    FLAG_COLLIDES = 2,
    FLAG_CLIMBABLE = 4,
    FLAG_REPLACEABLE = 8,
    FLAG_PLACEABLE = 16,
    FLAG_MISSING = 32,
};

static void encode_block(const Block *block, Buffer *out) {
    buffer_text(out, block->text);
    buffer_text(out, block->tags);
    buffer_number(out, block->shape, 1);
    buffer_number(out, block->layer, 1);
    buffer_number(out,
                  block->hides * FLAG_HIDES | block->collides * FLAG_COLLIDES |
                      block->climbable * FLAG_CLIMBABLE | block->replaceable * FLAG_REPLACEABLE |
                      block->placeable * FLAG_PLACEABLE | block->missing * FLAG_MISSING,
                  1);
    buffer_number(out, block->light, 1);
    for (int face = 0; face < FACE_COUNT; face++) {
        buffer_number(out, block->tiles[face], 2);
    }
    buffer_number(out, block->box_count, 1);
    for (int i = 0; i < block->box_count; i++) {
        buffer_append(out, block->boxes[i].min, 3);
        buffer_append(out, block->boxes[i].max, 3);
    }
    buffer_number(out, block->dig_ticks, 2);
    buffer_number(out, block->tool, 1);
    buffer_number(out, block->tier, 1);
    buffer_number(out, block->item, 2);
    buffer_number(out, block->drop, 2);
}

void block_table_encode(const BlockTable *table, Buffer *out) {
    Buffer record = {0};
    buffer_number(out, table->count, 2);
    ARRAY_EACH (id, table) {
        record.size = 0;
        encode_block(&table->items[id], &record);
        buffer_number(out, record.size, 2);
        buffer_append(out, record.data, record.size);
    }
    buffer_free(&record);
}

static BlockBox decode_box(Reader *reader) {
    BlockBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = (uint8_t)read_at_most(reader, 1, 15);
    }
    for (int axis = 0; axis < 3; axis++) {
        box.max[axis] = (uint8_t)read_at_most(reader, 1, 16);
        reader->failed |= box.max[axis] <= box.min[axis];
    }
    return box;
}

static Block decode_block(Reader *reader) {
    Block block = {0};
    block.text = read_text(reader, BLOCK_TEXT_MAX);
    block.tags = read_text(reader, BLOCK_TAGS_MAX);
    block.shape = (BlockShape)read_at_most(reader, 1, SHAPE_COUNT - 1);
    block.layer = (BlockLayer)read_at_most(reader, 1, LAYER_COUNT - 1);
    uint64_t flags = read_number(reader, 1);
    block.hides = flags & FLAG_HIDES;
    block.collides = flags & FLAG_COLLIDES;
    block.climbable = flags & FLAG_CLIMBABLE;
    block.replaceable = flags & FLAG_REPLACEABLE;
    block.placeable = flags & FLAG_PLACEABLE;
    block.missing = flags & FLAG_MISSING;
    block.light = (uint8_t)read_at_most(reader, 1, LIGHT_MAX);
    for (int face = 0; face < FACE_COUNT; face++) {
        block.tiles[face] = (uint16_t)read_number(reader, 2);
    }
    block.box_count = (uint8_t)read_at_most(reader, 1, BLOCK_BOXES_MAX);
    for (int i = 0; i < block.box_count; i++) {
        block.boxes[i] = decode_box(reader);
    }
    block.dig_ticks = (uint16_t)read_number(reader, 2);
    block.tool = (Tool)read_number(reader, 1); /* only ever compared, so kinds may be added */
    block.tier = (uint8_t)read_number(reader, 1);
    block.item = (ItemId)read_number(reader, 2);
    block.drop = (ItemId)read_number(reader, 2);
    BlockName name;
    Error unused;
    reader->failed |= (block.box_count == 0) != (block.shape == SHAPE_NONE) ||
                      !block_name_parse(block.text, &name, &unused);
    return block;
}

bool block_table_decode(Bytes bytes, BlockTable *table) {
    Reader reader = {bytes};
    *table = (BlockTable){0};
    size_t count = (size_t)read_at_most(&reader, 2, BLOCK_IDS_MAX);
    while (table->count < count && !reader.failed) {
        /* A record may be longer than what is read here: fields are only ever appended. */
        Reader record = {read_bytes(&reader, read_number(&reader, 2))};
        ARRAY_PUSH(table, decode_block(&record));
        reader.failed |= record.failed;
    }
    if (count == 0 || reader.failed) {
        block_table_free(table);
        return false;
    }
    block_table_finish(table);
    return true;
}
