/* Creatures' bodies, all in one draw call: each box is an instance of one cube. */
#pragma once

#include "client/play/scene/stage.h"

typedef struct {
    HamletBox box;    /* from the eye */
    uint8_t light[4]; /* and last, how red it flashes */
} BoxInstance;

/* Zero it first. Its OpenGL objects last as long as the context. */
typedef struct {
    GLuint program, array, buffer;
    ARRAY(BoxInstance) instances;
} Creatures;

bool creatures_init(Creatures *creatures, Error *error);
void creatures_draw(Creatures *creatures, const Stage *stage);
void creatures_free(Creatures *creatures);
