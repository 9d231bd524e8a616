/* A village as `hamlet village` and `hamlet survey` print it. */
#pragma once

#include <jansson.h>

#include "server/worldgen/village_layout.h"

/* With `levels`, each piece but a road has its own as `y`. */
json_t *village_json(int64_t seed, const Village *village, bool levels);
