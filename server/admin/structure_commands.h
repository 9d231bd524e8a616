/* Commands that capture builds as templates, and stamp templates into the world. */
#pragma once

#include "server/admin/command.h"

json_t *run_structure_save(Call *call);
json_t *run_structure_place(Call *call);
json_t *run_structure_list(Call *call);
