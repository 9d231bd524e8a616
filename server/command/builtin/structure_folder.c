#include "server/command/builtin/structure_folder.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "server/content/files/file_names.h"
#include "storage/db/folder.h"

enum { SKIPPED_NAMED_MAX = 20 };

typedef struct {
    char *file;
    char *name; /* NULL if the file is no structure */
} Entry;

typedef ARRAY(Entry) Entries;

/* Of the folder if `file` is NULL. The caller frees it. */
static char *path_of(const Setup *setup, const char *file) {
    char *world = file_watch_folder(setup->database->watch);
    char *path =
        text_format("%s/" STRUCTURES_FOLDER "%s%s", world, file ? "/" : "", file ? file : "");
    free(world);
    return path;
}

/* As in a content folder. NULL if it has none. */
static char *name_of(const char *file) {
    char *name = file_name_as_yaml(file);
    if (name) {
        *strrchr(name, '.') = '\0';
    }
    if (name && !block_word_is_valid(name)) {
        free(name);
        return NULL;
    }
    return name;
}

static bool read_entries(const Setup *setup, Entries *entries, Error *error) {
    char *folder = path_of(setup, NULL);
    TextList found = {0};
    bool read = folder_list_names(folder, &found) || errno == ENOENT ||
                FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    ARRAY_EACH (i, &found) {
        const char *file = found.items[i];
        if (!file_name_is_incidental(file)) {
            ARRAY_PUSH(entries, (Entry){text_copy(file), name_of(file)});
        }
    }
    text_list_free(&found);
    free(folder);
    return read;
}

static void entries_free(Entries *entries) {
    ARRAY_EACH (i, entries) {
        free(entries->items[i].file);
        free(entries->items[i].name);
    }
    ARRAY_FREE(entries);
}

static void explain_skipped(const char *file, Error *why) {
    char *yaml = file_name_as_yaml(file);
    if (yaml) {
        error_set(why, "%s is not read: name it with 1 to %d letters, digits or _", file,
                  BLOCK_WORD_MAX);
    } else {
        error_set(why, "%s is not read: %s", file, file_name_advice(file));
    }
    free(yaml);
}

/* Sets *path, which the caller frees, if a file has that name. `near_miss` gets why one that only
 * starts with it is not read. */
static bool find_file(const Setup *setup, const char *name, char **path, Error *near_miss,
                      Error *error) {
    Entries entries = {0};
    const char *found = NULL;
    bool sound = read_entries(setup, &entries, error);
    size_t size = strlen(name);
    for (size_t i = 0; i < entries.count && sound; i++) {
        const Entry *it = &entries.items[i];
        if (it->name && strcmp(it->name, name) == 0) {
            sound =
                !found || FAIL(error, "%s and %s go by the same name: keep one", found, it->file);
            found = it->file;
        } else if (strncasecmp(it->file, name, size) == 0 && it->file[size] == '.') {
            explain_skipped(it->file, near_miss);
        }
    }
    *path = sound && found ? path_of(setup, found) : NULL;
    entries_free(&entries);
    return sound;
}

static json_t *write_text(const Setup *setup, const char *name, Bytes text, bool replace) {
    const char *loss = file_watch_loss(setup->database->watch);
    if (loss) {
        return reply_error("cannot_save", "%s", loss);
    }
    char *path, file[BLOCK_WORD_MAX + sizeof ".yaml"];
    Error error;
    if (!find_file(setup, name, &path, &(Error){""}, &error)) {
        return reply_error("cannot_save", "%s", error.message);
    }
    text_print(file, sizeof file, "%s.yaml", name);
    path = path ? path : path_of(setup, file);
    char *folder = path_of(setup, NULL);
    FileOutcome outcome = FILE_FAILED;
    if (mkdir(folder, 0750) == 0 || errno == EEXIST) {
        outcome = whole_file_write(path, text, 0666, replace, &error);
    } else {
        error_set(&error, "cannot create %s: %s", folder, strerror(errno));
    }
    free(path);
    free(folder);
    if (outcome == FILE_EXISTS) {
        return reply_error("exists", "%s is saved already; add \"replace\" to write over it", name);
    }
    return outcome == FILE_FAILED ? reply_error("cannot_save", "%s", error.message) : NULL;
}

json_t *structure_folder_write(const Setup *setup, const char *name, const Draft *draft,
                               bool replace) {
    Buffer text = {0};
    Error error;
    json_t *refusal = template_write(draft, &setup->content.blocks, &text, &error)
                          ? write_text(setup, name, buffer_bytes(&text), replace)
                          : reply_error("too_large", "%s", error.message);
    buffer_free(&text);
    return refusal;
}

static bool read_file(const Setup *setup, const char *path, const char *name, Structure *structure,
                      Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    /* Opening a pipe would hold the worker for ever. */
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, "cannot read %s: it is not a plain file", path);
    }
    Source source;
    bool read = source_read(path, &source, error) &&
                structure_read(&source, name, &setup->content.blocks, structure, error);
    source_free(&source);
    return read;
}

json_t *structure_folder_read(const Setup *setup, const char *name, Structure *structure,
                              Error *near_miss) {
    *structure = (Structure){0};
    char *path;
    Error error;
    *near_miss = (Error){""};
    bool read = find_file(setup, name, &path, near_miss, &error) &&
                (!path || read_file(setup, path, name, structure, &error));
    free(path);
    return read ? NULL : reply_error("unreadable", "%s", error.message);
}

json_t *structure_folder_list(const Setup *setup, TextList *names, TextList *skipped) {
    Entries entries = {0};
    Error error;
    bool read = read_entries(setup, &entries, &error);
    ARRAY_EACH (i, &entries) {
        Error why;
        if (entries.items[i].name) {
            ARRAY_PUSH(names, text_copy(entries.items[i].name));
        } else if (skipped->count < SKIPPED_NAMED_MAX) {
            explain_skipped(entries.items[i].file, &why);
            ARRAY_PUSH(skipped, text_copy(why.message));
        }
    }
    entries_free(&entries);
    return read ? NULL : reply_error("unreadable", "%s", error.message);
}
