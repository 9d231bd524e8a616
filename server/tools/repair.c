#include "server/tools/repair.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/keys.h"
#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "server/content/files/sources.h"
#include "storage/db/folder.h"
#include "storage/repair/salvage.h"

typedef struct {
    const char *from, *draft;
    Problems *problems;
    Error *error;
} Repair;

static Problem *add_file_problem(Problems *problems, const char *name, const char *cause) {
    return problems_add(problems, PROBLEM_FILE, NULL, 0, text_copy(name), cause);
}

/* False, with the cause empty, if it is absent. */
static bool read_plain_file(const char *folder, const char *name, Buffer *bytes, Error *cause) {
    char *path = text_format("%s/%s", folder, name);
    Source source = {0};
    struct stat status;
    *cause = (Error){""};
    /* Opening a pipe would wait for ever. */
    bool read = !path_is_absent(path) &&
                (stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
                 FAIL(cause, "it is not a plain file")) &&
                source_read(path, &source, cause);
    buffer_append(bytes, source.text.data, source.text.size);
    source_free(&source);
    free(path);
    return read;
}

bool world_key_read(const char *folder, Buffer *key, Problems *problems) {
    Error cause;
    bool sound = read_plain_file(folder, KEY_FILE, key, &cause);
    if (sound) {
        uint8_t secret[KEY_SIZE];
        char *text = text_copy_part(key->size ? (const char *)key->data : "", key->size);
        sound = key_from_text(text, secret) || FAIL(&cause, "it is not 64 hexadecimal digits");
        free(text);
    }
    if (!sound && cause.message[0]) {
        add_file_problem(problems, KEY_FILE, cause.message);
    }
    return sound;
}

static bool write_file(const Repair *repair, const char *name, Bytes bytes, mode_t mode) {
    char *path = text_format("%s/%s", repair->draft, name);
    bool written = whole_file_write(path, bytes, mode, false, repair->error) == FILE_WRITTEN;
    free(path);
    return written;
}

static bool copy_key(const Repair *repair) {
    Buffer key = {0};
    size_t before = repair->problems->count;
    bool copied = !world_key_read(repair->from, &key, repair->problems) ||
                  write_file(repair, KEY_FILE, buffer_bytes(&key), 0600);
    if (repair->problems->count > before) {
        problem_set_outcome(&repair->problems->items[before],
                            "it is lost: the server will make another, which clients that knew "
                            "this one will refuse");
    }
    buffer_free(&key);
    return copied;
}

static bool copy_structure(const Repair *repair, const char *file) {
    char *name = text_format(STRUCTURES_FOLDER "/%s", file);
    Buffer text = {0};
    Error cause;
    bool copied = true;
    if (read_plain_file(repair->from, name, &text, &cause)) {
        copied = write_file(repair, name, buffer_bytes(&text), 0640);
    } else if (cause.message[0]) {
        problem_set_outcome(add_file_problem(repair->problems, name, cause.message),
                            "it is left out");
    }
    buffer_free(&text);
    free(name);
    return copied;
}

static bool copy_structures(const Repair *repair) {
    char *from = text_format("%s/" STRUCTURES_FOLDER, repair->from);
    char *to = text_format("%s/" STRUCTURES_FOLDER, repair->draft);
    TextList names = {0};
    bool is_listed = folder_list_names(from, &names);
    if (!is_listed && errno != ENOENT) {
        problem_set_outcome(add_file_problem(repair->problems, STRUCTURES_FOLDER, strerror(errno)),
                            "it is left out");
    }
    bool copied = !is_listed || mkdir(to, 0750) == 0 ||
                  FAIL(repair->error, "cannot create %s: %s", to, strerror(errno));
    ARRAY_EACH (i, &names) {
        const char *file = names.items[i];
        copied = copied && (file[0] == '.' || copy_structure(repair, file));
    }
    text_list_free(&names);
    free(from);
    free(to);
    return copied;
}

static bool write_log(const Repair *repair) {
    Buffer text = {0};
    ARRAY_EACH (i, repair->problems) {
        const Problem *problem = &repair->problems->items[i];
        buffer_append_format(&text, "%s: %s: %s\n", problem->place, problem->cause,
                             problem->outcome);
    }
    bool written = text.size == 0 || write_file(repair, REPAIR_LOG_FILE, buffer_bytes(&text), 0640);
    buffer_free(&text);
    return written;
}

static ExitStatus fill_draft(const Repair *repair, WorldChoice choice, RowCounts *counts) {
    char *from = text_format("%s/" WORLD_FILE, repair->from);
    char *to = text_format("%s/" WORLD_FILE, repair->draft), *log = text_format("%s-wal", to);
    choice.folder = repair->draft;
    ExitStatus status = salvage_world(from, to, repair->problems, repair->error)
                            ? mend_world(&choice, counts, repair->problems, repair->error)
                            : EXIT_FAILED;
    if (status == EXIT_DONE &&
        !((path_is_absent(log) || FAIL(repair->error, "cannot fold the log into %s", to)) &&
          copy_key(repair) && copy_structures(repair) && write_log(repair))) {
        status = EXIT_FAILED;
    }
    free(from);
    free(to);
    free(log);
    return status;
}

static bool check_target(const char *target, Error *error) {
    return folder_is_vacant(target) ||
           (errno == ENOTEMPTY ? FAIL(error, "%s is not empty: name a new folder", target)
                               : FAIL(error, "cannot use %s: %s", target, strerror(errno)));
}

/* A rename takes the place of an empty folder, but never of one that has gained a world. */
static bool put_in_place(const char *draft, const char *target, Error *error) {
    if (chmod(draft, 0750) != 0 || rename(draft, target) != 0) {
        return FAIL(error, "cannot create %s: %s", target, strerror(errno));
    }
    char *parent = text_format("%s/..", target);
    bool synced = folder_sync(parent) ||
                  FAIL(error, "%s is whole, but may not be on disk: %s", target, strerror(errno));
    free(parent);
    return synced;
}

ExitStatus repair_world(const WorldChoice *choice, const char *target, RowCounts *counts,
                        Problems *problems, Error *error) {
    char *copy = text_copy(target),
         *draft = text_format("%s/unfinished-repair-XXXXXX", dirname(copy));
    ExitStatus status = EXIT_FAILED;
    if (check_target(target, error) &&
        (mkdtemp(draft) || FAIL(error, "cannot create %s: %s", target, strerror(errno)))) {
        status = fill_draft(&(Repair){choice->folder, draft, problems, error}, *choice, counts);
        status = status == EXIT_DONE && !put_in_place(draft, target, error) ? EXIT_FAILED : status;
        if (status != EXIT_DONE && !folder_remove_tree(draft)) {
            error_set(error, "%s; and %s is left behind", error->message, draft);
        }
    }
    free(draft);
    free(copy);
    return status;
}
