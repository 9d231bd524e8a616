#include "server/admin/structure_folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "posix/whole_file.h"
#include "storage/folder.h"

/* Of the folder if `name` is NULL. The caller frees it. */
static char *path_of(const Setup *setup, const char *name) {
    int size = (int)(strlen(setup->path) - strlen(WORLD_FILE));
    return name ? text_format("%.*s" STRUCTURES_FOLDER "/%s.yaml", size, setup->path, name)
                : text_format("%.*s" STRUCTURES_FOLDER, size, setup->path);
}

static json_t *write_text(const Setup *setup, const char *name, Bytes text, bool replace) {
    char *folder = path_of(setup, NULL), *path = path_of(setup, name);
    Error error;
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

static bool read_file(const Setup *setup, const char *path, Structure *structure, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT || FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    /* Opening a pipe would hold the worker for ever. */
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, "cannot read %s: it is not a plain file", path);
    }
    Source source;
    bool read = source_read(path, &source, error) &&
                structure_read(&source, &setup->content.blocks, structure, error);
    source_free(&source);
    return read;
}

json_t *structure_folder_read(const Setup *setup, const char *name, Structure *structure) {
    *structure = (Structure){0};
    char *path = path_of(setup, name);
    Error error;
    bool read = read_file(setup, path, structure, &error);
    free(path);
    return read ? NULL : reply_error("unreadable", "%s", error.message);
}

json_t *structure_folder_list(const Setup *setup, TextList *names) {
    char *folder = path_of(setup, NULL);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, NULL);
    json_t *refusal = count < 0 && errno != ENOENT
                          ? reply_error("unreadable", "cannot read %s: %s", folder, strerror(errno))
                          : NULL;
    for (int i = 0; i < count; i++) {
        char *ending = entries[i]->d_name;
        const char *name = strsep(&ending, ".");
        if (ending && strcmp(ending, "yaml") == 0 && block_word_is_valid(name)) {
            ARRAY_PUSH(names, text_copy(name));
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return refusal;
}
