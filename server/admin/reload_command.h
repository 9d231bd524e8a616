/* Reads the settings again, and takes up those that can change while serving. */
#pragma once

#include "server/admin/command.h"

json_t *run_reload(Call *call);
