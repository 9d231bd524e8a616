/* Content files as bytes, before anything is made of them. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

enum { SOURCE_SIZE_MAX = 1 << 20, SOURCE_FILES_MAX = 4096 };

#define MANIFEST_FILE "mod.yaml"

/* The stock game. Mods, each followed by its with/ folders, and then the host's content folders,
 * are numbered after it. */
enum { DEFAULT_FOLDER = 0, FOLDERS_MAX = 512 };

/* A bit for each. */
typedef struct {
    uint64_t bits[FOLDERS_MAX / 64];
} FolderSet;

typedef struct {
    char *name; /* within a content folder, in lower case: "multiblocks/coke_oven.yaml" */
    char *path; /* where a reader of an error message finds it */
    Buffer text;
    int folder;
    TextList origins; /* of a text made from other files: the "path:line" of each line */
    FolderSet needs;  /* the mods that its folder needs, itself or through others */
    bool is_of_mod;   /* rather than of the stock game or a content folder */
} Source;

/* Sorted by name, then by folder. */
typedef ARRAY(Source) Sources;

bool source_read(const char *path, Source *source, Error *error);
/* The same with another limit than SOURCE_SIZE_MAX. */
bool source_read_up_to(const char *path, size_t mib_max, Source *source, Error *error);
Source source_copy(const Source *source);
void source_free(Source *source);
/* The file's name without its folder and ending. The caller frees it. */
char *source_stem(const Source *source);
/* A picture defines the tile of its name, and its document is empty. */
bool source_is_picture(const Source *source);

/* Whether it may change what the other defines: that of the stock game, of a mod that it needs, or
 * of its own folder. */
bool source_reaches(const Source *source, const Source *other);

/* Takes the source, which replaces one of the same name and folder. */
void sources_add(Sources *sources, Source source);
/* After ARRAY_PUSH has been used instead. */
void sources_sort(Sources *sources);
/* Adds a copy to the default folder, by the same rule. */
void sources_put(Sources *sources, const char *name, const char *path, Bytes text);
/* The last folder's file of that name, or NULL. */
const Source *sources_find(const Sources *sources, const char *name);
void sources_free(Sources *sources);

/* Adds a folder's YAML files and assets, as those of folder `number`. Logs the others, but for
 * those that are incidental or put aside, and refuses YAML that would never be read. */
bool content_folder_read(const char *folder, int number, Sources *sources, Error *error);
/* The same for a mod, with its mod.yaml and its Lua, and without its tests/. It refuses a link that
 * leads out of the folder. */
bool mod_folder_read(const char *folder, Sources *sources, Error *error);
