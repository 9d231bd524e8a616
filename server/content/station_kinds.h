/* A station is whatever has slots: a chest, a furnace, a hopper, a formed machine. Single blocks
 * get theirs from the files in stations/, and machines from their templates. */
#pragma once

#include "server/content/recipes.h"

typedef enum { MOVER_NONE, MOVER_HOPPER, MOVER_CONVEYOR } Mover;

typedef struct {
    char *name;
    int slot_count;
    bool works; /* has input, fuel and output slots, not plain ones */
    Mover mover;
    BlockId working_look; /* of a single block; air for itself */
    unsigned sides;       /* of a single block: a bit for each face that a hammer shuts and opens */
    Recipes recipes;      /* the first that can run, does */
    ARRAY(Ingredient) fuels; /* without any, it needs none */
} StationKind;

typedef struct {
    ARRAY(StationKind) kinds;
    const StationKind **of_block; /* by id; NULL for most */
    BlockId *working_looks;       /* by id: what meshes show while it works; air for itself */
} BlockStations;

/* A block for meshes to show in place of another. Both are opaque cubes without light, so that the
 * swap changes no other face. */
BlockId node_look(Node node, const BlockTable *blocks);

/* Reads `recipes` and `fuels` of `root`. */
void station_kind_read_work(Node root, const ItemTable *items, StationKind *kind);
void station_kind_free(StationKind *kind);

/* The ticks that one of the item lasts, or 0. Its own entry beats its tags', of which the first
 * counts. */
int32_t station_kind_fuel_ticks(const StationKind *kind, const ItemTable *items, ItemId item);
bool station_kind_takes(const StationKind *kind, const ItemTable *items, ItemId item);

/* The caller frees them, on failure too. */
bool block_stations_load(const Definitions *definitions, const BlockTable *blocks,
                         const ItemTable *items, BlockStations *stations, Error *error);
void block_stations_free(BlockStations *stations);
