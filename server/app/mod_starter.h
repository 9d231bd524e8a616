/* The files that a maker starts from. */
#pragma once

#include "server/plugin/plugins.h"

/* A small mod, in a folder that is absent or empty. */
bool mod_starter_write(const char *folder, Error *error);
/* The stubs and schemas in its .hamlet, and where it has none, the editors' settings for them. */
bool mod_starter_write_stubs(const char *folder, const ApiPart *const *api, Error *error);
