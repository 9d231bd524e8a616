/* Sending players to other worlds. A ticket is signed with a key that only the two servers can
 * derive, and holds for one player's key and name, at one destination, once, for half a minute. */
#pragma once

#include "server/access/accounts.h"
#include "server/content/host/network.h"

enum { TICKET_SECONDS = 30 };

/* This server's own. */
void tickets_set_key(Sim *sim, const KeyPair *key);
/* The caller gets back the one that was in use. */
void tickets_swap_network(Sim *sim, Network *network);
/* NULL if the network has none of that name. It lasts until the next swap. */
const NetworkWorld *network_world_named(const Sim *sim, const char *name);

/* Fills an empty buffer with a ticket, and returns the world that it is for; or NULL. */
const NetworkWorld *ticket_issue(const Sim *sim, const Account *account, const char *world,
                                 Buffer *ticket, Error *error);
/* Uses the ticket up if it is good. */
Verdict ticket_redeem(Sim *sim, Bytes ticket, const char *name, const uint8_t key[PLAYER_KEY_SIZE]);
