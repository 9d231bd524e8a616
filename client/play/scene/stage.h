/* All that it takes to draw something among the land, for one frame. */
#pragma once

#include "client/play/draw/models.h"
#include "client/play/draw/text.h"
#include "client/play/game/game.h"
#include "client/play/scene/daylight.h"

typedef struct {
    const Game *game;
    const Session *session;
    View view;
    Daylight daylight;
    Batch *batch;
    Models *models;
    const TileTexture *tiles;
    int brightness;    /* the setting */
    bool shows_chunks; /* their borders, for debugging */
} Stage;

/* Players and items. */

/* These two add to a batch that has begun. */
void entities_add_players(const Stage *stage);
void entities_add_piles(const Stage *stage);
/* The player's own arm, or what it holds, in front of all else. */
void entities_draw_hand(const Stage *stage);

/* Arrows and leads, added to a batch that has begun. */

void trappings_add_solid(const Stage *stage);

/* What is drawn on single cells: the outline, cracks, debris, and a machine's wrong cell. */

void marks_draw(Stage *stage);

/* The words on the signs nearby. */

void signs_draw(Stage *stage);

/* What can be seen through. Each adds to a batch that has begun, and writes no depth. */

/* Creatures' shadows and hearts. */
void trappings_add_clear(const Stage *stage);
void smoke_add(const Stage *stage);
void particles_add(const Stage *stage);
void borders_add(const Stage *stage);
