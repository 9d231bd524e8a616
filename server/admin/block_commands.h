/* The commands that are about blocks and chunks. */
#pragma once

#include "server/admin/command.h"

json_t *run_getblock(Call *call);
json_t *run_fill(Call *call);
json_t *run_machine(Call *call);
json_t *run_contents(Call *call);
json_t *run_forceload_add(Call *call);
json_t *run_forceload_remove(Call *call);
json_t *run_forceload_list(Call *call);
