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

/* In rings.c. Whether the ground would close a ring of that owner's areas, or with 0 of any
 * players', with no gap of PATH_WIDTH. The border can be a part of one. */
bool claim_closes_ring(const Sim *sim, Area ground, const ProtectedArea *grown, uint32_t owner);
