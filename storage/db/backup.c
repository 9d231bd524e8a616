#include "storage/db/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/folders.h"
#include "base/text.h"
#include "storage/db/audit.h"
#include "storage/db/folder.h"
#include "storage/db/schema.h"
#include "storage/db/seal.h"

#define MARK_FILE "scheduled"
#define DAMAGE_FILE "damaged.txt"

BackupTag backup_tag(const BackupSource *source) {
    char *path = file_watch_folder(source->world->watch);
    uint64_t of_key = checksum_of((Bytes){source->key->public_key, KEY_SIZE}, 0);
    BackupTag tag;
    text_print(tag.text, sizeof tag.text, "%08" PRIx32,
               (uint32_t)checksum_of(bytes_of_text(path), of_key));
    free(path);
    return tag;
}

/* The functions that take no Error leave errno set on failure. */

/* A world is served once and makes one backup at a time, so whatever has this name is left over
 * from a crash. The caller frees it. */
static char *draft_path(const BackupSource *source, const char *parent) {
    return text_format("%s/.unfinished-%s", parent, backup_tag(source).text);
}

static int open_in(const char *folder, const char *name, int flags) {
    char *path = text_format("%s/%s", folder, name);
    int file = open(path, flags | O_CLOEXEC, 0600);
    free(path);
    return file;
}

static int create_in(const char *folder, const char *name) {
    return open_in(folder, name, O_WRONLY | O_CREAT | O_EXCL);
}

/* Syncs the file if it is `written`, and closes it. Takes -1 too. */
static bool settle(int file, bool written) {
    bool synced = file >= 0 && written && fsync(file) == 0;
    int cause = errno;
    if (file >= 0) {
        (void)close(file); /* which has nothing to add to fsync's verdict */
    }
    errno = cause;
    return synced;
}

static bool put_line(const char *folder, const char *name, const char *line) {
    int file = create_in(folder, name);
    return settle(file, file >= 0 && dprintf(file, "%s\n", line) > 0);
}

/* Skips what is not a plain file, or is gone by now. */
static bool copy_file(const char *from, const char *to, const char *name) {
    int original = open_in(from, name, O_RDONLY | O_NONBLOCK);
    if (original < 0) {
        return errno == ENOENT;
    }
    struct stat status;
    bool copied = fstat(original, &status) == 0;
    if (copied && S_ISREG(status.st_mode)) {
        int copy = create_in(to, name);
        ssize_t size = copy >= 0;
        while (size > 0) {
            size = sendfile(copy, original, NULL, 1 << 24);
        }
        copied = settle(copy, size == 0);
    }
    settle(original, false);
    return copied;
}

static bool copy_structures(const BackupSource *source, const char *draft, Error *error) {
    char *world = file_watch_folder(source->world->watch);
    char *from = text_format("%s/" STRUCTURES_FOLDER, world);
    free(world);
    char *to = text_format("%s/" STRUCTURES_FOLDER, draft);
    TextList names = {0};
    bool is_listed = folder_list_names(from, &names);
    bool copied = is_listed ? mkdir(to, 0700) == 0 : errno == ENOENT;
    ARRAY_EACH (i, &names) {
        copied = copied && (names.items[i][0] == '.' || copy_file(from, to, names.items[i]));
    }
    copied = (copied && (!is_listed || folder_sync(to))) ||
             FAIL(error, "cannot copy %s: %s", from, strerror(errno));
    text_list_free(&names);
    free(from);
    free(to);
    return copied;
}

static int is_cancelled(void *source) {
    const BackupSource *it = source;
    return it->cancelled && !file_watch_loss(it->world->watch);
}

static bool vacuum_into(Database *database, const char *draft, Error *error) {
    char *to = text_format("%s/" WORLD_FILE, draft);
    bool copied = database_copy(database, to, error);
    free(to);
    return copied;
}

static bool copy_database(BackupSource *source, const char *draft, Error *error) {
    const FileWatch *watch = source->world->watch;
    if (file_watch_can_rescue(watch)) {
        /* Pages of a log that was written over are left only in the cache, which must keep them. */
        database_run(source->world, "PRAGMA cache_size = -1048576");
        return vacuum_into(source->world, draft, error);
    }
    Database *database = schema_open_reader(source->world, error);
    if (database) {
        sqlite3_progress_handler(database->sqlite, 100, is_cancelled, source);
    }
    bool copied = database && vacuum_into(database, draft, error);
    database_close(database);
    return copied;
}

/* Leaves `damage` empty if there is none. False if that could not be told. */
static bool audit_copy(BackupSource *source, const char *draft, Error *damage, Error *error) {
    char *path = text_format("%s/" WORLD_FILE, draft);
    Database *copy = schema_open(source->world->schema, path, false, error);
    free(path);
    if (!copy) {
        return false;
    }
    Problems problems = {0};
    sqlite3_progress_handler(copy->sqlite, 100, is_cancelled, source);
    audit_world(copy, &(RowCounts){0}, &problems);
    if (problems.count) {
        error_set(damage, "%s: %s%s", problems.items[0].place, problems.items[0].cause,
                  problems.count > 1 ? "; and more" : "");
    }
    problems_free(&problems);
    database_close(copy);
    return !is_cancelled(source) || FAIL(error, "it was cancelled");
}

static bool fail_by_errno(Error *error) {
    return FAIL(error, "%s", strerror(errno));
}

static bool fill_draft(BackupSource *source, const char *draft, const char *mark, Error *damage,
                       Error *error) {
    /* SQLite would make the file for all to read, and would not sync it. */
    if (!folder_remove_tree(draft) || mkdir(draft, 0700) != 0 ||
        !settle(create_in(draft, WORLD_FILE), true)) {
        return fail_by_errno(error);
    }
    if (!copy_database(source, draft, error) || !audit_copy(source, draft, damage, error) ||
        !copy_structures(source, draft, error)) {
        return false;
    }
    if (!settle(open_in(draft, WORLD_FILE, O_RDWR), true) ||
        !put_line(draft, KEY_FILE, key_to_text(source->key->secret).text) ||
        (damage->message[0] && !put_line(draft, DAMAGE_FILE, damage->message)) ||
        (mark && !put_line(draft, MARK_FILE, mark))) {
        return fail_by_errno(error);
    }
    return (!source->add_files || source->add_files(source->context, draft, error)) &&
           (folder_sync(draft) || fail_by_errno(error));
}

BackupOutcome backup_write(BackupSource *source, const char *parent, const char *name, bool marked,
                           Error *error) {
    char *path = text_format("%s/%s", parent, name), *draft = draft_path(source, parent);
    BackupOutcome outcome = BACKUP_MADE;
    Error damage = {""};
    /* Only saves the work: the rename is what never replaces anything. */
    if (!folder_is_vacant(path) && access(path, F_OK) == 0) {
        error_set(error, "%s is there already: name a new or empty folder", path);
        outcome = BACKUP_EXISTS;
    } else if (!folder_make(parent, error) ||
               !fill_draft(source, draft, marked ? name : NULL, &damage, error) ||
               !((rename(draft, path) == 0 && folder_sync(parent)) || fail_by_errno(error))) {
        error_set(error, "cannot back up to %s: %s", path, error->message);
        folder_remove_tree(draft); /* if it stays, the next backup tries again */
        outcome = BACKUP_FAILED;
    } else if (damage.message[0]) {
        error_set(error, "the world is damaged, and so is its backup: %s. " REPAIR_ADVICE,
                  damage.message);
        outcome = BACKUP_DAMAGED;
    }
    free(path);
    free(draft);
    return outcome;
}

bool backup_is_disposable(const char *parent, const char *name) {
    char *path = text_format("%s/%s", parent, name), *wanted = text_format("%s\n", name);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    int file = folder < 0 ? -1 : openat(folder, MARK_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char mark[NAME_MAX + 2] = "";
    bool disposable = file >= 0 && read(file, mark, sizeof mark - 1) > 0 &&
                      strcmp(mark, wanted) == 0 && faccessat(folder, LOCK_FILE, F_OK, 0) != 0;
    settle(file, false);
    settle(folder, false);
    free(path);
    free(wanted);
    return disposable;
}

bool backup_is_sound(const char *parent, const char *name) {
    char *path = text_format("%s/%s/" DAMAGE_FILE, parent, name);
    bool is_sound = access(path, F_OK) != 0;
    free(path);
    return is_sound;
}

bool backup_remove(const BackupSource *source, const char *parent, const char *name, Error *error) {
    char *path = text_format("%s/%s", parent, name), *draft = draft_path(source, parent);
    bool removed = (rename(path, draft) == 0 && folder_remove_tree(draft)) ||
                   FAIL(error, "cannot remove the old backup %s: %s", path, strerror(errno));
    free(path);
    free(draft);
    return removed;
}
