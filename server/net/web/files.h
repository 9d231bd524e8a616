/* The files of the browser client, in memory. Nothing else on the disk is ever served. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef struct {
    char *name; /* within the folder, without .gz: "font/4.bin" */
    const char *type;
    Buffer stored;
    Buffer plain; /* of one that is gzipped, once somebody has needed it */
    bool is_gzipped;
    size_t plain_size;
    uint64_t hash; /* of `stored` */
} WebFile;

typedef ARRAY(WebFile) WebFiles;

/* Reads those of known types, in the folder and in its folders. NAME.gz takes the place of NAME.
 * What cannot be read, or is past the limits, is logged and left out. The folder may be absent. */
void web_files_load(const char *folder, WebFiles *files);
WebFile *web_files_find(const WebFiles *files, const char *name);
/* Fills `plain`, which all who download it then share. False if it is damaged. */
bool web_file_unzip(WebFile *file);
void web_files_free(WebFiles *files);
