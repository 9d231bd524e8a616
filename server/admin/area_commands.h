/* The commands for protected areas. Players manage their own; moderators, all. */
#pragma once

#include "server/admin/command.h"

json_t *run_area_add(Call *call);
json_t *run_area_remove(Call *call);
json_t *run_area_trust(Call *call);
json_t *run_area_untrust(Call *call);
json_t *run_area_list(Call *call);
json_t *run_area_at(Call *call);
