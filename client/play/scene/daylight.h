/* The colours of the sky, the fog and the light at one time of day. */
#pragma once

#include "client/play/draw/batch.h"
#include "client/play/draw/tiles.h"
#include "client/play/scene/view.h"

enum { LIGHT_LEVELS = 16 };

typedef struct {
    vec3 zenith, horizon, glow;
    vec3 sun;         /* the way to it */
    vec2 fog;         /* in blocks: where it starts, and where it hides all */
    float near_sight; /* in blocks: beyond which only far land is drawn */
    float day;        /* 0 at night, 1 by day */
    bool under_water; /* or any liquid */
    vec3 filter;      /* which that puts over the sky's light */
    uint8_t light[LIGHT_LEVELS][LIGHT_LEVELS][4]; /* by sky light and block light */
} Daylight;

/* `brightness`, from 0 to 100, lightens what is dark and leaves daylight as it is. */
Daylight daylight_of(const Session *session, const View *view, const TileTexture *tiles,
                     int brightness);
/* For something that stands at that point. */
Colour daylight_at(const Daylight *daylight, const Session *session, const double point[3]);
/* For what hamlet_floor_light gave. */
Colour daylight_of_level(const Daylight *daylight, int32_t level);

/* GLSL for the uniforms `matrix`, `sun` and `fog`, for sky_colour(way), and for through_air(…),
 * which puts fog before land, and the sky's reflection on water. */
extern const char daylight_shader[];
/* Uses a program that has that text, and sets those uniforms. */
void daylight_use(const Daylight *daylight, const View *view, GLuint program);
