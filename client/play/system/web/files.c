/* The user's small files, in the browser's storage. */
#include "base/os/whole_file.h"
#include "client/play/system/web/page.h"

_Static_assert(FILE_READ == 1 && FILE_ABSENT == 3 && FILE_FAILED == 4,
               "files.js has these numbers");

static FileOutcome checked(int outcome, Error *error) {
    if (outcome != FILE_WRITTEN && outcome != FILE_READ) {
        page_last_error(error->message, sizeof error->message);
    }
    return (FileOutcome)outcome;
}

FileOutcome whole_file_write(const char *path, Bytes bytes, mode_t mode, bool replace,
                             Error *error) {
    (void)mode;
    return checked(page_write_file(path, bytes.data, (int)bytes.size, replace), error);
}

FileOutcome whole_file_read(const char *path, char *text, size_t size, Error *error) {
    text[0] = '\0';
    return checked(page_read_file(path, text, (int)size), error);
}

bool whole_file_remove(const char *path, Error *error) {
    return checked(page_remove_file(path), error) == FILE_WRITTEN;
}

void whole_file_make_folders(const char *path) {
    (void)path;
}
