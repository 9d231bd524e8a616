/* The commands about one player, who need not be online. */
#pragma once

#include "server/admin/command.h"

json_t *run_player(Call *call);
json_t *run_teleport(Call *call);
json_t *run_give(Call *call);
json_t *run_mode(Call *call);
json_t *run_transfer(Call *call);
