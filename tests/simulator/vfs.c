#include "tests/simulator/vfs.h"

#include <sqlite3.h>
#include <string.h>

#include "tests/simulator/chance.h"

typedef struct {
    sqlite3_file base;
    FileId id;
    bool is_read_only, is_locked, maps_index;
    unsigned shared, exclusive; /* its locks on the index, a bit for each */
} Handle;

static Disk *disk;
static ARRAY(Handle *) handles;
/* The log's index is shared memory, which does not outlast its last user. */
static ARRAY(void *) index_regions;

static int file_close(sqlite3_file *file) {
    ARRAY_REMOVE(&handles, (Handle *)file);
    return SQLITE_OK;
}

static const Buffer *contents(sqlite3_file *file) {
    return &disk->files[((Handle *)file)->id].cached;
}

static int file_read(sqlite3_file *file, void *out, int size, sqlite3_int64 offset) {
    int64_t there = CLAMP((int64_t)contents(file)->size - offset, 0, size);
    if (there) {
        memcpy(out, contents(file)->data + offset, (size_t)there);
    }
    memset((char *)out + there, 0, (size_t)(size - there));
    return there == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int file_write(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    return disk_write(disk, ((Handle *)file)->id, (size_t)offset, (Bytes){data, (size_t)size});
}

static int file_truncate(sqlite3_file *file, sqlite3_int64 size) {
    return disk_truncate(disk, ((Handle *)file)->id, (size_t)size);
}

static int file_sync(sqlite3_file *file, int flags) {
    (void)flags;
    return disk_sync(disk, ((Handle *)file)->id);
}

static int file_size(sqlite3_file *file, sqlite3_int64 *size) {
    *size = (sqlite3_int64)contents(file)->size;
    return SQLITE_OK;
}

/* With a log, more than a shared lock is only asked for to learn whether one is the last. */
static int file_lock(sqlite3_file *file, int level) {
    Handle *own = (Handle *)file;
    for (size_t i = 0; i < handles.count && level > SQLITE_LOCK_SHARED; i++) {
        if (own->is_read_only || (handles.items[i] != own && handles.items[i]->is_locked)) {
            return SQLITE_BUSY;
        }
    }
    own->is_locked = true;
    return SQLITE_OK;
}

static int file_unlock(sqlite3_file *file, int level) {
    ((Handle *)file)->is_locked = level > SQLITE_LOCK_NONE;
    return SQLITE_OK;
}

static int file_is_reserved(sqlite3_file *file, int *reserved) {
    (void)file;
    *reserved = false;
    return SQLITE_OK;
}

static int file_control(sqlite3_file *file, int operation, void *argument) {
    (void)file, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

/* These two answer as SQLite's own VFS does on Linux. */
static int file_sector_size(sqlite3_file *file) {
    (void)file;
    return 4096;
}

static int file_traits(sqlite3_file *file) {
    (void)file;
    return SQLITE_IOCAP_POWERSAFE_OVERWRITE;
}

static int index_map(sqlite3_file *file, int region, int size, int extend, void volatile **out) {
    ((Handle *)file)->maps_index = true;
    while (extend && index_regions.count <= (size_t)region) {
        ARRAY_PUSH(&index_regions, memory_zeroed(1, (size_t)size));
    }
    *out = (size_t)region < index_regions.count ? index_regions.items[region] : NULL;
    return SQLITE_OK;
}

static int index_lock(sqlite3_file *file, int first, int count, int flags) {
    Handle *own = (Handle *)file;
    unsigned locks = ((1U << count) - 1) << first;
    bool alone = flags & SQLITE_SHM_EXCLUSIVE;
    if (flags & SQLITE_SHM_UNLOCK) {
        own->shared &= ~locks;
        own->exclusive &= ~locks;
        return SQLITE_OK;
    }
    ARRAY_EACH (i, &handles) {
        const Handle *other = handles.items[i];
        if (other != own && locks & (other->exclusive | (alone ? other->shared : 0))) {
            return SQLITE_BUSY;
        }
    }
    *(alone ? &own->exclusive : &own->shared) |= locks;
    return SQLITE_OK;
}

static void index_barrier(sqlite3_file *file) {
    (void)file;
}

static int index_unmap(sqlite3_file *file, int delete) {
    (void)delete;
    ((Handle *)file)->maps_index = false;
    ARRAY_EACH (i, &handles) {
        if (handles.items[i]->maps_index) {
            return SQLITE_OK;
        }
    }
    ARRAY_EACH (i, &index_regions) {
        free(index_regions.items[i]);
    }
    ARRAY_FREE(&index_regions);
    return SQLITE_OK;
}

static const sqlite3_io_methods methods = {
    2,           file_close, file_read,   file_write,       file_truncate, file_sync,
    file_size,   file_lock,  file_unlock, file_is_reserved, file_control,  file_sector_size,
    file_traits, index_map,  index_lock,  index_barrier,    index_unmap};

/* FILE_COUNT for any other, such as a rollback journal. */
static FileId file_named(const char *path) {
    const char *end = path ? strrchr(path, '.') : NULL;
    return !end                          ? FILE_COUNT
           : strcmp(end, ".db") == 0     ? FILE_WORLD
           : strcmp(end, ".db-wal") == 0 ? FILE_LOG
                                         : FILE_COUNT;
}

static int vfs_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got) {
    (void)vfs;
    FileId id = file_named(path);
    *(Handle *)file = (Handle){.id = id, .is_read_only = flags & SQLITE_OPEN_READONLY};
    if (id == FILE_COUNT) {
        return SQLITE_CANTOPEN;
    }
    disk->files[id].exists = true;
    file->pMethods = &methods;
    ARRAY_PUSH(&handles, (Handle *)file);
    if (got) {
        *got = flags;
    }
    return SQLITE_OK;
}

static int vfs_delete(sqlite3_vfs *vfs, const char *path, int sync) {
    (void)vfs, (void)sync;
    FileId id = file_named(path);
    return id == FILE_COUNT ? SQLITE_IOERR_DELETE_NOENT : disk_delete(disk, id);
}

static int vfs_access(sqlite3_vfs *vfs, const char *path, int flags, int *result) {
    (void)vfs, (void)flags;
    FileId id = file_named(path);
    *result = id != FILE_COUNT && disk->files[id].exists;
    return SQLITE_OK;
}

static int vfs_randomness(sqlite3_vfs *vfs, int size, char *out) {
    (void)vfs;
    for (int i = 0; i < size; i++) {
        out[i] = (char)next_random(&disk->random);
    }
    return size;
}

static sqlite3_vfs simulated;

void vfs_mount(Disk *mounted) {
    disk = mounted;
    simulated = *sqlite3_vfs_find(NULL);
    simulated.zName = "simulated";
    simulated.szOsFile = sizeof(Handle);
    simulated.xOpen = vfs_open;
    simulated.xDelete = vfs_delete;
    simulated.xAccess = vfs_access;
    simulated.xRandomness = vfs_randomness;
    (void)sqlite3_vfs_register(&simulated, true); /* SQLite has started, so it cannot fail */
    sqlite3_randomness(0, NULL);                  /* so that the log's salts follow from the seed */
}

void vfs_unmount(void) {
    (void)sqlite3_vfs_unregister(&simulated);
    ARRAY_FREE(&handles);
    disk = NULL;
}
