/* The commands that read and set blocks. */
#pragma once

#include "server/admin/command.h"

json_t *run_getblock(Call *call);
json_t *run_fill(Call *call);
json_t *run_machine(Call *call);
