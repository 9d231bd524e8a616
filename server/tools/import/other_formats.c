/* Files that people bring and that are not read, so that the refusal can say what they are. */
#include "server/tools/import/formats.h"

#define RESAVE "load it with WorldEdit and save it as a .schem"
#define CUT_OUT "save a part of the world with WorldEdit, Litematica or a structure block"

enum { SECTOR = 4096, REGION_HEADER = 2 * SECTOR, REGION_COMPRESSIONS = 4 };

static const struct {
    const char *start, *name;
} magics[] = {
    {"PK\3\4", "a zip archive, such as a .zip, .mcworld or .mcpack; unpack it first"},
    {"7z\xBC\xAF", "a 7z archive; unpack it first"},
    {"Rar!", "a RAR archive; unpack it first"},
    {"MTSM", "a Luanti schematic (.mts)"},
    {"5:return", "a schematic of Luanti's WorldEdit (.we)"},
    {"\x0A\xE5\xBB\x36", "an Axiom blueprint (.bp); export it from Axiom as a .schem"},
    {"VOX ", "a MagicaVoxel model (.vox)"},
    {"{", "text, such as SNBT or JSON, not binary NBT"},
    {"<", "a web page or other markup; download the file itself"},
    {"version https:", "a Git LFS pointer; download the file itself"},
};

/* A table of places, in sectors; at each place, a chunk's length and its compression. */
static bool is_region_file(Bytes bytes) {
    for (size_t at = 0; bytes.size > REGION_HEADER && at < SECTOR; at += 4) {
        const uint8_t *place = &bytes.data[at];
        size_t start = (size_t)(place[0] << 16 | place[1] << 8 | place[2]) * SECTOR;
        if (start) {
            return start >= REGION_HEADER && start + 4 < bytes.size && bytes.data[start] == 0 &&
                   bytes.data[start + 4] >= 1 && bytes.data[start + 4] <= REGION_COMPRESSIONS;
        }
    }
    return false;
}

/* Its NBT is little-endian. */
static bool is_bedrock_structure(Bytes bytes) {
    static const char key[] = "\x0E\0format_version";
    return bytes.size && bytes.data[0] == NBT_COMPOUND &&
           memmem(bytes.data, bytes.size, key, sizeof key - 1);
}

const char *other_format_of_bytes(Bytes bytes) {
    for (size_t i = 0; i < COUNT_OF(magics); i++) {
        size_t size = strlen(magics[i].start);
        if (bytes.size >= size && memcmp(bytes.data, magics[i].start, size) == 0) {
            return magics[i].name;
        }
    }
    return is_bedrock_structure(bytes) ? "a structure of Bedrock edition (.mcstructure)"
           : is_region_file(bytes)     ? "a region file of a world (.mca); " CUT_OUT
                                       : NULL;
}

const char *other_format_of_tags(const NbtTag *root) {
    NbtTag version = nbt_get(root, "Version");
    if (nbt_has(root, "BlockData", NBT_BYTE_ARRAY) && version.type == NBT_INT &&
        nbt_integer(&version, INT32_MIN, INT32_MAX) == 1) {
        return "a Sponge schematic of version 1; " RESAVE;
    }
    return nbt_has(root, "Blocks", NBT_BYTE_ARRAY) ? "an MCEdit schematic (.schematic); " RESAVE
           : nbt_has(root, "Data", NBT_COMPOUND)   ? "a world's level.dat; " CUT_OUT
           : nbt_has(root, "size_x", NBT_SHORT)    ? "a Structurize blueprint (.blueprint)"
                                                   : NULL;
}
