#include "server/content/generation/generator_names.h"

#include "server/content/files/definitions.h"
#include "server/content/generation/piece_kinds.h"
#include "server/content/generation/worldgen_rules.h"

static bool has_hosts_files(const Sources *sources) {
    ARRAY_EACH (i, sources) {
        const Source *source = &sources->items[i];
        if (source->folder != DEFAULT_FOLDER && file_is_read_by(source->name, READER_GENERATOR)) {
            return true;
        }
    }
    return false;
}

/* Ends the list. */
static void add_hosts(const Definitions *definitions, DefinitionKind kind, TextList *names) {
    size_t stock_count = names->count;
    EACH_DEFINITION(it, definitions, kind) {
        bool is_new = !it->is_default && block_word_is_valid(it->name);
        for (size_t i = 0; i < stock_count; i++) {
            is_new = is_new && strcmp(names->items[i], it->name) != 0;
        }
        if (is_new) {
            ARRAY_PUSH(names, text_copy(it->name));
        }
    }
    ARRAY_PUSH(names, NULL);
}

GeneratorNames generator_names_read(const Sources *sources) {
    GeneratorNames names = {{0}};
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        ARRAY_PUSH(&names.biomes, text_copy(biome_names[biome]));
    }
    for (PieceKind kind = 0; kind < PIECE_LAMP; kind++) {
        ARRAY_PUSH(&names.buildings, text_copy(stock_piece_kinds.items[kind].name));
    }
    Definitions definitions = {0};
    if (has_hosts_files(sources)) {
        names.is_partial = !definitions_open(&definitions, sources, READER_GENERATOR, &names.fault);
    }
    add_hosts(&definitions, DEFINITION_BIOME, &names.biomes);
    add_hosts(&definitions, DEFINITION_BUILDING, &names.buildings);
    add_hosts(&definitions, DEFINITION_LOOT_TABLE, &names.hosts_loot_tables);
    definitions_free(&definitions);
    return names;
}

void generator_names_free(GeneratorNames *names) {
    text_list_free(&names->biomes);
    text_list_free(&names->buildings);
    text_list_free(&names->hosts_loot_tables);
}
