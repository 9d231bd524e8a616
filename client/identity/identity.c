#include "client/identity/identity.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/os/whole_file.h"
#include "base/text.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/address.h"

bool identity_parse_address(Identity *identity, const char *address, Error *error) {
    return address_parse(address, identity->host, &identity->port, error);
}

bool identity_check_name(const char *name, Error *error) {
    return player_name_is_valid(name) || FAIL(error, PLAYER_NAME_RULE);
}

static bool is_absent(const char *path) {
    char nothing[1];
    Error unused;
    return whole_file_read(path, nothing, sizeof nothing, &unused) == FILE_ABSENT;
}

static bool hold_one_key(const char *path, const char *other_path) {
    uint8_t key[KEY_SIZE], other[KEY_SIZE];
    Error unused;
    return key_file_read(path, key, &unused) && key_file_read(other_path, other, &unused) &&
           memcmp(key, other, KEY_SIZE) == 0;
}

/* A key that is passed over would cost a player their name, or let another server pose as theirs.
 */
static bool check_none_is_passed_over(const char *name, const char *path, Error *error) {
    const char *ignored = user_folder_ignored(USER_CONFIG);
    if (!ignored) {
        return true;
    }
    char *stray = text_format("%s/hamlet/%s", ignored, name);
    bool none = is_absent(stray) || hold_one_key(stray, path) ||
                FAIL(error,
                     "XDG_CONFIG_HOME is ignored, since it is not a full path, but there is a key "
                     "in ./%s. Give the variable a full path, or move that file to %s",
                     stray, path);
    free(stray);
    return none;
}

char *identity_path(const char *name, Error *error) {
    char *path = user_file_path(USER_CONFIG, name);
    if (!path) {
        error_set(error, "set XDG_CONFIG_HOME or HOME to a full path, so that keys have one place");
    } else if (!check_none_is_passed_over(name, path, error)) {
        free(path);
        return NULL;
    }
    return path;
}

char *identity_cache_path(void) {
    char *path = user_file_path(USER_CACHE, "chunks");
    if (path) {
        whole_file_make_folders(path);
    }
    return path;
}

static bool write_key(const char *path, const uint8_t key[KEY_SIZE], Error *error) {
    whole_file_make_folders(path);
    return key_file_create(path, key, error);
}

bool identity_load_pin(Identity *identity, bool forget, Error *error) {
    char file[sizeof identity->host + 32];
    text_print(file, sizeof file, "servers/%s_%d.pub", identity->host, identity->port);
    const char *path = identity->pin_path = identity_path(file, error);
    if (!path || is_absent(path)) {
        return path != NULL;
    }
    if (forget) {
        return whole_file_remove(path, error);
    }
    identity->pinned = true;
    return key_file_read(path, identity->pin, error);
}

bool identity_load_key(Identity *identity, const char *path, const char *name, Error *error) {
    char *file = text_format("keys/%s.key", name);
    text_make_lower(file);
    char *chosen = path ? text_copy(path) : identity_path(file, error);
    if (!path && chosen && is_absent(chosen) && user_folder_ignored(USER_CONFIG)) {
        /* The player may have a key under another working folder, where it cannot be seen. */
        (void)fprintf(stderr,
                      "%s: XDG_CONFIG_HOME is ignored, since it is not a full path. Making a new "
                      "key in %s\n",
                      program_invocation_short_name, chosen);
    }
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
