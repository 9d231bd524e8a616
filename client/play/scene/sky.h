/* The sun, the moon, stars and clouds. */
#pragma once

#include "client/play/scene/daylight.h"

typedef struct {
    GLuint program, array;
} Sky;

/* Its OpenGL objects last as long as the context. */
bool sky_init(Sky *sky, Error *error);
/* Fills whatever is still empty, so draw the solid land first. */
void sky_draw(const Sky *sky, const View *view, const Daylight *daylight, uint64_t now_ms);
