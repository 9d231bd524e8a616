/* The commands that find places. Each searches on a worker, from the spawn unless told otherwise.
 */
#pragma once

#include "server/admin/command.h"

json_t *run_locate_village(Call *call);
json_t *run_locate_biome(Call *call);
json_t *run_locate_deposit(Call *call);
