/* The kinds of thing that content defines by name, and where in a content folder each is found. */
#pragma once

#include <stdbool.h>

typedef enum {
    KIND_TILE,
    KIND_BLOCK,
    KIND_ITEM,
    KIND_RECIPE,
    KIND_STATION,
    KIND_MULTIBLOCK,
    KIND_STRUCTURE,
    KIND_BUILDING,
    KIND_LOOT_TABLE,
    KIND_NOISE,
    KIND_BIOME,
    KIND_TREE,
    KIND_VEIN,
    KIND_WORLDGEN_KEY,
    KIND_IMPORT_BLOCK,
    KIND_IMPORT_STATE,
    KIND_IMPORT_KEY,
    KIND_COUNT
} DefinitionKind;

/* Who reads a kind. Each opens only its own files, so a fault in the others' does not stop it. */
typedef enum { READER_GAME, READER_GENERATOR, READER_IMPORT } DefinitionReader;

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
    const char *removal_key; /* in remove.yaml; NULL if every one is needed */
    /* The key of the file under which they stand. A place's row without one has its other keys. */
    const char *section;
} DefinitionKindInfo;

#define REMOVALS_FILE "remove.yaml"

extern const DefinitionKindInfo definition_kinds[KIND_COUNT];

/* Whether the file of that name, within a content folder, is the place or lies directly in it. */
bool place_holds(const char *place, const char *file);
bool file_is_read_by(const char *file, DefinitionReader reader);
