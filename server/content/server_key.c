#include "server/content/server_key.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "server/content/sources.h"
#include "server/report/log.h"

/* The file appears whole or not at all, and never replaces one. */
static bool create(const char *path, Error *error) {
    char *draft = text_format("%s.XXXXXX", path);
    int file = mkstemp(draft);
    bool created = file >= 0 &&
                   dprintf(file, "%s\n", key_to_text(key_pair_generate().secret).text) > 0 &&
                   fsync(file) == 0 && (link(draft, path) == 0 || errno == EEXIST);
    if (!created) {
        error_set(error, "cannot create %s: %s", path, strerror(errno));
    }
    if (file >= 0) {
        (void)close(file);
        (void)unlink(draft);
    }
    free(draft);
    return created;
}

bool server_key_load(const char *path, KeyPair *key, Error *error) {
    Source source;
    if ((access(path, F_OK) != 0 && !create(path, error)) || !source_read(path, &source, error)) {
        return false;
    }
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & (S_IROTH | S_IWOTH))) {
        log_line(LOG_WARNING, "other users can get at the server's key; run: chmod 600 %s", path);
    }
    buffer_number(&source.text, 0, 1);
    uint8_t secret[KEY_SIZE] = {0};
    bool valid = key_from_text((char *)source.text.data, secret);
    source_free(&source);
    *key = key_pair_of_secret(secret);
    return valid || FAIL(error, "%s is not a key: wanted 64 hexadecimal digits", path);
}

bool server_key_check(const char *path, Error *error) {
    if (access(path, F_OK) == 0) {
        return server_key_load(path, &(KeyPair){0}, error);
    }
    char *copy = text_copy(path);
    bool possible = access(dirname(copy), W_OK | X_OK) == 0 ||
                    FAIL(error, "cannot create %s: %s", path, strerror(errno));
    free(copy);
    return possible;
}
