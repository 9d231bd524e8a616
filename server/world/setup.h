/* Opens a world: its content, its profile and generator, and its file. */
#pragma once

#include "server/content/content.h"
#include "server/content/loot.h"
#include "server/content/mods/mods.h"
#include "server/content/settings.h"
#include "server/world/ore_mask.h"
#include "server/worldgen/generator.h"
#include "storage/tables/header_rows.h"

typedef enum {
    SETUP_READ,  /* an existing world, which may be in use; or, with no folder, a seed alone */
    SETUP_SERVE, /* locks the world for writing, and creates it if it is absent */
} SetupPurpose;

typedef struct {
    Content content;
    Profile profile;
    Loot loot;
    OreMask ore_mask;
    Generator *generator;
    int workers;
    char *path;         /* of the world file; NULL for a seed alone */
    Database *database; /* NULL likewise */
    int lock;
    bool created;
    Mods *mods; /* that the content came from */
} Setup;

/* Nothing is created unless the content and the choice are right. The setup must not move, and the
 * caller closes it, on failure too. */
ExitStatus setup_open(Setup *setup, const WorldChoice *choice, SetupPurpose purpose, Error *error);
/* The same, with mods that have been read already, which it holds. */
ExitStatus setup_open_with(Setup *setup, const WorldChoice *choice, Mods *mods,
                           SetupPurpose purpose, Error *error);
void setup_close(Setup *setup);

/* Of a file or folder that is installed with the program. NULL on failure; the caller frees it. */
char *setup_installed_path(const char *name, Error *error);
/* mods_read, for the installed game, the choice's mods and content folders, and `plugins`, which
 * may be NULL. */
Mods *setup_read_mods(const WorldChoice *choice, const Sources *plugins, Error *error);
/* Fills in a zeroed header as a new world would store the profile. */
void setup_describe_profile(const Profile *profile, Header *header);
