/* Where a villager can stand or lie, among the blocks as they now are. */
#pragma once

#include "server/game/paths/footing.h"
#include "server/worldgen/village_layout.h"

/* Somewhere to spend time. */
typedef struct {
    Area ground;
    int32_t height;  /* of feet */
    bool is_indoors; /* and so only at that height, and by the furniture if there is any */
    Area except;     /* outdoors: what is left out, and faced */
} Haunt;

typedef struct {
    Vector feet, faces;
} Spot;

Haunt haunt_in(const Piece *building);
Haunt haunt_round_well(const Piece *well);
Haunt haunt_round(BlockPos cell);

/* A random one that ticks, is dry, and has no creature but `own`, which may be NULL. It gives up
 * after a few tries. */
bool spot_find(Sim *sim, const Walker *walker, const Haunt *haunt, const Creature *own, Spot *spot);
/* Whether another creature has stopped in that cell. */
bool spot_is_taken(const Sim *sim, const Creature *own, BlockPos cell);

/* Whether the foot of a bed is there. False too where no chunk is loaded. */
bool bed_stands(const Sim *sim, BlockPos cell);
/* For a bed that stands. False if the body has no room on it. */
bool bed_spot(const Sim *sim, BlockPos bed, BodySize size, Spot *spot);
/* The nearest within a few blocks that ticks and is no other villager's. */
bool bed_find_free(const Sim *sim, const Creature *creature, BlockPos near, BlockPos *bed);
