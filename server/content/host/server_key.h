/* The key by which clients know this server. */
#pragma once

#include "base/error.h"
#include "base/keys.h"

/* Creates the file, for its owner alone, if it is absent. */
bool server_key_load(const char *path, KeyPair *key, Error *error);
/* Whether that would succeed. It creates nothing. */
bool server_key_check(const char *path, Error *error);
