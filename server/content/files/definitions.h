/* Which definition of each name is in force. The defaults come first; a mod or a host's folder
 * replaces, extends or removes them by name, whatever its files are called, and removes or extends
 * those of the mods that it needs. Two others never share a name.
 * Loaders read the winners from here, and let a default that does not fit give way
 * (node_gives_way), so that no new default can stop a host's server. */
#pragma once

#include "server/content/files/definition_kinds.h"
#include "server/content/files/drafts.h"

typedef struct {
    DefinitionKind kind;
    char *name; /* in lower case */
    /* Both are the root, where the file is the definition. An extended value has an origin. */
    Node key, value;
    bool is_default;
    bool in_force; /* neither replaced nor removed */
    const Source *remover;
} Definition;

typedef ARRAY(Document *) Documents;

typedef struct {
    /* In the order of their files' names, then of the folders, then as written. */
    ARRAY(Definition) all;
    ARRAY(Definition *) by_name;
    Documents documents;
    ARRAY(Definition) machine_recipes; /* those with `in`, which become parts of their machines */
    Documents changes;                 /* each extend.yaml and remove.yaml */
    Drafts drafts;
} Definitions;

/* Opens the files of the reader's kinds. The sources outlast the definitions, which the caller
 * frees, on failure too. */
bool definitions_open(Definitions *definitions, const Sources *sources, DefinitionReader reader,
                      Error *error);
void definitions_free(Definitions *definitions);

/* The next in force after `previous`, or the first after NULL. There is none after one that failed.
 */
const Definition *definitions_next(const Definitions *definitions, DefinitionKind kind,
                                   const Definition *previous);
/* False if reading any of them has failed. */
bool definitions_check(const Definitions *definitions, Error *error);

#define EACH_DEFINITION(it, definitions, kind)                                                     \
    for (const Definition *it = NULL; /* NOLINT(bugprone-macro-parentheses) */                     \
         ((it) = definitions_next(definitions, kind, it));)

/* The default of that name, in force or not; or NULL. */
const Definition *definitions_default(const Definitions *definitions, DefinitionKind kind,
                                      const char *name);
/* That of a mod or the host which is in force under that name, or NULL. */
const Definition *definitions_hosts(const Definitions *definitions, DefinitionKind kind,
                                    const char *name);

/* node_gives_way, for a whole definition. */
bool definition_gives_way(const Definition *definition);

/* In extending.c. The last step of opening them. What is wrong fails its document. */
void definitions_extend(Definitions *definitions, const Sources *sources, DefinitionReader reader);
