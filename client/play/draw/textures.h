/* Tiles as array textures, in which they repeat and shrink without bleeding into each other. */
#pragma once

#include "base/bytes.h"
#include "client/lib/hamlet.h"
#include "client/play/draw/art.h"

/* Each texture stays bound to its unit, and lasts as long as the OpenGL context. */
enum { UNIT_TILES, UNIT_ART, UNIT_LIGHT, UNIT_BITMAPS, UNIT_SKINS };

/* Makes the unit active, with a new and empty array in place of the one that it had. */
void textures_bind_array(int unit);
void textures_load_art(void);
/* Every character has a place of its own, so none is ever put out: a texel is a row of its bitmap,
 * and a line of the texture has 128 characters. */
void textures_put_bitmap(uint32_t character, const Bitmap *bitmap);

/* What has been drawn, as a PNG file. */
Buffer screenshot_take(int width, int height);
