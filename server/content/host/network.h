/* The worlds between which players can be sent, from one file that all of their servers share. */
#pragma once

#include "base/array.h"
#include "base/keys.h"
#include "protocol/voxel/block_name.h"
#include "protocol/wire/address.h"

enum { NETWORK_WORLDS_MAX = 4096 };

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    char host[HOST_SIZE]; /* as players reach it */
    int port;
    PageUrl page; /* may be empty */
    uint8_t key[KEY_SIZE];
} NetworkWorld;

typedef ARRAY(NetworkWorld) Network;

/* With a NULL path it stays empty. The caller frees it, on failure too. */
bool network_load(const char *path, Network *network, Error *error);
