/* The key `was`, with which a block or an item lists its former names. */
#pragma once

#include "server/content/files/definitions.h"

/* The definitions that have the key, the host's first. */
typedef ARRAY(const Definition *) Renames;

/* Fails the document of one that claims a name which is in use or claimed already, unless that is
 * a default's against the host's. The caller frees the result. */
Renames renames_read(const Definitions *definitions, DefinitionKind kind);
/* The definition that was called so, or NULL. */
const Definition *renames_find(const Renames *renames, const char *former_name);
/* Whether the caller must leave out this default, as the host has renamed what had its name. */
bool renames_displace(const Renames *renames, const Definition *definition);
