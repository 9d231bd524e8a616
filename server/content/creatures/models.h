/* The files in models/, each of which becomes an asset. */
#pragma once

#include "protocol/wire/model.h"
#include "server/content/tiles/tiles.h"

/* In models.c. The sounds are among the assets already. It also refuses a kind of creature whose
 * model does not exist. */
bool models_load(const Definitions *definitions, const Tiles *tiles, Assets *assets, Error *error);

/* In model_skins.c. */

/* By number: each has a name, and is a list of layers or just a colour. */
typedef struct {
    Node names[MODEL_TEXTURES_MAX], designs[MODEL_TEXTURES_MAX];
    int count;
    const Tiles *tiles; /* which layers may show; not yet published */
} Textures;

/* Starts with those that the file defines. */
void textures_list(Node root, Textures *textures);
/* The number of the texture with that name. Any other text is taken for a colour, and added. */
uint8_t texture_number(Textures *textures, Node name);
/* Paints them for each of the model's variants. */
void textures_paint(Node root, const Textures *textures, CreatureModel *model);
