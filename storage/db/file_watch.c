#include "storage/db/file_watch.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/numbers.h"
#include "base/text.h"
#include "storage/db/folder.h"
#include "storage/db/seal.h"

enum {
    CHECKPOINT_PAGES = 2000, /* a page that was written many times is copied once */
    /* The file's first pages hold the world's age, so no two checkpoints leave them alike. */
    WORLD_HEAD_BYTES = 128 << 10,
    /* The log's header is new each time that it starts over, and a frame's holds a checksum of all
     * frames up to it. */
    LOG_HEADER_BYTES = 32,
    FRAME_HEADER_BYTES = 24,
    FRAME_BYTES = FRAME_HEADER_BYTES + 4096,
    AGE_DIGITS = 18,
};

/* Some bytes of a file, as the connection left them. */
typedef struct {
    sqlite3_file *file; /* a descriptor of our own would drop SQLite's locks when it is closed */
    int size;
    int64_t offset;
    uint64_t checksum; /* 0 if they could not be read */
} Sample;

typedef struct {
    char *name;
    ino_t inode;
    Sample head;
} WatchedFile;

typedef struct {
    bool is_in_place, is_unchanged;
} FileState;

struct FileWatch {
    sqlite3 *sqlite;
    int folder, note; /* descriptors; the second is -1 if there is no lock file */
    char *first_folder;
    WatchedFile world, log;
    Sample last_frame;
    struct timespec world_modified; /* when its head was last found right */
    int checkpoint_pages, log_pages, log_pages_before;
    bool log_may_start_over; /* in the next commit */
    bool log_has_gap;        /* the last commit did not follow the one before */
    bool is_rewound;         /* the connection has forgotten commits */
    int64_t confirmed_age;
    bool can_rescue;
    Error loss;
    atomic_bool is_lost; /* set last, and the two above never change after it */
};

/* Zeroed if there is no such file. False if that cannot be told. */
static bool status_of(int folder, const char *name, struct stat *status) {
    *status = (struct stat){0};
    return fstatat(folder, name, status, 0) == 0 || errno == ENOENT || errno == ESTALE;
}

static bool is_in_place(int folder, const char *name, ino_t inode) {
    struct stat status;
    return !status_of(folder, name, &status) || status.st_ino == inode;
}

static uint64_t read_checksum(const Sample *sample) {
    uint8_t *bytes = memory_alloc((size_t)sample->size);
    int result = sample->file->pMethods->xRead(sample->file, bytes, sample->size, sample->offset);
    uint64_t checksum = result == SQLITE_OK || result == SQLITE_IOERR_SHORT_READ
                            ? checksum_of((Bytes){bytes, (size_t)sample->size}, 0)
                            : 0;
    free(bytes);
    return checksum;
}

static void sample_take(Sample *sample) {
    sample->checksum = read_checksum(sample);
}

static bool sample_holds(const Sample *sample) {
    uint64_t checksum = read_checksum(sample);
    return !checksum || !sample->checksum || checksum == sample->checksum;
}

static void sample_last_frame(FileWatch *watch, int64_t frames) {
    watch->last_frame = (Sample){watch->log.head.file, FRAME_HEADER_BYTES,
                                 LOG_HEADER_BYTES + MAX_OF(frames - 1, 0) * FRAME_BYTES};
    sample_take(&watch->last_frame);
}

static FileState world_state(FileWatch *watch) {
    struct stat status;
    if (!status_of(watch->folder, watch->world.name, &status)) {
        return (FileState){true, true};
    }
    FileState state = {status.st_ino == watch->world.inode};
    state.is_unchanged =
        memcmp(&status.st_mtim, &watch->world_modified, sizeof status.st_mtim) == 0 ||
        sample_holds(&watch->world.head);
    if (state.is_in_place && state.is_unchanged) {
        watch->world_modified = status.st_mtim;
    }
    return state;
}

static FileState log_state(const FileWatch *watch) {
    return (FileState){is_in_place(watch->folder, watch->log.name, watch->log.inode),
                       !watch->log_has_gap && !watch->is_rewound &&
                           sample_holds(&watch->log.head) && sample_holds(&watch->last_frame)};
}

static bool is_ours(FileState state) {
    return state.is_in_place && state.is_unchanged;
}

static int on_commit(void *context, sqlite3 *sqlite, const char *name, int log_pages) {
    (void)sqlite, (void)name;
    FileWatch *watch = context;
    if (watch->log_may_start_over) {
        sample_take(&watch->log.head);
    } else {
        watch->is_rewound |= log_pages <= watch->log_pages;
        watch->log_has_gap |= !sample_holds(&watch->last_frame);
    }
    watch->log_may_start_over = false;
    watch->log_pages_before = watch->log_pages;
    watch->log_pages = log_pages;
    sample_last_frame(watch, log_pages);
    return SQLITE_OK;
}

static bool watch_file(FileWatch *watch, WatchedFile *watched, int pointer_operation, off_t *size) {
    struct stat status;
    bool is_open = status_of(watch->folder, watched->name, &status) &&
                   sqlite3_file_control(watch->sqlite, "main", pointer_operation,
                                        &watched->head.file) == SQLITE_OK &&
                   watched->head.file->pMethods;
    watched->inode = status.st_ino;
    *size = status.st_size;
    if (is_open) {
        sample_take(&watched->head);
    }
    return is_open;
}

/* The world's age as the connection sees it now, or -1. It goes back if the log's index is written
 * over, which also empties the connection's cache. */
static int64_t visible_age(const FileWatch *watch) {
    sqlite3_stmt *query = NULL;
    bool is_read =
        sqlite3_prepare_v2(watch->sqlite, "SELECT age FROM state", -1, &query, NULL) == SQLITE_OK &&
        sqlite3_step(query) == SQLITE_ROW;
    int64_t age = is_read ? sqlite3_column_int64(query, 0) : -1;
    (void)sqlite3_finalize(query); /* which only repeats the step's error */
    return age;
}

static void watch_free(FileWatch *watch) {
    (void)close(watch->note); /* each may be -1 */
    (void)close(watch->folder);
    free(watch->first_folder);
    free(watch->world.name);
    free(watch->log.name);
    free(watch);
}

FileWatch *file_watch_start(sqlite3 *sqlite, const char *path, Error *error) {
    char *for_folder = text_copy(path), *for_name = text_copy(path);
    const char *folder = dirname(for_folder), *name = basename(for_name);
    FileWatch *watch = NEW(FileWatch);
    *watch = (FileWatch){sqlite,
                         open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                         -1,
                         realpath(folder, NULL),
                         {text_copy(name), .head.size = WORLD_HEAD_BYTES},
                         {text_format("%s-wal", name), .head.size = LOG_HEADER_BYTES},
                         .checkpoint_pages = CHECKPOINT_PAGES,
                         .log_may_start_over = true};
    off_t size = 0;
    /* The lock file can be deleted under a server. Not every file system locks a folder. */
    bool started = ((watch->folder >= 0 && watch->first_folder) ||
                    FAIL(error, "cannot open %s: %s", folder, strerror(errno))) &&
                   (flock(watch->folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
                    FAIL(error, "the world %s is in use by another server", folder)) &&
                   ((watch_file(watch, &watch->world, SQLITE_FCNTL_FILE_POINTER, &size) &&
                     watch_file(watch, &watch->log, SQLITE_FCNTL_JOURNAL_POINTER, &size)) ||
                    FAIL(error, "%s: SQLite cannot keep a log on this file system", path));
    free(for_folder);
    free(for_name);
    if (!started) {
        watch_free(watch);
        return NULL;
    }
    sample_last_frame(watch, size / FRAME_BYTES);
    watch->note = openat(watch->folder, LOCK_FILE, O_WRONLY | O_CLOEXEC);
    file_watch_note_age(watch, MAX_OF(visible_age(watch), 0));
    sqlite3_wal_hook(sqlite, on_commit, watch);
    return watch;
}

void file_watch_stop(FileWatch *watch) {
    if (!watch) {
        return;
    }
    file_watch_note_age(watch, watch->is_lost ? watch->confirmed_age : 0);
    sqlite3_wal_hook(watch->sqlite, NULL, NULL);
    watch_free(watch);
}

void file_watch_set_checkpoint_pages(FileWatch *watch, int pages) {
    watch->checkpoint_pages = pages;
}

/* One that fails, or is held up by a reader, leaves the log as it is and is tried again. */
static void checkpoint(FileWatch *watch, int mode) {
    (void)sqlite3_wal_checkpoint_v2(watch->sqlite, "main", mode, NULL, NULL);
    sample_take(&watch->world.head);
    watch->log_may_start_over = true;
}

/* Leaves the folder so that no later start applies a log to a file that it does not belong to. */
static void give_up(FileWatch *watch, FileState world, FileState log) {
    /* An earlier copy of this very log only ends sooner. */
    bool log_fits_our_file = is_ours(log) || (log.is_in_place && sample_holds(&watch->log.head));
    watch->can_rescue =
        world.is_unchanged && !watch->is_rewound && visible_age(watch) >= watch->confirmed_age;
    if (watch->can_rescue && log.is_unchanged) {
        checkpoint(watch, SQLITE_CHECKPOINT_TRUNCATE);
    }
    /* This option exists, and an argument of 1 is valid. */
    (void)sqlite3_db_config(watch->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if ((is_ours(world) ? !log_fits_our_file : is_ours(log)) &&
        faccessat(watch->folder, watch->world.name, F_OK, 0) == 0) {
        char *aside = text_format("%s.stray", watch->log.name);
        (void)renameat(watch->folder, watch->log.name, watch->folder, aside); /* if there is one */
        free(aside);
    }
    const WatchedFile *lost = is_ours(world) ? &watch->log : &watch->world;
    FileState state = is_ours(world) ? log : world;
    char *folder = file_watch_folder(watch);
    error_set(&watch->loss, "%s/%s was %s while the server ran", folder, lost->name,
              state.is_in_place ? "written over" : "deleted or replaced");
    free(folder);
    watch->is_lost = true;
}

bool file_watch_may_write(FileWatch *watch) {
    if (!watch->is_lost) {
        int64_t age = visible_age(watch);
        watch->is_rewound |= age >= 0 && age < watch->confirmed_age;
        FileState world = world_state(watch), log = log_state(watch);
        if (!world.is_unchanged || !log.is_unchanged) {
            give_up(watch, world, log);
        }
    }
    return !watch->is_lost;
}

bool file_watch_confirm(FileWatch *watch, Error *error) {
    if (!watch->is_lost) {
        if (watch->log_may_start_over) { /* as it does in a commit that fails, too */
            sample_take(&watch->log.head);
            sample_take(&watch->last_frame);
        }
        FileState world = world_state(watch), log = log_state(watch);
        if (!is_ours(world) || !is_ours(log)) {
            give_up(watch, world, log);
        } else if (watch->log_pages >= watch->checkpoint_pages && !watch->log_may_start_over) {
            checkpoint(watch, SQLITE_CHECKPOINT_PASSIVE);
        }
    }
    return !watch->is_lost || FAIL(error, "%s", watch->loss.message);
}

void file_watch_note_age(FileWatch *watch, int64_t age) {
    watch->confirmed_age = age;
    char text[AGE_DIGITS + 1];
    text_print(text, sizeof text, "%0*" PRId64, AGE_DIGITS, age);
    /* Neither synced nor checked: an older note only asks less of the next start. */
    (void)!pwrite(watch->note, text, AGE_DIGITS, 0);
}

int64_t file_watch_noted_age(const char *path) {
    char *copy = text_copy(path), *lock = text_format("%s/" LOCK_FILE, dirname(copy));
    char text[AGE_DIGITS + 1] = "";
    int file = open(lock, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int64_t age = read(file, text, AGE_DIGITS) == AGE_DIGITS ? strtoll(text, NULL, 10) : 0;
    (void)close(file); /* which may be -1 */
    free(lock);
    free(copy);
    return age;
}

int64_t file_watch_held_log_bytes(const FileWatch *watch) {
    return MIN_OF(watch->log_pages, watch->log_pages_before) >= watch->checkpoint_pages
               ? (int64_t)watch->log_pages * FRAME_BYTES
               : 0;
}

char *file_watch_folder(const FileWatch *watch) {
    char link[32];
    text_print(link, sizeof link, "/proc/self/fd/%d", watch->folder);
    char folder[PATH_MAX] = "";
    struct stat status;
    bool is_named = readlink(link, folder, sizeof folder - 1) > 0 &&
                    fstat(watch->folder, &status) == 0 && status.st_nlink > 0;
    return text_copy(is_named ? folder : watch->first_folder);
}

void file_watch_remove(const FileWatch *watch, const char *name) {
    (void)unlinkat(watch->folder, name, 0);
}

const char *file_watch_loss(const FileWatch *watch) {
    return watch->is_lost ? watch->loss.message : NULL;
}

bool file_watch_can_rescue(const FileWatch *watch) {
    return watch->is_lost && watch->can_rescue;
}

bool file_watch_is_at(const FileWatch *watch, const char *path) {
    char *log = text_format("%s-wal", path);
    bool is_at = is_in_place(AT_FDCWD, path, watch->world.inode) &&
                 is_in_place(AT_FDCWD, log, watch->log.inode);
    free(log);
    return is_at;
}
