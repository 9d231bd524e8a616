/* Sponge's .schem, versions 2 and 3, which WorldEdit saves: a varint for each cell, in a template's
 * order. */
#include "server/tools/import/formats.h"

#include "server/content/structures.h"

/* A palette's indices may have gaps. */
enum { INDICES = 1 << 16, VARINT_BITS_MAX = 35 };

/* A short that stands for an unsigned one. */
static int32_t read_edge(const NbtTag *schematic, const char *name) {
    NbtTag tag = nbt_require(schematic, name);
    int32_t edge = (uint16_t)nbt_integer(&tag, INT16_MIN, UINT16_MAX);
    if (edge == 0) {
        nbt_fail(&tag, "wanted at least 1, got 0");
    }
    return MAX_OF(edge, 1);
}

static void read_palette(const NbtTag *palette, Reading *reading, uint16_t *entries) {
    if (!nbt_expect(palette, NBT_COMPOUND)) {
        return;
    }
    NBT_EACH (block, palette) {
        int64_t index = nbt_integer(&block, 0, INDICES - 1);
        if (entries[index]) {
            nbt_fail(&block, "another block has the index %d", (int)index);
        }
        entries[index] = reading_block_text(reading, &block, block.name);
    }
}

/* UINT64_MAX for one that is too long. */
static uint64_t read_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < VARINT_BITS_MAX; shift += 7) {
        uint64_t byte = read_number(reader, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return UINT64_MAX;
}

static void read_cells(const NbtTag *data, const uint16_t *entries, StructureFile *file) {
    Reader reader = {nbt_array(data, NBT_BYTE_ARRAY)};
    size_t volume = structure_volume(file->size);
    for (size_t cell = 0; cell < volume && nbt_present(data); cell++) {
        uint64_t index = read_varint(&reader);
        if (reader.failed) {
            nbt_fail(data, "it ends after %zu of %zu cells", cell, volume);
        } else if (index >= INDICES || !entries[index]) {
            nbt_fail(data, "cell %zu has an index that is not in the palette", cell);
        } else {
            file->cells[cell] = entries[index];
        }
    }
    if (reader.rest.size) {
        nbt_fail(data, "more follows its %zu cells", volume);
    }
}

/* Version 3 has an entity's own tags under "Data"; version 2 has them beside its place. */
static void read_block_entity(const NbtTag *entity, Reading *reading) {
    NbtTag pos = nbt_require(entity, "Pos"), data = nbt_get(entity, "Data");
    BlockPos at = reading_triple(&pos, INT32_MIN, (BlockPos){INT32_MAX, INT32_MAX, INT32_MAX});
    reading_block_data(reading, data.type == NBT_COMPOUND ? &data : entity, at);
}

void sponge_read(const NbtTag *schematic, Reading *reading) {
    NbtTag version = nbt_require(schematic, "Version");
    bool is_nested = nbt_integer(&version, 2, 3) == 3;
    BlockPos size;
    size.x = read_edge(schematic, "Width");
    size.y = read_edge(schematic, "Height");
    size.z = read_edge(schematic, "Length");
    if (!reading_set_size(reading, schematic, size)) {
        return;
    }
    NbtTag blocks = is_nested ? nbt_require(schematic, "Blocks") : *schematic;
    NbtTag palette = nbt_require(&blocks, "Palette");
    NbtTag data = nbt_require(&blocks, is_nested ? "Data" : "BlockData");
    uint16_t *entries = memory_zeroed(INDICES, sizeof *entries);
    read_palette(&palette, reading, entries);
    read_cells(&data, entries, reading->file);
    free(entries);
    NbtTag block_entities = nbt_get(&blocks, "BlockEntities");
    NBT_EACH (entity, &block_entities) {
        read_block_entity(&entity, reading);
    }
    NbtTag entities = nbt_get(schematic, "Entities");
    reading->file->entity_count = nbt_count(&entities);
}
