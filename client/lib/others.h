/* The other players: who is online, and where those nearby are. */
#pragma once

#include "protocol/base/map.h"
#include "protocol/voxel/player.h"
#include "protocol/wire/records.h"

typedef struct {
    char name[PLAYER_NAME_MAX + 1];
    Entity entity;
    bool heard;
    uint32_t heard_ms;
} Other;

/* Takes joined, left and entities, for a map of Other by id. False if the message is wrong. */
bool others_apply(Map *others, const Message *message, uint32_t now_ms);
bool other_is_nearby(const Other *other, uint32_t now_ms);
void others_free(Map *others);
