/* Content files as bytes, before anything is made of them. */
#pragma once

#include "protocol/base/array.h"
#include "protocol/base/bytes.h"
#include "protocol/base/error.h"

enum { SOURCE_SIZE_MAX = 1 << 20, SOURCE_FILES_MAX = 4096 };

typedef struct {
    char *name; /* within a content folder, in lower case: "multiblocks/coke_oven.yaml" */
    char *path; /* where a reader of an error message finds it */
    Buffer text;
} Source;

/* Sorted by name. */
typedef ARRAY(Source) Sources;

bool source_read(const char *path, Source *source, Error *error);
/* The same with another limit than SOURCE_SIZE_MAX. */
bool source_read_up_to(const char *path, size_t mib_max, Source *source, Error *error);
void source_free(Source *source);
/* The file's name without its folder and ending. The caller frees it. */
char *source_stem(const Source *source);

/* Adds a content folder's YAML files; one replaces an earlier file of the same name. */
bool sources_read_folder(Sources *sources, const char *folder, Error *error);
/* Adds a copy, by the same rule. */
void sources_put(Sources *sources, const char *name, const char *path, Bytes text);
const Source *sources_find(const Sources *sources, const char *name);
void sources_free(Sources *sources);
