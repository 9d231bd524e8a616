/* What `hamlet import` tells of its work: all that it replaced, and all that it left out. */
#pragma once

#include <jansson.h>

#include "server/tools/import/import_translation.h"

json_t *import_reply(const StructureFile *file, const ImportTranslation *translation,
                     const BlockTable *blocks);
