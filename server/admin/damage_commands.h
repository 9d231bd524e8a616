/* Damaged rules and players, which keep something closed until an admin clears them. */
#pragma once

#include "server/admin/command.h"

json_t *run_damage_list(Call *call);
json_t *run_damage_clear(Call *call);
