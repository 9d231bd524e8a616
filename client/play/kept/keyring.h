/* The name that the player last used, and moving a name's key between computers. */
#pragma once

#include "base/error.h"
#include "base/keys.h"
#include "protocol/voxel/player.h"

enum { OLD_KEYS_MAX = 99 };

/* Empty if none is kept. */
void keyring_last_name(char name[PLAYER_NAME_MAX + 1]);
bool keyring_keep_name(const char *name, Error *error);

/* Every `name` below is a valid one. */

typedef struct {
    char text[PLAYER_NAME_MAX + sizeof ".old-99.key" + 8];
} KeyFileName;

/* NAME.key; or with a number from 1, NAME.old-1.key, which an import has set aside. */
KeyFileName keyring_file_name(const char *name, int number);
/* How many have been set aside. */
int keyring_old_count(const char *name);
bool keyring_read_old(const char *name, int number, uint8_t key[KEY_SIZE], Error *error);

/* Makes the key that is in `text` the name's. Any other that it had is set aside first, and
 * `old_number` is then its number, and else 0. On failure the name's key is as it was. */
bool keyring_import(const char *name, const char *text, int *old_number, Error *error);
