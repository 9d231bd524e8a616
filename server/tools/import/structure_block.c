/* What Java edition's structure block saves: a list of blocks, each with its place. */
#include "server/tools/import/formats.h"

#include "server/content/structures.h"

static void choose_palette(const NbtTag *root, int32_t chosen, Reading *reading, Palette *palette) {
    NbtTag several = nbt_get(root, "palettes");
    bool single = !nbt_present(&several);
    NbtTag found = single ? nbt_require(root, "palette") : several;
    int32_t count = reading->file->palette_count = single ? 1 : nbt_count(&several);
    if (chosen < 0 || chosen >= count) {
        nbt_fail(&found, "there is no palette %d: the file has %d, counted from 0", chosen, count);
    } else if (single) {
        reading_palette(reading, &found, palette);
    }
    NBT_EACH (list, &several) {
        if (list.index == chosen) {
            reading_palette(reading, &list, palette);
        }
    }
}

static void read_block(const NbtTag *block, const Palette *palette, Reading *reading) {
    StructureFile *file = reading->file;
    NbtTag pos = nbt_require(block, "pos"), state = nbt_require(block, "state");
    BlockPos at = reading_triple(&pos, 0, block_minus(file->size, (BlockPos){1, 1, 1}));
    if (palette->count == 0) {
        nbt_fail(&state, "the palette is empty");
        return;
    }
    uint16_t entry = palette->entries[nbt_integer(&state, 0, palette->count - 1)];
    NbtTag data = nbt_get(block, "nbt");
    uint16_t *cell = &file->cells[structure_cell_index(file->size, at)];
    file->overwritten_count += *cell != 0;
    *cell = entry;
    if (nbt_present(&data)) {
        reading_block_data(reading, &data, at);
    }
}

void structure_block_read(const NbtTag *root, int32_t chosen, Reading *reading) {
    NbtTag size = nbt_get(root, "size");
    if (!nbt_present(&size)) {
        nbt_fail(root, "\"size\" is missing, so a structure block did not save this; nor is it "
                       "a .schem or a .litematic");
    }
    BlockPos edges = reading_triple(&size, 1, (BlockPos){INT32_MAX, INT32_MAX, INT32_MAX});
    if (!reading_set_size(reading, &size, edges)) {
        return;
    }
    Palette palette = {0};
    choose_palette(root, chosen, reading, &palette);
    NbtTag blocks = nbt_require(root, "blocks"), entities = nbt_get(root, "entities");
    reading->file->entity_count = nbt_count(&entities);
    if (nbt_expect(&blocks, NBT_LIST)) {
        NBT_EACH (block, &blocks) {
            read_block(&block, &palette, reading);
        }
    }
    NbtTag version = nbt_get(root, "DataVersion");
    reading_rename_old_blocks(reading, &version);
}
