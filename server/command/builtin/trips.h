/* What homes and teleport requests share. Each returns NULL, or the refusal. */
#pragma once

#include "server/command/command.h"

/* Begins a trip of a player who is online: spends one of the trips that time earns them, and loads
 * the land for the call. `host` asks them there, or is NULL. No refusal says where the place is. */
json_t *trip_begin(Call *call, Account *traveller, const Account *host, Vector feet);
/* In a later turn of the call's handler: moves the player, if the place is still fit. */
json_t *trip_finish(Call *call, Account *traveller, const Account *host, Vector feet);
