/* Where a player who has been put somewhere comes to stand. */
#pragma once

#include "server/access/accounts.h"

/* On top of the column, plants apart, if they come from above; and then out of any blocks. */
Vector landing_place(const Space *space, Vector feet, bool is_from_above);

/* Where the player is; or, for a newcomer who has not landed, where they will stand. For that it
 * may have to read or make one chunk, on this thread. */
Vector landing_expected_feet(const Sim *sim, const Account *account);
