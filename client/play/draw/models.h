/* How single blocks and items look, made on first use. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "client/lib/hamlet.h"
#include "client/play/draw/batch.h"

/* It fills the cube from 0 to 1. Its panels are in the order to paint them from the south-east. */
typedef struct {
    ARRAY(Panel) panels;
    bool is_flat; /* an item that is shown as its tile */
    int tile;
} Model;

/* Zero it, and set the client. */
typedef struct {
    const HamletClient *client;
    Map blocks, items;
    int32_t skins_loaded; /* of creatures, into their texture */
} Models;

/* Each lasts until models_free. That of an unknown id is empty. */
const Model *models_block(Models *models, int32_t block);
const Model *models_item(Models *models, int32_t item);
void models_free(Models *models);

void model_draw(const Model *model, Batch *batch, mat4 transform, Colour tint);
