/* What the generator's files define, for the rest of the content to refer to. A world may lack some
 * of it, so those keep the names, and no numbers. */
#pragma once

#include "server/content/files/sources.h"

/* Each ends with NULL. */
typedef struct {
    TextList biomes, buildings;
    TextList hosts_loot_tables;
    bool is_partial; /* since a file has that `fault` */
    Error fault;
} GeneratorNames;

GeneratorNames generator_names_read(const Sources *sources);
void generator_names_free(GeneratorNames *names);
