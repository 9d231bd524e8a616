/* A key in a file, as a line of hexadecimal digits. */
#pragma once

#include "base/error.h"
#include "base/keys.h"

/* For its owner alone; it appears whole and on disk. A file that is there already stays, and that
 * is a success, so that two programs may race to make one. */
bool key_file_create(const char *path, const uint8_t key[KEY_SIZE], Error *error);
bool key_file_read(const char *path, uint8_t key[KEY_SIZE], Error *error);
