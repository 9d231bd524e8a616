/* A station as the rules see it: with its kind, and its block or machine. It is looked up for each
 * use, and lasts until the world next changes there. */
#pragma once

#include "server/game/items/slots.h"
#include "server/sim/sim.h"
#include "server/world/station_store.h"

typedef struct {
    BlockPos position;
    Station *station; /* NULL while nothing has ever been put in it */
    /* NULL if it is inert, since its definition is gone or different: it can only be emptied. */
    const StationKind *kind;
    Machine *machine;
    const Multiblock *multiblock; /* of a machine that is not inert */
} Container;

/* The one that the block is, or is part of. False if there is none, or it is not loaded. */
bool container_at(const Sim *sim, BlockPos block, Container *container);
/* Gives it a station if it has none, stocked if it is a generated chest. */
void container_open(Sim *sim, Container *container);
bool container_has_loot(const Sim *sim, const Container *container);
/* If a generated chest is there, it is empty for good. This is kept apart from the chunk. */
void container_spend_loot(Sim *sim, BlockPos cell);

const char *container_name(const Sim *sim, const Container *container);
Slots container_slots(const Sim *sim, const Container *container, int first, int count);
/* Whether the item may be put in that slot. */
bool container_accepts(const Sim *sim, const Container *container, int slot, ItemId item);

typedef enum {
    FEED_BY_HAND,
    /* These keep each item to one input slot, so that it cannot crowd out another ingredient. */
    FEED_INPUT_FIRST,
    FEED_FUEL_FIRST,
} Feed;

/* Puts items where they belong in an opened container. Returns how many did not go in. */
int container_insert(const Sim *sim, const Container *container, Stack stack, Feed feed);

typedef struct {
    BlockPos cell;
    Face face;
    bool is_output;
} PlacedPort;

size_t container_port_count(const Container *container);
PlacedPort container_port(const Container *container, size_t index);
/* Its index, or -1. */
int container_port_at(const Container *container, BlockPos cell, Face face);
