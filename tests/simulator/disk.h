/* A disk in memory. Reads see every write, but only a sync makes a write last through a loss of
 * power. Results are SQLite's codes. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"

typedef enum { FILE_WORLD, FILE_LOG, FILE_COUNT } FileId;
typedef enum { FAULT_NONE, FAULT_FULL, FAULT_WRITE, FAULT_SYNC, FAULT_COUNT } Fault;

/* Without bytes, it cuts the file at `offset`. */
typedef struct {
    size_t offset;
    Buffer bytes;
} Write;

typedef struct {
    bool exists;
    Buffer cached, lasting;
    ARRAY(Write) unsynced;
} DiskFile;

typedef struct {
    int64_t failed_calls[FAULT_COUNT];
    int64_t sectors_dropped, sectors_torn;
} DiskTally;

typedef struct {
    DiskFile files[FILE_COUNT];
    uint64_t random;
    DiskTally *tally;
    Fault fault;
    bool ignores_sync;

    /* The server dies in this many more changes to that file; with 0, in none. From then on
     * nothing changes, and every call fails. */
    int fuse;
    FileId fuse_file;
    bool fuse_waits_for_sync, is_cut_off;
} Disk;

int disk_write(Disk *disk, FileId id, size_t offset, Bytes bytes);
int disk_truncate(Disk *disk, FileId id, size_t size);
int disk_sync(Disk *disk, FileId id);
int disk_delete(Disk *disk, FileId id);

/* Each unsynced sector is kept, dropped or torn, in no order. */
void disk_lose_power(Disk *disk);
void disk_free(Disk *disk);
