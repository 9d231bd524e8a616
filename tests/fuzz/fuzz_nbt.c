/* Minecraft's .nbt, .schem and .litematic files, plain or packed, and the translation of their
 * blocks. */
#include <zlib.h>

#include "server/tools/import/import_translation.h"
#include "tests/fuzz/fuzz.h"

static void translate(const StructureFile *file) {
    static ImportTable table;
    const BlockTable *blocks = &default_content()->blocks;
    Error error;
    ASSERT_OK(table.blocks ||
                  import_table_load(default_sources(), default_content(), &table, &error),
              &error);
    ASSERT_OK(structure_check_size(file->size, &error), &error);
    ARRAY_EACH (i, &file->palette) {
        BlockId id;
        import_table_find(&table, &file->palette.items[i], (ImportOver)(i % OVER_COUNT), &id);
        assert_true(id < blocks->count);
    }
    if (structure_volume(file->size) > 4096) {
        return;
    }
    ImportTranslation translation;
    import_translate(file, &table, true, &translation);
    for (size_t i = 0; i < structure_volume(file->size); i++) {
        assert_true(file->cells[i] <= file->palette.count);
        assert_true(translation.cells[i] <= translation.kinds.count);
    }
    json_t *reply = import_reply(file, &translation, blocks);
    assert_non_null(reply);
    json_decref(reply);
    import_translation_free(&translation);
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    int32_t palette = (int32_t)read_number(&reader, 1) % 4;
    StructureFile file;
    Error error = {""};
    bool accepted = structure_file_read(reader.rest, palette, &file, &error);
    assert_true(text_is_printable(error.message, strlen(error.message)));
    if (accepted) {
        translate(&file);
    }
    structure_file_free(&file);
    return explained(accepted, &error);
}

/* clang-format off */
#define SIZE "\11\0\4size" "\3\0\0\0\3" "\0\0\0\2" "\0\0\0\2" "\0\0\0\2"
#define PALETTE "\12\0\0\0\1" "\10\0\4Name" "\0\24minecraft:oak_stairs" \
    "\12\0\12Properties" "\10\0\6facing" "\0\4east" "\10\0\4half" "\0\3top" "\0" "\0"
#define BLOCKS "\11\0\6blocks" "\12\0\0\0\1" \
    "\11\0\3pos" "\3\0\0\0\3" "\0\0\0\1" "\0\0\0\0" "\0\0\0\1" "\3\0\5state" "\0\0\0\0" \
    "\12\0\3nbt" "\1\0\1a\7" "\2\0\1b\0\7" "\5\0\1c\0\0\0\0" "\7\0\1d\0\0\0\1\7" \
        "\14\0\1e\0\0\0\0" "\0" "\0"

static const char single[] = "\12\0\0" SIZE "\11\0\7palette" PALETTE BLOCKS "\0";
static const char several[] = "\12\0\0" SIZE "\11\0\10palettes" "\11\0\0\0\2" PALETTE PALETTE
    BLOCKS "\11\0\10entities" "\12\0\0\0\1" "\0" "\0";

#define POS(y) "\11\0\3pos" "\3\0\0\0\3" "\0\0\0\0" "\0\0\0" y "\0\0\0\0"
static const char newest[] = "\12\0\0" SIZE "\3\0\13DataVersion" "\0\0\23\210"
    "\11\0\7palette" "\12\0\0\0\2" "\10\0\0" "\0\6jigsaw" "\0"
        "\10\0\2id" "\0\10oak_door" "\12\0\12properties" "\10\0\4half" "\0\5upper" "\0" "\0"
    "\11\0\6blocks" "\12\0\0\0\2"
        POS("\0") "\3\0\5state" "\0\0\0\0"
            "\12\0\3nbt" "\10\0\13final_state" "\0\23oak_door[open=true]" "\0" "\0"
        POS("\1") "\3\0\5state" "\0\0\0\1" "\0" "\0";
static const char bare[] = "\12\0\0" SIZE "\11\0\7palette" "\10\0\0\0\1" "\0\4snow" BLOCKS "\0";

#define EDGES "\2\0\5Width" "\0\1" "\2\0\6Height" "\0\2" "\2\0\6Length" "\0\1"
#define NAMES "\12\0\7Palette" "\3\0\6jigsaw" "\0\0\0\0" "\3\0\22red_bed[part=head]" "\0\0\0\200" "\0"
#define VARINTS "\0\0\0\3" "\0\200\1"
#define FINAL "\10\0\13final_state" "\0\4sand"
#define BLOCK_ENTITY "\11\0\15BlockEntities" "\12\0\0\0\1" "\13\0\3Pos" "\0\0\0\3" "\0\0\0\0" "\0\0\0\0" "\0\0\0\0"
static const char sponge_2[] = "\12\0\11Schematic" "\3\0\7Version" "\0\0\0\2" EDGES NAMES
    "\7\0\11BlockData" VARINTS BLOCK_ENTITY FINAL "\0" "\0";
static const char sponge_3[] = "\12\0\0" "\12\0\11Schematic" "\3\0\7Version" "\0\0\0\3" EDGES
    "\12\0\6Blocks" NAMES "\7\0\4Data" VARINTS BLOCK_ENTITY "\12\0\4Data" FINAL "\0" "\0" "\0" "\0" "\0";

#define XYZ(x, y) "\3\0\1x" x "\3\0\1y" y "\3\0\1z" "\0\0\0\1"
#define REGION(name, x) "\12\0\1" name "\12\0\10Position" XYZ("\0\0\0\0", "\0\0\0\0") "\0" \
    "\12\0\4Size" XYZ(x, "\0\0\0\1") "\0" "\11\0\21BlockStatePalette" PALETTE \
    "\14\0\13BlockStates" "\0\0\0\1" "\0\0\0\0\0\0\0\0" \
    "\11\0\14TileEntities" "\12\0\0\0\1" XYZ("\0\0\0\0", "\0\0\0\0") "\0" "\0"
static const char litematic[] = "\12\0\0" "\3\0\24MinecraftDataVersion" "\0\0\23\210"
    "\12\0\7Regions" REGION("a", "\0\0\0\2") REGION("b", "\377\377\377\375") "\0" "\0";
/* clang-format on */

/* Appends a gzip member. */
static void pack(const char *bytes, size_t size, Buffer *out) {
    enum { GZIP_WINDOW = 15 + 16 };
    uint8_t packed[512];
    z_stream stream = {(Bytef *)bytes, (uInt)size, 0, packed, sizeof packed};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, GZIP_WINDOW, 1, Z_DEFAULT_STRATEGY),
                     Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    buffer_append(out, packed, stream.total_out);
    assert_int_equal(deflateEnd(&stream), Z_OK);
}

void fuzz_seeds(Seeds *seeds) {
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)single, sizeof single - 1});
    seeds_add(seeds, 1, (Bytes){(const uint8_t *)several, sizeof several - 1});
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)newest, sizeof newest - 1});
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)bare, sizeof bare - 1});
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)sponge_2, sizeof sponge_2 - 1});
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)sponge_3, sizeof sponge_3 - 1});
    seeds_add(seeds, 0, (Bytes){(const uint8_t *)litematic, sizeof litematic - 1});
    Buffer packed = {0};
    pack(single, 20, &packed);
    pack(&single[20], sizeof single - 1 - 20, &packed);
    buffer_append_text(&packed, "stray");
    seeds_add(seeds, 0, buffer_bytes(&packed));
    buffer_free(&packed);
}
