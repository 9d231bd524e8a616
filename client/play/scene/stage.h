/* All that it takes to draw something among the land, for one frame. */
#pragma once

#include "client/play/draw/models.h"
#include "client/play/game/game.h"
#include "client/play/scene/daylight.h"

typedef struct {
    const Game *game;
    const Session *session;
    View view;
    Daylight daylight;
    Batch *batch;
    Models *models;
} Stage;
