/* The player's key and the servers' pinned keys, in files under $XDG_CONFIG_HOME/hamlet. */
#pragma once

#include "base/error.h"
#include "base/keys.h"
#include "protocol/wire/address.h"

typedef struct {
    char host[HOST_SIZE];
    int port;
    uint8_t secret[KEY_SIZE];
    char *pin_path;
    bool pinned;
    uint8_t pin[KEY_SIZE];
} Identity;

/* HOST or HOST:PORT. */
bool identity_parse_address(Identity *identity, const char *address, Error *error);
/* Whether it is a player's name, and so fit for a file's. */
bool identity_check_name(const char *name, Error *error);
/* Reads the server's pin, or with `forget` drops it. */
bool identity_load_pin(Identity *identity, bool forget, Error *error);
/* Reads the key in `path`, or with NULL that of `name`. It is created if it is absent. */
bool identity_load_key(Identity *identity, const char *path, const char *name, Error *error);
/* Pins the key, unless one is. */
bool identity_pin(Identity *identity, const uint8_t key[KEY_SIZE], Error *error);
void identity_free(Identity *identity);

/* Of a file among the keys, such as "keys/ada.key"; NULL on failure. The caller frees it. */
char *identity_path(const char *name, Error *error);
/* The user's file for hamlet_use_cache, whose folder is made; NULL if there is no place for one.
 * The caller frees it. */
char *identity_cache_path(void);

/* Where the user's files lie, by the XDG Base Directory Specification. */

typedef enum { USER_CONFIG, USER_CACHE } UserFolder;

/* The full path of Hamlet's file `name` in that folder, which the caller frees. A variable that
 * holds a relative path counts as unset. NULL if that leaves neither the folder's own nor HOME. */
char *user_file_path(UserFolder folder, const char *name);
/* The value of the folder's variable if it is relative, and so ignored; otherwise NULL. */
const char *user_folder_ignored(UserFolder folder);
