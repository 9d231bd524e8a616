/* A mod's settings: what its mod.yaml declares, and what the host makes of them. */
#pragma once

#include <jansson.h>

#include "server/content/files/document.h"

/* A zeroed one has none. Both are objects, by the settings' names. */
typedef struct {
    json_t *values;
    json_t *rules; /* each with a `sample` of its type, and perhaps `min`, `max` or `choices` */
} ModSettings;

/* From the mapping `settings` of a mod.yaml. */
void mod_settings_declare(ModSettings *settings, Node declarations);
void mod_settings_free(ModSettings *settings);

/* From a mapping of names to values. */
void mod_settings_read(ModSettings *settings, Node values);
/* The items of a list are parted by commas. */
bool mod_settings_set(ModSettings *settings, const char *name, const char *text, Error *error);
