/* The commands that decide who is on the server, and what they may do. */
#pragma once

#include "server/admin/command.h"

json_t *run_players(Call *call);
json_t *run_say(Call *call);
json_t *run_kick(Call *call);
json_t *run_ban(Call *call);
json_t *run_unban(Call *call);
json_t *run_bans(Call *call);
json_t *run_allowlist_on(Call *call);
json_t *run_allowlist_off(Call *call);
json_t *run_allowlist_add(Call *call);
json_t *run_allowlist_remove(Call *call);
json_t *run_allowlist_list(Call *call);
json_t *run_role(Call *call);
json_t *run_reset(Call *call);

/* Disconnects those whom it does not admit, and returns how many. */
int enforce_allowlist(Game *game);
