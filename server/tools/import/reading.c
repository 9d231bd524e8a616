/* Sizes, palettes and blocks' data, which the formats write alike. */
#include "server/tools/import/formats.h"

#include "server/content/structures.h"
#include "server/tools/tool.h"

/* The DataVersion at which Minecraft 1.13 renamed its blocks. */
enum { FLATTENING_VERSION = 1451 };

BlockPos reading_triple(const NbtTag *list, int32_t min, BlockPos max) {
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

bool reading_set_size(Reading *reading, const NbtTag *tag, BlockPos size) {
    Error cause;
    if (!structure_check_size(size, &cause)) {
        nbt_fail(tag, "%s", cause.message);
    }
    if (!tag->nbt->failed) {
        reading->file->size = size;
        reading->file->cells = memory_zeroed(structure_volume(size), sizeof(uint16_t));
    }
    return !tag->nbt->failed;
}

/* Takes the block. Returns the value of its cells, or 0 on failure. */
static uint16_t add_block(Reading *reading, const NbtTag *tag, ForeignBlock block) {
    StructureFile *file = reading->file;
    char *text = foreign_block_text(&block);
    json_int_t entry = json_integer_value(json_object_get(reading->entries, text));
    if (!entry && file->palette.count < STRUCTURE_PALETTE_MAX) {
        ARRAY_PUSH(&file->palette, block);
        entry = (json_int_t)file->palette.count;
        reply_put(reading->entries, text, json_integer(entry));
    } else {
        foreign_block_free(&block);
    }
    free(text);
    if (!entry) {
        nbt_fail(tag, "the file has more than %d kinds of block", STRUCTURE_PALETTE_MAX);
    }
    return (uint16_t)entry;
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

/* As in Minecraft, what follows its properties is ignored. Returns 0 if it names no block. */
static uint16_t add_block_text(Reading *reading, const NbtTag *tag, Bytes bytes) {
    char *text = text_copy_part(bytes.size ? (const char *)bytes.data : "", bytes.size);
    size_t size = strcspn(text, "]{");
    text[size + (text[size] == ']')] = '\0';
    ForeignBlock block;
    bool valid = foreign_block_parse(text, &block) && !strpbrk(text, FOREIGN_PATTERN_MARKS);
    free(text);
    if (!valid) {
        foreign_block_free(&block);
    }
    return valid ? add_block(reading, tag, block) : 0;
}

uint16_t reading_block_text(Reading *reading, const NbtTag *tag, Bytes text) {
    uint16_t entry = add_block_text(reading, tag, text);
    if (!entry) {
        nbt_fail(tag, "wanted a block such as minecraft:stone");
    }
    return entry;
}

/* {Name, Properties}, or since Minecraft 26.3 {id, properties} or a text. In a list of both kinds,
 * NBT wraps each text in a compound, under an empty name. */
static uint16_t read_entry(Reading *reading, const NbtTag *entry) {
    NbtTag text = entry->type == NBT_STRING ? *entry : nbt_get(entry, "");
    if (nbt_present(&text)) {
        return reading_block_text(reading, &text, nbt_string(&text));
    }
    NbtTag id = nbt_get(entry, "id"), name = nbt_present(&id) ? id : nbt_get(entry, "Name");
    NbtTag properties = nbt_get(entry, nbt_present(&id) ? "properties" : "Properties");
    if (!nbt_present(&name)) {
        nbt_fail(entry, "\"Name\" or \"id\" is missing");
        return 0;
    }
    if (!check_word(&name, nbt_string(&name))) {
        return 0;
    }
    ForeignBlock block = {foreign_full_name(nbt_string(&name))};
    if (nbt_expect(&properties, NBT_COMPOUND)) {
        read_properties(&properties, &block);
    }
    return add_block(reading, entry, block);
}

void reading_palette(Reading *reading, const NbtTag *list, Palette *palette) {
    int32_t count = nbt_count(list);
    if (count > STRUCTURE_PALETTE_MAX) {
        nbt_fail(list, "its %d entries are over the limit of %d", count, STRUCTURE_PALETTE_MAX);
    }
    palette->count = 0;
    NBT_EACH (entry, list) {
        palette->entries[palette->count++] = read_entry(reading, &entry);
    }
}

void reading_block_data(Reading *reading, const NbtTag *data, BlockPos at) {
    StructureFile *file = reading->file;
    uint16_t *cell =
        structure_holds(file->size, at) ? &file->cells[structure_cell_index(file->size, at)] : NULL;
    uint16_t final = 0;
    if (cell && *cell && strcmp(file->palette.items[*cell - 1].name, "minecraft:jigsaw") == 0) {
        NbtTag state = nbt_get(data, "final_state");
        final = add_block_text(reading, &state, nbt_string(&state));
        *cell = final ? final : *cell;
    }
    file->jigsaw_count += final != 0;
    file->data_count += final == 0;
}

/* A plain "snow" was the full block before 1.13 and is a thin layer since. Every other old name can
 * be told from the new ones without the version, and is left to the table of names. */
void reading_rename_old_blocks(Reading *reading, const NbtTag *version) {
    StructureFile *file = reading->file;
    if (nbt_present(version) && nbt_integer(version, INT64_MIN, INT64_MAX) >= FLATTENING_VERSION) {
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
