/* One mod, as it was read from its folder. */
#pragma once

#include "server/content/mods/mod_settings.h"

/* The script that a mod starts with. */
#define INIT_SCRIPT "init.lua"

typedef enum {
    MOD_STOCK,   /* the game that is installed with the program */
    MOD_FOLDER,  /* a folder with a mod.yaml */
    MOD_CONTENT, /* a --content folder: no code, and its path for a name */
    MOD_PLUGIN,  /* a --plugins file: one script, and no content */
} ModKind;

typedef struct {
    ModKind kind;
    char *name, *path;
    char *version, *description; /* empty where there is no mod.yaml */
    TextList needs, optional_needs;
    ModSettings settings;
    Source manifest;   /* zeroed if it has none */
    Sources content;   /* with/ too, whether or not those mods are there */
    TextList partners; /* the mods that with/ has content for; they are among the optional needs */
    Sources scripts;   /* by their paths within the mod, in lower case: "init.lua", "lib/a.lua" */
} Mod;

/* Reads a folder of any kind but MOD_PLUGIN. The caller frees the mod, on failure too. */
bool mod_read(const char *folder, ModKind kind, Mod *mod, Error *error);
/* Of a script whose name is the plugin's. */
Mod mod_of_plugin(const Source *script);
void mod_free(Mod *mod);

/* Whether it has a mod.yaml, and so a version. */
static inline bool mod_has_manifest(const Mod *mod) {
    return mod->kind == MOD_STOCK || mod->kind == MOD_FOLDER;
}

/* "mod", "plugin" or "content folder". */
const char *mod_noun(const Mod *mod);
/* Turns the name of a file or folder into that of a mod. False if it is no valid one. */
bool mod_name_normalise(char *name);
/* Whether a file of its content is in the with/ folder of that mod; or, for NULL, in none. */
bool mod_file_is_for(const Source *file, const char *partner);
bool mod_has_partner(const Mod *mod, const char *name);
