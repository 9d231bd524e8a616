#include "client/identity/identity.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "posix/key_file.h"
#include "protocol/base/text.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/address.h"

bool identity_parse_address(Identity *identity, const char *address, Error *error) {
    return address_parse(address, identity->host, &identity->port, error);
}

bool identity_check_name(const char *name, Error *error) {
    return player_name_is_valid(name) || FAIL(error, PLAYER_NAME_RULE);
}

/* NULL on failure. The caller frees it. */
static char *config_path(const char *folder, const char *file, Error *error) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (config && *config) {
        return text_format("%s/hamlet/%s/%s", config, folder, file);
    }
    if (home && *home) {
        return text_format("%s/.config/hamlet/%s/%s", home, folder, file);
    }
    error_set(error, "set XDG_CONFIG_HOME or HOME, so that there is a place for keys");
    return NULL;
}

static void make_folders_for(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, 0700); /* if a folder is missing, creating the file says so */
        *slash = '/';
    }
}

char *identity_cache_path(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char *path = cache && *cache ? text_format("%s/hamlet/chunks", cache)
                 : home && *home ? text_format("%s/.cache/hamlet/chunks", home)
                                 : NULL;
    if (path) {
        make_folders_for(path);
    }
    return path;
}

static bool write_key(char *path, const uint8_t key[KEY_SIZE], Error *error) {
    make_folders_for(path);
    return key_file_create(path, key, error);
}

static bool is_absent(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

bool identity_load_pin(Identity *identity, bool forget, Error *error) {
    char file[sizeof identity->host + 16];
    text_print(file, sizeof file, "%s_%d.pub", identity->host, identity->port);
    const char *path = identity->pin_path = config_path("servers", file, error);
    if (!path || is_absent(path)) {
        return path != NULL;
    }
    if (forget) {
        return unlink(path) == 0 || FAIL(error, "cannot remove %s: %s", path, strerror(errno));
    }
    identity->pinned = true;
    return key_file_read(path, identity->pin, error);
}

bool identity_load_key(Identity *identity, const char *path, const char *name, Error *error) {
    char *file = text_format("%s.key", name);
    text_make_lower(file);
    char *chosen = path ? text_copy(path) : config_path("keys", file, error);
    bool loaded = chosen &&
                  (!is_absent(chosen) || write_key(chosen, key_pair_generate().secret, error)) &&
                  key_file_read(chosen, identity->secret, error);
    free(chosen);
    free(file);
    return loaded;
}

bool identity_pin(Identity *identity, const uint8_t key[KEY_SIZE], Error *error) {
    if (identity->pinned) {
        return true;
    }
    identity->pinned = true;
    memcpy(identity->pin, key, KEY_SIZE);
    return write_key(identity->pin_path, key, error);
}

void identity_free(Identity *identity) {
    free(identity->pin_path);
}
