/* The world as the player sees it. */
#pragma once

#include "client/play/scene/creatures.h"
#include "client/play/scene/horizon.h"
#include "client/play/scene/land.h"
#include "client/play/scene/sky.h"
#include "client/play/scene/stage.h"

/* Zero it first. It serves one visit after another. */
typedef struct {
    Batch batch;
    Land land;
    Horizon horizon;
    Sky sky;
    Creatures creatures;
} Scene;

bool scene_init(Scene *scene, Error *error);
/* Of the stage, the game, the view and the models must be set. With `bare`, the player's hand and
 * marks are left out. */
void scene_draw(Scene *scene, const ChunkBuffers *buffers, const FarBuffers *far_buffers,
                Stage *stage, bool bare);
void scene_free(Scene *scene);
