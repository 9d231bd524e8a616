/* What players are shown of each item, block, creature and machine, in each language. */
#pragma once

#include "protocol/wire/display_names.h"
#include "server/content/assets/assets.h"
#include "server/content/creatures/creature_kinds.h"
#include "server/content/language/translations.h"

/* A zeroed one is empty. */
typedef struct {
    Translations translations;
    DisplayNames sources; /* of everything that is defined, sorted */
    ARRAY(int) folders;   /* of each of those: whose text it is */
} Names;

/* What there is to name. */
typedef struct {
    const BlockTable *blocks;
    const ItemTable *items;
    const CreatureKinds *creatures;
} Nameables;

/* Adds an asset for each language. The caller frees the names, on failure too. */
bool names_load(const Sources *sources, const Definitions *definitions, Nameables things,
                Names *names, Assets *assets, Error *error);
void names_free(Names *names);

/* NULL if no such thing is defined. */
const char *names_shown(const Names *names, NameKind kind, const char *name, Language language);
