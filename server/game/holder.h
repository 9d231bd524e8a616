/* A station as the rules see it: with its kind, and its block or machine. It is looked up for each
 * use, and lasts until the world next changes there. */
#pragma once

#include "server/game/game.h"
#include "server/game/slots.h"
#include "server/world/station_store.h"

typedef struct {
    BlockPos position;
    Station *station; /* NULL while nothing has ever been put in it */
    /* NULL if it is inert, since its definition is gone or different: it can only be emptied. */
    const StationKind *kind;
    Machine *machine;
    const Multiblock *multiblock; /* of a machine that is not inert */
} Holder;

/* The one that the block is, or is part of. False if there is none, or it is not loaded. */
bool holder_at(const Game *game, BlockPos block, Holder *holder);
/* Gives it a station if it has none, stocked if it is a generated chest. */
void holder_open(Game *game, Holder *holder);
bool holder_has_loot(const Game *game, const Holder *holder);

const char *holder_name(const Game *game, const Holder *holder);
Slots holder_slots(const Game *game, const Holder *holder, int first, int count);
/* Whether the item may be put in that slot. */
bool holder_accepts(const Game *game, const Holder *holder, int slot, ItemId item);

typedef enum {
    FEED_BY_HAND,
    /* These keep each item to one input slot, so that it cannot crowd out another ingredient. */
    FEED_INPUT_FIRST,
    FEED_FUEL_FIRST,
} Feed;

/* Puts items where they belong in an opened holder. Returns how many did not go in. */
int holder_insert(const Game *game, const Holder *holder, Stack stack, Feed feed);

typedef struct {
    BlockPos cell;
    Face face;
    bool is_output;
} PlacedPort;

size_t holder_port_count(const Holder *holder);
PlacedPort holder_port(const Holder *holder, size_t index);
/* Its index, or -1. */
int holder_port_at(const Holder *holder, BlockPos cell, Face face);
