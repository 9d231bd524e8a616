/* Where a player may teleport: not into another's area uninvited, and not into a cage. */
#pragma once

#include "server/access/areas.h"

/* Whether the player is welcome at that place: by their own right, or by that of `host`, who asks
 * them there and may be NULL. The server's own areas are open to all. */
bool arrival_is_welcome(const Sim *sim, const Account *account, const Account *host, Vector feet);
/* Whether they stand in a player's area, other than the spawn's, in which they may not build. */
bool arrival_is_on_private_land(const Sim *sim, const Account *account);
/* The land that must be loaded for arrival_has_way_out. */
Area arrival_surroundings(const Sim *sim, const Account *account, Vector feet);
/* Whether the player could leave those surroundings: by walking, jumping, swimming and climbing,
 * and by digging where they may. No door counts as open, since it can be shut. */
bool arrival_has_way_out(const Sim *sim, const Account *account, Vector feet);
/* Whether a player who stands in the area is known to have no such way out of it. Unless all of it
 * is loaded, only the 3x3 chunks round them are searched. */
bool arrival_is_shut_in(const Sim *sim, const Account *account, const ProtectedArea *area);
