/* Where a player who has been put somewhere comes to stand. But for the last function, the area of
 * the chunk under the feet is ready. */
#pragma once

#include "server/access/accounts.h"

/* Whether a body there is inside blocks. A door does not count: it can be opened. */
bool landing_is_buried(const Sim *sim, Vector feet);
/* On top of any blocks that bury the feet. In an area where the player may not dig, that is never
 * the far side of a ceiling, but the open sky. */
Vector landing_place(const Sim *sim, const Account *account, Vector feet);
/* The same for one round whom blocks have appeared: they step aside rather than pass a ceiling. */
Vector landing_out_of_blocks(const Sim *sim, const Account *account, Vector feet);

/* On top of that column. Any thread may ask. */
Vector landing_under_the_sky(const Space *space, Vector feet);
/* For a newcomer: on top of the nearest column that is in no private area, and in no pit or cage
 * that the 3x3 chunks show. open_land.h deals with wider ones. */
Vector landing_arrival(const Sim *sim, Vector feet);

/* Where the player is; or, for a newcomer who has not landed, where they will stand. For that it
 * may have to read or make one chunk, on this thread; and then it knows of no pit. */
Vector landing_expected_feet(const Sim *sim, const Account *account);
