/* Finds a newcomer a place from which they can walk far away, however the land round it has been
 * dug out or walled in. A worker searches the world file, so nothing more is loaded. */
#pragma once

#include "server/access/accounts.h"

/* For one who is online, from where they now wait. */
void open_land_seek(Sim *sim, Account *account);
/* False until it has the answer. That is where they wait, if it knows of nothing better. */
bool open_land_found(Sim *sim, Account *account, Column *place);
