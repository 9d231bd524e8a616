#include "server/content/host/server_key.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/whole_file.h"
#include "base/text.h"
#include "server/report/log.h"

bool server_key_load(const char *path, KeyPair *key, Error *error) {
    uint8_t secret[KEY_SIZE];
    if ((access(path, F_OK) != 0 && !key_file_create(path, key_pair_generate().secret, error)) ||
        !key_file_read(path, secret, error)) {
        return false;
    }
    struct stat status;
    if (stat(path, &status) == 0 && (status.st_mode & (S_IROTH | S_IWOTH))) {
        log_line(LOG_WARNING, "other users can get at the server's key; run: chmod 600 %s", path);
    }
    *key = key_pair_of_secret(secret);
    return true;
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
