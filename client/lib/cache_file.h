/* Bytes by key, in one file of bounded size: a header, a table of keys, and a ring in which new
 * bytes overwrite the oldest. Nothing read from it is trusted until it matches its hash, so damage,
 * a failed write or another process's writes can only lose entries. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"

enum { CACHE_FILE_MIN_MIB = 1, CACHE_FILE_MAX_MIB = 1024 };

/* A zeroed one is closed. */
typedef struct {
    FILE *stream;
    uint64_t bucket_count, ring_start, ring_size;
} CacheFile;

typedef struct {
    uint64_t key, hash;
    uint64_t at; /* how many bytes the ring had taken before, in all its laps */
    uint64_t size;
} CacheEntry;

/* Creates it, or empties one of another size. False if it cannot be written, or is some other kind
 * of file, which is left as it is. */
bool cache_file_open(CacheFile *file, const char *path, int mib);
void cache_file_close(CacheFile *file);

bool cache_file_find(CacheFile *file, uint64_t key, CacheEntry *entry);
/* Replaces what `out` holds. False if the bytes are no longer there. */
bool cache_file_read(CacheFile *file, const CacheEntry *entry, Buffer *out);
/* False if they were not kept. */
bool cache_file_put(CacheFile *file, uint64_t key, Bytes bytes);
