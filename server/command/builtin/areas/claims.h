/* Whether a player's claim to some land is fair to the others. Moderators are not asked. */
#pragma once

#include "server/access/areas.h"
#include "server/command/command.h"

enum { CONSENT_MINUTES = 10, PATH_WIDTH = 2 };

/* For a handler, each time that it is called. It loads the land and reads its history, and so
 * returns false while it has no answer. The answer is a refusal, or NULL. `grown` is the area that
 * is to get the ground, if it is not new. */
bool claim_judge(Call *call, Area ground, const ProtectedArea *grown, json_t **refusal);
/* For a while, neither the player nor their things stand in the way of the claimant. */
void claim_consent(const Sim *sim, Player *player, const Account *claimant);

/* In rings.c. The server's areas do not, and nor does the spawn's, whoever owns it. */
bool claim_bars_paths(const ProtectedArea *area, Column spawn);
/* Whether the ground would close a ring of such areas round open land, with no gap of PATH_WIDTH.
 * The border can be a part of one. */
bool claim_closes_ring(const Sim *sim, Area ground, const ProtectedArea *grown);

/* In frontage.c. The areas to which a path leads now, and none would with `claimed`, which takes
 * the place of `grown`. The caller frees the list. */
AreaList claim_cuts_off(const Sim *sim, ProtectedArea *claimed, const ProtectedArea *grown);
