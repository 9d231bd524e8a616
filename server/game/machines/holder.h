/* A player's inventory or a container, from afar. It is changed on a copy, and then all at once.
 * It must not move, and lasts until the world next changes. */
#pragma once

#include "server/access/accounts.h"
#include "server/game/machines/container.h"
#include "server/sim/cause.h"

typedef struct {
    Sim *sim;
    Account *account; /* NULL for a container */
    Container container;
    Station copy;
    Slots slots; /* of the copy. A player's armour comes after them */
} Holder;

/* The account's; or with NULL, that of the block. A generated chest is stocked by this. */
bool holder_open(Holder *holder, Sim *sim, Account *account, BlockPos cell, Verdict *refusal);
/* With a player's armour. */
int holder_slot_count(const Holder *holder);

/* Puts items where they belong. Returns how many went in. */
int holder_add(Holder *holder, Stack stack);
/* What a station has made goes first. Returns how many it took. */
int64_t holder_take(Holder *holder, ItemId item, int64_t most);
bool holder_commit(Holder *holder, Cause cause, Verdict *refusal);
