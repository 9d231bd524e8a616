#include "protocol/voxel/player.h"

#include <string.h>

const char *const mode_names[MODE_COUNT + 1] = {"survival", "creative", NULL};

bool player_name_is_valid(const char *name) {
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return size > 0 && size <= PLAYER_NAME_MAX && !name[size];
}
