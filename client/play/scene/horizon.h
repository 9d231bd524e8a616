/* Draws the far land, behind all that is near. */
#pragma once

#include "base/array.h"
#include "client/play/scene/daylight.h"
#include "client/play/scene/far_buffers.h"

typedef struct {
    const FarQuarter *quarter;
    vec3 corner; /* of its tile */
    float distance;
} FarSighting;

typedef struct {
    GLuint programs[2];      /* for what is solid, and for liquids */
    ARRAY(FarSighting) seen; /* nearest first */
} Horizon;

/* Its OpenGL objects last as long as the context. */
bool horizon_init(Horizon *horizon, Error *error);
/* Call it in each frame, before horizon_draw. */
void horizon_prepare(Horizon *horizon, const FarBuffers *buffers, View *view,
                     const Daylight *daylight);
void horizon_draw(const Horizon *horizon, bool liquids, const View *view, const Daylight *daylight);
void horizon_free(Horizon *horizon);
