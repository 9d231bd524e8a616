/* What the commands for protected areas share. */
#pragma once

#include "server/access/areas.h"
#include "server/command/command.h"
#include "server/game/players/players.h"

/* A wording for what area_json gives, whose keys come after `of`. */
/* clang-format off */
#define AREA_IN_WORDS(of) \
    "{" of "name} covers {" of "corners}, and belongs to [{" of "owner}|the server]." \
    "[ Its members: {" of "members}.]" \
    "[{?" of "trusts_everyone} Everyone is trusted.| Visitors are allowed: {" of "visitors}.]"
/* clang-format on */

json_t *area_json(const Sim *sim, const ProtectedArea *area);
json_t *area_reply(const Sim *sim, const ProtectedArea *area);
/* These return the refusal, or NULL. The first argument of the call names the area. */
json_t *area_find_own(const Call *call, ProtectedArea **area);
json_t *area_check_quota(const Sim *sim, const Account *owner);
/* Hoppers that a border stopped look again. */
void area_wake(Sim *sim, Area ground);

/* In rights.c. Those who stand in the area, and may build there. */
PlayerList area_builders(const Sim *sim, const ProtectedArea *area);
/* Tells those of the former builders who no longer are, and leaves none in a cage. Frees the list.
 */
void area_store_rights(Sim *sim, const ProtectedArea *area, PlayerList *builders);
