#include "server/tools/import/structure_file.h"

#include <string.h>

#include "server/content/structures.h"
#include "server/tools/import/gzip.h"
#include "server/tools/import/nbt.h"

/* The DataVersion at which Minecraft 1.13 renamed its blocks. */
enum { FLATTENING_VERSION = 1451 };

/* The texts of the final states met so far, in the order of their entries in the palette. */
typedef struct {
    Bytes texts[STRUCTURE_FINAL_STATES_MAX];
    size_t count;
} FinalStates;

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

/* Adds a block in a command's words. As in Minecraft, what follows its properties is ignored. */
static bool add_block_text(Bytes bytes, StructureFile *file) {
    char *text = text_copy_part(bytes.size ? (const char *)bytes.data : "", bytes.size);
    size_t size = strcspn(text, "]{");
    text[size + (text[size] == ']')] = '\0';
    ForeignBlock block;
    bool valid = foreign_block_parse(text, &block) && !strchr(text, '*');
    if (valid) {
        ARRAY_PUSH(&file->palette, block);
    } else {
        foreign_block_free(&block);
    }
    free(text);
    return valid;
}

static void read_text_entry(const NbtTag *entry, StructureFile *file) {
    if (!add_block_text(nbt_string(entry), file)) {
        nbt_fail(entry, "wanted a block such as minecraft:stone");
    }
}

/* {Name, Properties}, or since Minecraft 26.3 {id, properties} or a text. In a list of both kinds,
 * NBT wraps each text in a compound, under an empty name. */
static void read_entry(const NbtTag *entry, StructureFile *file) {
    NbtTag text = entry->type == NBT_STRING ? *entry : nbt_get(entry, "");
    if (nbt_present(&text)) {
        read_text_entry(&text, file);
        return;
    }
    NbtTag id = nbt_get(entry, "id"), name = nbt_present(&id) ? id : nbt_get(entry, "Name");
    NbtTag properties = nbt_get(entry, nbt_present(&id) ? "properties" : "Properties");
    if (!nbt_present(&name)) {
        nbt_fail(entry, "\"Name\" or \"id\" is missing");
    } else if (check_word(&name, nbt_string(&name))) {
        ForeignBlock block = {foreign_full_name(nbt_string(&name))};
        if (nbt_expect(&properties, NBT_COMPOUND)) {
            read_properties(&properties, &block);
        }
        ARRAY_PUSH(&file->palette, block);
    }
}

static void read_palette(const NbtTag *palette, StructureFile *file) {
    int32_t count = nbt_count(palette);
    if (count > STRUCTURE_PALETTE_MAX) {
        nbt_fail(palette, "its %d entries are over the limit of %d", count, STRUCTURE_PALETTE_MAX);
    }
    NBT_EACH (entry, palette) {
        read_entry(&entry, file);
    }
}

/* A plain "snow" was the full block before 1.13 and is a thin layer since. Every other old name can
 * be told from the new ones without the version, and is left to the table of names. */
static void rename_old_snow(const NbtTag *root, StructureFile *file) {
    NbtTag version = nbt_get(root, "DataVersion");
    if (nbt_present(&version) &&
        nbt_integer(&version, INT64_MIN, INT64_MAX) >= FLATTENING_VERSION) {
        return;
    }
    ARRAY_EACH (i, &file->palette) {
        ForeignBlock *block = &file->palette.items[i];
        if (strcmp(block->name, "minecraft:snow") == 0 && block->properties.count == 0) {
            free(block->name);
            block->name = text_copy("minecraft:snow_block");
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

/* Finds or adds the palette's entry for what a jigsaw becomes. False if its data names no block. */
static bool find_final_state(const NbtTag *data, FinalStates *finals, StructureFile *file,
                             size_t *index) {
    NbtTag state = nbt_get(data, "final_state");
    Bytes text = nbt_string(&state);
    if (text.size == 0) {
        return false;
    }
    size_t at = 0;
    while (at < finals->count && (finals->texts[at].size != text.size ||
                                  memcmp(finals->texts[at].data, text.data, text.size) != 0)) {
        at++;
    }
    if (at == STRUCTURE_FINAL_STATES_MAX) {
        nbt_fail(&state, "the jigsaws have more than %d final states", STRUCTURE_FINAL_STATES_MAX);
        return false;
    }
    if (at == finals->count) {
        if (!add_block_text(text, file)) {
            return false;
        }
        finals->texts[finals->count++] = text;
    }
    *index = file->palette.count - finals->count + at;
    return true;
}

static void read_block(const NbtTag *block, FinalStates *finals, StructureFile *file) {
    NbtTag pos = nbt_require(block, "pos"), state = nbt_require(block, "state");
    BlockPos at = read_triple(&pos, 0, block_minus(file->size, (BlockPos){1, 1, 1}));
    size_t entry_count = file->palette.count - finals->count;
    if (entry_count == 0) {
        nbt_fail(&state, "the palette is empty");
        return;
    }
    size_t index = (size_t)nbt_integer(&state, 0, (int64_t)entry_count - 1);
    NbtTag data = nbt_get(block, "nbt");
    if (nbt_present(&data)) {
        bool resolved = strcmp(file->palette.items[index].name, "minecraft:jigsaw") == 0 &&
                        find_final_state(&data, finals, file, &index);
        file->jigsaw_count += resolved;
        file->data_count += !resolved;
    }
    uint16_t *cell = &file->cells[structure_cell_index(file->size, at)];
    file->overwritten_count += *cell != 0;
    *cell = (uint16_t)(index + 1);
}

static bool read_plain(Bytes bytes, int32_t palette, StructureFile *file, Error *error) {
    Nbt nbt;
    NbtTag root = nbt_open(&nbt, bytes);
    read_size(&root, file);
    choose_palette(&root, palette, file);
    rename_old_snow(&root, file);
    NbtTag blocks = nbt_require(&root, "blocks"), entities = nbt_get(&root, "entities");
    file->entity_count = nbt_count(&entities);
    if (nbt_expect(&blocks, NBT_LIST)) {
        file->cells = memory_zeroed(structure_volume(file->size), sizeof *file->cells);
        FinalStates finals = {0};
        NBT_EACH (block, &blocks) {
            read_block(&block, &finals, file);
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
