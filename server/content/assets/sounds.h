/* The files in sounds/, and which block or machine makes which. */
#pragma once

#include "protocol/wire/sounds.h"
#include "server/content/assets/assets.h"
#include "server/content/files/definitions.h"

/* In sound_table.c. Adds the sound table, and after it the files. The definitions have passed their
 * own loaders. */
bool sounds_load(const Sources *sources, const Definitions *definitions, const BlockTable *blocks,
                 Assets *assets, Error *error);
/* A name, or a name with a volume and a pitch. The files have been added. */
Sound sound_read(Node node, const Assets *assets);

/* In sound_files.c. */

/* NAME.ogg, NAME.1.ogg and so on are the variants of NAME. Those of a host's folder replace all the
 * defaults of that name. */
bool sound_files_load(const Sources *sources, Assets *assets, Error *error);
