#include "server/tools/import/structure_file.h"

#include "server/tools/import/formats.h"
#include "server/tools/import/gzip.h"

static void read_by_format(const NbtTag *root, int32_t palette, Reading *reading) {
    if (nbt_has(root, "Regions", NBT_COMPOUND)) {
        litematic_read(root, reading);
    } else if (nbt_has(root, "Schematic", NBT_COMPOUND)) {
        NbtTag schematic = nbt_get(root, "Schematic");
        sponge_read(&schematic, reading);
    } else if (nbt_has(root, "Width", NBT_SHORT) || nbt_has(root, "Palette", NBT_COMPOUND)) {
        sponge_read(root, reading);
    } else {
        structure_block_read(root, palette, reading);
    }
    if (palette >= reading->file->palette_count) {
        nbt_fail(root, "there is no palette %d: the file has 1, counted from 0", palette);
    }
}

static bool read_plain(Bytes bytes, const char *stage, int32_t palette, StructureFile *file,
                       Error *error) {
    Nbt nbt;
    NbtTag root = nbt_open(&nbt, bytes);
    bool is_nbt = !nbt.failed;
    Reading reading = {file, memory_checked(json_object())};
    read_by_format(&root, palette, &reading);
    json_decref(reading.entries);
    if (!nbt.failed) {
        return true;
    }
    Error cause = nbt.error;
    root = nbt_open(&nbt, bytes);
    const char *other = is_nbt ? other_format_of_tags(&root) : other_format_of_bytes(bytes);
    return other ? FAIL(error, "only .nbt, .schem and .litematic files are read, and this is %s",
                        other)
                 : FAIL(error, "%s%s", stage, cause.message);
}

bool structure_file_read(Bytes bytes, int32_t palette, StructureFile *file, Error *error) {
    *file = (StructureFile){.palette_count = 1};
    if (!gzip_is_marked(bytes)) {
        return read_plain(bytes, "", palette, file, error);
    }
    Buffer raw = {0};
    bool read = gzip_expand(bytes, STRUCTURE_FILE_MIB_MAX, &raw, error) &&
                read_plain(buffer_bytes(&raw), "once expanded, ", palette, file, error);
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
