/* The kinds of thing that content defines by name, and where in a content folder each is found. */
#pragma once

#include <stdbool.h>

typedef enum {
    DEFINITION_TILE,
    DEFINITION_BLOCK,
    DEFINITION_ITEM,
    DEFINITION_RECIPE,
    DEFINITION_STATION,
    DEFINITION_MULTIBLOCK,
    DEFINITION_MATERIAL,
    DEFINITION_MODEL,
    DEFINITION_STRUCTURE,
    DEFINITION_CREATURE,
    DEFINITION_TRADE,
    DEFINITION_BUILDING,
    DEFINITION_LOOT_TABLE,
    DEFINITION_NOISE,
    DEFINITION_BIOME,
    DEFINITION_TREE,
    DEFINITION_VEIN,
    DEFINITION_SCATTERED,
    DEFINITION_WORLDGEN_KEY,
    DEFINITION_IMPORT_BLOCK,
    DEFINITION_IMPORT_STATE,
    DEFINITION_IMPORT_KEY,
    DEFINITION_TRANSLATION,
    DEFINITION_KIND_COUNT
} DefinitionKind;

/* Who reads a kind. Each opens only its own files, so a fault in the others' does not stop it. */
typedef enum { READER_GAME, READER_GENERATOR, READER_IMPORT, READER_TRANSLATIONS } DefinitionReader;

typedef enum {
    NAMED_BY_WORD, /* a key, as node_word takes it */
    NAMED_BY_TEXT, /* a key, which the loader checks */
    NAMED_BY_FILE, /* the whole file is one definition */
} Naming;

typedef struct {
    const char *noun;
    DefinitionReader reader;
    const char *place; /* a file, or a folder with its slash */
    Naming naming;
    const char *removal_key; /* in remove.yaml; NULL if every default is needed */
    /* The key of the file under which they stand. A place's row without one has its other keys. */
    const char *section;
} DefinitionKindInfo;

#define REMOVALS_FILE "remove.yaml"
#define EXTENSIONS_FILE "extend.yaml"

extern const DefinitionKindInfo definition_kinds[DEFINITION_KIND_COUNT];

/* What the kind goes by in extend.yaml and remove.yaml. */
typedef struct {
    char text[32];
} KindKey;

KindKey definition_kind_key(DefinitionKind kind);

/* Whether the file of that name, within a content folder, is the place or lies directly in it.
 * A place that is a file, such as loot.yaml, also has the folder of its name. */
bool place_holds(const char *place, const char *file);
bool file_is_read_by(const char *file, DefinitionReader reader);
