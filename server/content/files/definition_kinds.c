#include "server/content/files/definition_kinds.h"

#include <string.h>

#include "base/text.h"

const DefinitionKindInfo definition_kinds[DEFINITION_KIND_COUNT] = {
    [DEFINITION_TILE] = {"tile", READER_GAME, "tiles/", NAMED_BY_WORD, "tiles"},
    [DEFINITION_BLOCK] = {"block", READER_GAME, "blocks/", NAMED_BY_WORD, "blocks"},
    [DEFINITION_ITEM] = {"item", READER_GAME, "items/", NAMED_BY_WORD, "items"},
    [DEFINITION_RECIPE] = {"recipe", READER_GAME, "recipes/", NAMED_BY_WORD, "recipes"},
    [DEFINITION_STATION] = {"station", READER_GAME, "stations/", NAMED_BY_FILE, "stations"},
    [DEFINITION_MULTIBLOCK] = {"machine", READER_GAME, "multiblocks/", NAMED_BY_FILE,
                               "multiblocks"},
    [DEFINITION_MATERIAL] = {"material", READER_GAME, "materials/", NAMED_BY_WORD},
    [DEFINITION_MODEL] = {"model", READER_GAME, "models/", NAMED_BY_FILE},
    [DEFINITION_STRUCTURE] = {"structure", READER_GAME, "structures/", NAMED_BY_FILE, "structures"},
    [DEFINITION_CREATURE] = {"creature", READER_GAME, "creatures/", NAMED_BY_FILE, "creatures"},
    [DEFINITION_TRADE] = {"trade", READER_GAME, "trades/", NAMED_BY_WORD, "trades"},
    [DEFINITION_BUILDING] = {"building", READER_GENERATOR, "buildings/", NAMED_BY_FILE},
    [DEFINITION_LOOT_TABLE] = {"loot table", READER_GENERATOR, "loot.yaml", NAMED_BY_WORD, "loot"},
    [DEFINITION_NOISE] = {"noise", READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, NULL,
                          "noises"},
    [DEFINITION_BIOME] = {"biome", READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, NULL,
                          "biomes"},
    [DEFINITION_TREE] = {"tree", READER_GENERATOR, "worldgen.yaml", NAMED_BY_WORD, "trees",
                         "trees"},
    [DEFINITION_VEIN] = {"vein", READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT, "veins",
                         "veins"},
    [DEFINITION_SCATTERED] = {"scattered structure", READER_GENERATOR, "worldgen.yaml",
                              NAMED_BY_WORD, "scattered_structures", "structures"},
    [DEFINITION_WORLDGEN_KEY] = {"key", READER_GENERATOR, "worldgen.yaml", NAMED_BY_TEXT},
    [DEFINITION_TRANSLATION] = {"text", READER_TRANSLATIONS, "translations/", NAMED_BY_TEXT},
    [DEFINITION_IMPORT_BLOCK] = {"row", READER_IMPORT, "import/", NAMED_BY_TEXT, "import_blocks",
                                 "blocks"},
    [DEFINITION_IMPORT_STATE] = {"row", READER_IMPORT, "import/", NAMED_BY_TEXT, "import_states",
                                 "states"},
    [DEFINITION_IMPORT_KEY] = {"key", READER_IMPORT, "import/", NAMED_BY_TEXT},
};

KindKey definition_kind_key(DefinitionKind kind) {
    const DefinitionKindInfo *it = &definition_kinds[kind];
    const char *name = it->removal_key ? it->removal_key : it->section ? it->section : it->place;
    KindKey key;
    text_print(key.text, sizeof key.text, "%.*s", (int)strcspn(name, "./"), name);
    return key;
}

bool place_holds(const char *place, const char *file) {
    size_t stem = strcspn(place, "./");
    return strcmp(file, place) == 0 ||
           (strncmp(file, place, stem) == 0 && file[stem] == '/' && !strchr(file + stem + 1, '/'));
}

bool file_is_read_by(const char *file, DefinitionReader reader) {
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++) {
        if (place_holds(definition_kinds[kind].place, file)) {
            return definition_kinds[kind].reader == reader;
        }
    }
    return false;
}
