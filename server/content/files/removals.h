/* The definitions that mods and content folders do without, as their remove.yaml lists them. */
#pragma once

#include "server/content/files/definition_kinds.h"
#include "server/content/files/document.h"

typedef struct {
    DefinitionKind kind;
    char *name; /* in lower case */
    const Source *source;
    char *where; /* the file and line */
} Removal;

typedef ARRAY(Removal) Removals;

/* For the top of remove.yaml or extend.yaml. */
void node_allow_kinds(Node root);

/* The caller frees them, on failure too. */
bool removals_read(const Sources *sources, Removals *removals, Error *error);
void removals_free(Removals *removals);

/* If the error says that there is no such thing, and that is because of a removal, adds where. */
void removals_explain(const Sources *sources, Error *error);
