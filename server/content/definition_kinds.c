#include "server/content/definition_kinds.h"

#include <string.h>

#include "protocol/base/text.h"

/* clang-format off */
const DefinitionKindInfo definition_kinds[KIND_COUNT] = {
    [KIND_TILE]         = {"tile",       READER_GAME,      "tiles/",        NAMED_BY_WORD, "tiles"},
    [KIND_BLOCK]        = {"block",      READER_GAME,      "blocks/",       NAMED_BY_WORD, "blocks"},
    [KIND_ITEM]         = {"item",       READER_GAME,      "items/",        NAMED_BY_WORD, "items"},
    [KIND_RECIPE]       = {"recipe",     READER_GAME,      "recipes/",      NAMED_BY_WORD, "recipes"},
    [KIND_STATION]      = {"station",    READER_GAME,      "stations/",     NAMED_BY_FILE, "stations"},
    [KIND_MULTIBLOCK]   = {"machine",    READER_GAME,      "multiblocks/",  NAMED_BY_FILE, "multiblocks"},
    [KIND_STRUCTURE]    = {"structure",  READER_GAME,      "structures/",   NAMED_BY_FILE, "structures"},
    [KIND_BUILDING]     = {"building",   READER_GENERATOR, "buildings/",    NAMED_BY_FILE},
    [KIND_LOOT_TABLE]   = {"loot table", READER_GENERATOR, "loot.yaml",     NAMED_BY_WORD, "loot"},
    [KIND_NOISE]        = {"noise",      READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, NULL,    "noises"},
    [KIND_BIOME]        = {"biome",      READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, NULL,    "biomes"},
    [KIND_TREE]         = {"tree",       READER_GENERATOR, "worldgen.yaml", NAMED_BY_WORD, "trees", "trees"},
    [KIND_VEIN]         = {"vein",       READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, "veins", "veins"},
    [KIND_WORLDGEN_KEY] = {"key",        READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT},
    [KIND_IMPORT_BLOCK] = {"row",        READER_IMPORT,    "import/",       NAMED_BY_TEXT, "import_blocks", "blocks"},
    [KIND_IMPORT_STATE] = {"row",        READER_IMPORT,    "import/",       NAMED_BY_TEXT, "import_states", "states"},
    [KIND_IMPORT_KEY]   = {"key",        READER_IMPORT,    "import/",       NAMED_BY_TEXT},
};
/* clang-format on */

bool place_holds(const char *place, const char *file) {
    return strchr(place, '/') ? text_starts_with(file, place) && !strchr(file + strlen(place), '/')
                              : strcmp(file, place) == 0;
}

bool file_is_read_by(const char *file, DefinitionReader reader) {
    for (DefinitionKind kind = 0; kind < KIND_COUNT; kind++) {
        if (place_holds(definition_kinds[kind].place, file)) {
            return definition_kinds[kind].reader == reader;
        }
    }
    return false;
}
