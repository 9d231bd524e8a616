/* Tiles as array textures, in which they repeat and shrink without bleeding into each other. */
#pragma once

#include "base/error.h"
#include "client/lib/hamlet.h"

/* Each texture stays bound to its unit, and lasts as long as the OpenGL context. */
enum { UNIT_TILES, UNIT_ART, UNIT_LIGHT };

void textures_load_art(void);
/* Replaces the tiles with those of the server's atlas. */
bool textures_load_atlas(const HamletClient *client, Error *error);

/* Writes what has been drawn as a PNG file. */
bool screenshot_save(const char *path, int width, int height, Error *error);
