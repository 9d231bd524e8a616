#include "server/tools/structure_file.h"

#include "server/content/structures.h"
#include "server/tools/gzip.h"
#include "server/tools/nbt.h"

/* Three numbers, each from `min` to that of `max`. */
static BlockPos read_triple(const NbtTag *list, int32_t min, BlockPos max) {
    int32_t count = nbt_count(list);
    if (count != 3) {
        nbt_fail(list, "wanted 3 numbers, got %d", count);
    }
    int32_t values[] = {min, min, min}, limits[] = {max.x, max.y, max.z};
    NBT_EACH (item, list) {
        values[item.index] = (int32_t)nbt_integer(&item, min, limits[item.index]);
    }
    return (BlockPos){values[0], values[1], values[2]};
}

static void read_size(const NbtTag *root, StructureFile *file) {
    NbtTag size = nbt_get(root, "size");
    if (!nbt_present(&size)) {
        nbt_fail(root, "\"size\" is missing, so a structure block did not save this");
    }
    file->size = read_triple(&size, 1, (BlockPos){INT32_MAX, INT32_MAX, INT32_MAX});
    Error cause;
    if (!structure_check_size(file->size, &cause)) {
        nbt_fail(&size, "%s", cause.message);
    }
}

static bool check_word(const NbtTag *tag, Bytes word) {
    bool valid = foreign_word_is_valid(word);
    if (!valid) {
        nbt_fail(tag, "wanted a name of 1 to %d ASCII letters, digits or _-+.:/", FOREIGN_WORD_MAX);
    }
    return valid;
}

static void read_properties(const NbtTag *properties, ForeignBlock *block) {
    NBT_EACH (property, properties) {
        Bytes key = property.name, value = nbt_string(&property);
        if (block->properties.count == FOREIGN_PROPERTIES_MAX) {
            nbt_fail(properties, "a block has at most %d properties", FOREIGN_PROPERTIES_MAX);
        } else if (check_word(&property, key) && check_word(&property, value)) {
            ARRAY_PUSH(&block->properties,
                       text_format("%.*s=%.*s", (int)key.size, (const char *)key.data,
                                   (int)value.size, (const char *)value.data));
        }
    }
}

static void read_palette(const NbtTag *palette, StructureFile *file) {
    int32_t count = nbt_count(palette);
    if (count > STRUCTURE_PALETTE_MAX) {
        nbt_fail(palette, "its %d entries are over the limit of %d", count, STRUCTURE_PALETTE_MAX);
    }
    NBT_EACH (entry, palette) {
        NbtTag name = nbt_require(&entry, "Name"), properties = nbt_get(&entry, "Properties");
        if (check_word(&name, nbt_string(&name))) {
            ForeignBlock block = {foreign_full_name(nbt_string(&name))};
            if (nbt_expect(&properties, NBT_COMPOUND)) {
                read_properties(&properties, &block);
            }
            ARRAY_PUSH(&file->palette, block);
        }
    }
}

static void choose_palette(const NbtTag *root, int32_t chosen, StructureFile *file) {
    NbtTag several = nbt_get(root, "palettes");
    bool single = !nbt_present(&several);
    NbtTag found = single ? nbt_require(root, "palette") : several;
    file->palette_count = single ? 1 : nbt_count(&several);
    if (chosen < 0 || chosen >= file->palette_count) {
        nbt_fail(&found, "there is no palette %d: the file has %d, counted from 0", chosen,
                 file->palette_count);
    } else if (single) {
        read_palette(&found, file);
    }
    NBT_EACH (palette, &several) {
        if (palette.index == chosen) {
            read_palette(&palette, file);
        }
    }
}

static void read_block(const NbtTag *block, StructureFile *file) {
    NbtTag pos = nbt_require(block, "pos"), state = nbt_require(block, "state");
    BlockPos at = read_triple(&pos, 0, block_minus(file->size, (BlockPos){1, 1, 1}));
    if (file->palette.count == 0) {
        nbt_fail(&state, "the palette is empty");
    }
    int64_t index = nbt_integer(&state, 0, (int64_t)file->palette.count - 1);
    uint16_t *cell = &file->cells[structure_cell_index(file->size, at)];
    if (*cell) {
        nbt_fail(&pos, "[%d, %d, %d] is given twice", at.x, at.y, at.z);
    }
    *cell = (uint16_t)(index + 1);
    NbtTag data = nbt_get(block, "nbt");
    file->data_count += nbt_present(&data);
}

static bool read_plain(Bytes bytes, int32_t palette, StructureFile *file, Error *error) {
    Nbt nbt;
    NbtTag root = nbt_open(&nbt, bytes);
    read_size(&root, file);
    choose_palette(&root, palette, file);
    NbtTag blocks = nbt_require(&root, "blocks"), entities = nbt_get(&root, "entities");
    file->entity_count = nbt_count(&entities);
    if (nbt_expect(&blocks, NBT_LIST)) {
        file->cells = memory_zeroed(structure_volume(file->size), sizeof *file->cells);
        NBT_EACH (block, &blocks) {
            read_block(&block, file);
        }
    }
    return !nbt.failed || FAIL(error, "%s", nbt.error.message);
}

bool structure_file_read(Bytes bytes, int32_t palette, StructureFile *file, Error *error) {
    *file = (StructureFile){0};
    if (!gzip_is_marked(bytes)) {
        return read_plain(bytes, palette, file, error);
    }
    Buffer raw = {0};
    bool read = gzip_expand(bytes, STRUCTURE_FILE_MIB_MAX, &raw, error) &&
                (read_plain(buffer_bytes(&raw), palette, file, error) ||
                 FAIL(error, "once expanded, %s", error->message));
    buffer_free(&raw);
    return read;
}

void structure_file_free(StructureFile *file) {
    ARRAY_EACH (i, &file->palette) {
        foreign_block_free(&file->palette.items[i]);
    }
    ARRAY_FREE(&file->palette);
    free(file->cells);
}
