/* Litematica's .litematic: regions, each with its place, its palette and bit-packed cells. */
#include "server/tools/import/formats.h"

#include "server/content/structures.h"

enum { REGIONS_MAX = 256, COORDINATE_MAX = 100000000, INDEX_BITS_MIN = 2 };

typedef struct {
    BlockPos low, size;
} Box;

static int32_t read_axis(const NbtTag *compound, const char *name) {
    NbtTag tag = nbt_require(compound, name);
    return (int32_t)nbt_integer(&tag, -COORDINATE_MAX, COORDINATE_MAX);
}

static BlockPos read_vector(const NbtTag *compound) {
    BlockPos vector;
    vector.x = read_axis(compound, "x");
    vector.y = read_axis(compound, "y");
    vector.z = read_axis(compound, "z");
    return vector;
}

/* A negative size runs back from the position, which is part of the region. */
static Box read_box(const NbtTag *region) {
    NbtTag position_tag = nbt_require(region, "Position"), size_tag = nbt_require(region, "Size");
    BlockPos position = read_vector(&position_tag), size = read_vector(&size_tag);
    if (!size.x || !size.y || !size.z) {
        nbt_fail(&size_tag, "an edge is 0");
    }
    BlockPos back = block_lowest(block_plus(size, (BlockPos){1, 1, 1}), (BlockPos){0});
    return (Box){block_plus(position, back), {abs(size.x), abs(size.y), abs(size.z)}};
}

static Box enclose(const NbtTag *regions) {
    BlockPos low = {0}, end = {1, 1, 1};
    int count = 0;
    NBT_EACH (region, regions) {
        Box box = read_box(&region);
        BlockPos box_end = block_plus(box.low, box.size);
        low = count ? block_lowest(low, box.low) : box.low;
        end = count ? block_highest(end, box_end) : box_end;
        if (++count > REGIONS_MAX) {
            nbt_fail(regions, "there are more than %d", REGIONS_MAX);
        }
    }
    if (count == 0) {
        nbt_fail(regions, "there are none");
    }
    return (Box){low, block_highest(block_minus(end, low), (BlockPos){1, 1, 1})};
}

/* Indices fill big-endian longs from the low end, and run on from one long into the next. */
static int32_t unpack(Bytes longs, size_t cell, size_t bits) {
    int32_t index = 0;
    for (size_t i = 0; i < bits; i++) {
        size_t bit = cell * bits + i;
        index |= (longs.data[bit / 8 ^ 7] >> bit % 8 & 1) << i;
    }
    return index;
}

static bool is_air(const StructureFile *file, uint16_t entry) {
    return foreign_block_is_empty(&file->palette.items[entry - 1]);
}

/* Where regions overlap, the later one wins, but its air erases nothing. */
static void put(StructureFile *file, BlockPos at, uint16_t entry) {
    uint16_t *cell = &file->cells[structure_cell_index(file->size, at)];
    bool is_taken = *cell && *cell != entry && !is_air(file, *cell);
    if (!is_taken || !is_air(file, entry)) {
        file->overwritten_count += is_taken;
        *cell = entry;
    }
}

static void read_cells(const NbtTag *states, const Palette *palette, Box box, StructureFile *file) {
    Bytes longs = nbt_array(states, NBT_LONG_ARRAY);
    size_t volume = structure_volume(box.size), bits = INDEX_BITS_MIN;
    while (1 << bits < palette->count) {
        bits++;
    }
    if (longs.size * 8 < volume * bits) {
        nbt_fail(states, "it is too short for %zu cells of %zu bits", volume, bits);
    }
    for (size_t cell = 0; cell < volume && nbt_present(states); cell++) {
        int32_t index = unpack(longs, cell, bits);
        if (index >= palette->count) {
            nbt_fail(states, "cell %zu has an index that is not in the palette", cell);
        } else {
            put(file, block_plus(box.low, template_cell_offset(box.size, (int32_t)cell)),
                palette->entries[index]);
        }
    }
}

static void read_region(const NbtTag *region, BlockPos origin, Reading *reading) {
    Box box = read_box(region);
    box.low = block_minus(box.low, origin);
    NbtTag list = nbt_require(region, "BlockStatePalette");
    NbtTag states = nbt_require(region, "BlockStates");
    Palette palette;
    reading_palette(reading, &list, &palette);
    read_cells(&states, &palette, box, reading->file);
    NbtTag block_entities = nbt_get(region, "TileEntities"), entities = nbt_get(region, "Entities");
    NBT_EACH (entity, &block_entities) {
        reading_block_data(reading, &entity, block_plus(box.low, read_vector(&entity)));
    }
    reading->file->entity_count += nbt_count(&entities);
}

void litematic_read(const NbtTag *root, Reading *reading) {
    NbtTag regions = nbt_require(root, "Regions");
    if (!nbt_expect(&regions, NBT_COMPOUND)) {
        return;
    }
    Box all = enclose(&regions);
    if (!reading_set_size(reading, &regions, all.size)) {
        return;
    }
    NBT_EACH (region, &regions) {
        read_region(&region, all.low, reading);
    }
    NbtTag version = nbt_get(root, "MinecraftDataVersion");
    reading_rename_old_blocks(reading, &version);
}
