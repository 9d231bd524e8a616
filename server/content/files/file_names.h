/* What a file's name says of it, in the folders that hosts fill. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The path in lower case, ending in .yaml; NULL unless it ends in .yaml or .yml. The caller frees
 * it. */
char *file_name_as_yaml(const char *path);
/* The path in lower case; NULL unless it is where clients' assets are, and of their kind. The
 * caller frees it. */
char *file_name_as_asset(const char *path, size_t start); /* of its content folder's part */
/* Whether nobody expects it to be read: a hidden file, what an editor or a system leaves behind,
 * or a README, a licence and the like. `name` has no folder. */
bool file_name_is_incidental(const char *name);
/* Whether a person or a package has put it aside: mine.yaml.off, or a folder named disabled. */
bool file_name_is_put_aside(const char *name, bool is_folder);
bool file_name_is_archive(const char *name);
bool file_name_is_script(const char *name);
/* Why a file is not read where YAML is wanted, and what to do about it. */
const char *file_name_advice(const char *name);
/* Whether it is YAML to which an editor has added an ending: mine.yaml.txt. */
bool file_name_hides_yaml(const char *name);

/* A mod's content in with/NAME/ counts only where the mod NAME is there. */
#define WITH_FOLDER "with/"
/* The size of that start of a path within a mod, or 0. */
size_t file_name_with_size(const char *path);
