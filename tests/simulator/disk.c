#include "tests/simulator/disk.h"

#include <sqlite3.h>
#include <string.h>

#include "tests/simulator/chance.h"

enum { SECTOR = 512 };

static void resize(Buffer *file, size_t size) {
    if (size > file->size) {
        size_t more = size - file->size;
        memset(buffer_extend(file, more), 0, more);
    }
    file->size = size;
}

static void put(Buffer *file, size_t offset, Bytes bytes) {
    resize(file, bytes.size ? MAX_OF(file->size, offset + bytes.size) : offset);
    if (bytes.size) {
        memcpy(file->data + offset, bytes.data, bytes.size);
    }
}

static void change(DiskFile *file, size_t offset, Bytes bytes) {
    Write write = {offset};
    buffer_append(&write.bytes, bytes.data, bytes.size);
    ARRAY_PUSH(&file->unsynced, write);
    put(&file->cached, offset, bytes);
}

static void forget_unsynced(DiskFile *file) {
    ARRAY_EACH (i, &file->unsynced) {
        buffer_free(&file->unsynced.items[i].bytes);
    }
    ARRAY_FREE(&file->unsynced);
}

static void file_free(DiskFile *file) {
    forget_unsynced(file);
    buffer_free(&file->cached);
    buffer_free(&file->lasting);
    file->exists = false;
}

static bool dies_now(Disk *disk, FileId id, bool syncing) {
    bool burns = id == disk->fuse_file && (syncing || !disk->fuse_waits_for_sync);
    disk->is_cut_off |= burns && disk->fuse && --disk->fuse == 0;
    return disk->is_cut_off;
}

/* A failing disk still works at times, so that errors fall on every step of a commit. */
static bool fails(Disk *disk, Fault fault, int odds) {
    bool failed = disk->fault == fault && one_in(&disk->random, odds);
    disk->tally->failed_calls[fault] += failed;
    return failed;
}

int disk_write(Disk *disk, FileId id, size_t offset, Bytes bytes) {
    DiskFile *file = &disk->files[id];
    if (disk->is_cut_off) {
        return SQLITE_IOERR_WRITE;
    }
    int result = SQLITE_OK;
    if (dies_now(disk, id, false) || fails(disk, FAULT_WRITE, 6)) {
        result = SQLITE_IOERR_WRITE;
    } else if (fails(disk, FAULT_FULL, offset + bytes.size > file->cached.size ? 1 : 4)) {
        result = SQLITE_FULL; /* a file system that copies on write needs room to overwrite, too */
    }
    if (result != SQLITE_OK) {
        bytes.size = (size_t)between(&disk->random, 0, (int)bytes.size);
    }
    if (bytes.size) {
        change(file, offset, bytes);
    }
    return result;
}

int disk_truncate(Disk *disk, FileId id, size_t size) {
    if (dies_now(disk, id, false) || fails(disk, FAULT_WRITE, 6)) {
        return SQLITE_IOERR_TRUNCATE;
    }
    change(&disk->files[id], size, (Bytes){0});
    return SQLITE_OK;
}

int disk_sync(Disk *disk, FileId id) {
    DiskFile *file = &disk->files[id];
    if (dies_now(disk, id, true) || fails(disk, FAULT_SYNC, 2)) {
        return SQLITE_IOERR_FSYNC;
    }
    if (!disk->ignores_sync) {
        ARRAY_EACH (i, &file->unsynced) {
            const Write *write = &file->unsynced.items[i];
            put(&file->lasting, write->offset, buffer_bytes(&write->bytes));
        }
        forget_unsynced(file);
    }
    return SQLITE_OK;
}

int disk_delete(Disk *disk, FileId id) {
    if (dies_now(disk, id, false)) {
        return SQLITE_IOERR_DELETE;
    }
    file_free(&disk->files[id]);
    return SQLITE_OK;
}

/* Bytes outside the write are never harmed, as SQLite assumes by default. */
static void keep_some(Disk *disk, Buffer *lasting, const Write *write, int loss_percent) {
    if (write->bytes.size == 0 && between(&disk->random, 1, 100) > loss_percent) {
        resize(lasting, write->offset);
    }
    for (size_t at = 0, size; at < write->bytes.size; at += size) {
        size = MIN_OF(write->bytes.size - at, SECTOR - (write->offset + at) % SECTOR);
        Bytes kept = {write->bytes.data + at, size};
        if (between(&disk->random, 1, 100) <= loss_percent) {
            bool torn = loss_percent < 100 && one_in(&disk->random, 3);
            kept.size = torn ? (size_t)between(&disk->random, 0, (int)size - 1) : 0;
            ++*(kept.size ? &disk->tally->sectors_torn : &disk->tally->sectors_dropped);
        }
        if (kept.size) {
            put(lasting, write->offset + at, kept);
        }
    }
}

void disk_lose_power(Disk *disk) {
    static const int loss_percents[] = {0, 2, 50, 100};
    for (DiskFile *file = disk->files; file < disk->files + FILE_COUNT; file++) {
        int loss_percent = ANY_OF(&disk->random, loss_percents);
        ARRAY_EACH (i, &file->unsynced) {
            keep_some(disk, &file->lasting, &file->unsynced.items[i], loss_percent);
        }
        forget_unsynced(file);
        file->cached.size = 0;
        buffer_append(&file->cached, file->lasting.data, file->lasting.size);
    }
}

void disk_free(Disk *disk) {
    for (FileId id = 0; id < FILE_COUNT; id++) {
        file_free(&disk->files[id]);
    }
}
