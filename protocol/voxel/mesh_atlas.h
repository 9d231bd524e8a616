/* The layout of the texture atlas, a PNG picture: tile n is in column n % ATLAS_COLUMNS of row
 * n / ATLAS_COLUMNS, counted from the top left. */
#pragma once

#include "base/bytes.h"

enum { TILE_EDGE = 16, ATLAS_COLUMNS = 16, ATLAS_ROWS_MAX = 256 };
enum { TILES_MAX = ATLAS_COLUMNS * ATLAS_ROWS_MAX };

/* How many rows of tiles the picture's header states, or 0 if these untrusted bytes do not start
 * like an atlas. */
int atlas_row_count(Bytes png);
