/* hamlet-play's game and soundscape on a client of the rig, whose headers theirs cannot meet. */
#pragma once

#include <stdbool.h>

#include "client/lib/hamlet.h"

typedef struct Ear Ear;

typedef struct {
    int count;
    double left, right; /* of the last */
} Heard;

Ear *ear_create(HamletClient *client);
void ear_free(Ear *ear);
/* One frame of 50 ms. */
void ear_listen(Ear *ear);
void ear_hold(Ear *ear, int32_t buttons);
void ear_look(Ear *ear, double yaw, double pitch);
void ear_attack(Ear *ear, bool down);
void ear_use(Ear *ear);

/* Of those whose file's name starts so: the shots since ear_forget, and the loops of this moment.
 */
Heard ear_shots(const Ear *ear, const char *name);
Heard ear_loops(const Ear *ear, const char *name);
void ear_forget(Ear *ear);
