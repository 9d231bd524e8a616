/* Named boxes, of which a mod hears who enters and exits. They are not stored. */
#pragma once

#include "server/game/players/player.h"

/* For one owner. The second counts those of about one size in one place. */
enum { REGIONS_MAX = 16384, REGIONS_TOGETHER_MAX = 256 };

/* Names are its own. It must not move while it has regions. */
typedef struct {
    const char *mod;
    uint64_t serial; /* 0 until it has had a region */
    List regions;
    size_t count;
} RegionOwner;

typedef struct {
    uint64_t key; /* the same for as long as the owner and the name are */
    RegionOwner *owner;
    char name[EVENT_NAME_MAX + 1];
    BlockPos low, high; /* both are inside */
    ListLink link;
} Region;

typedef ARRAY(uint64_t) RegionKeys;

/* Adds it, or moves the one of that name. The corners are within WORLD_EDGE along every axis. */
bool region_set(Sim *sim, RegionOwner *owner, const char *name, BlockPos first, BlockPos last,
                Error *error);
/* Nobody exits it by that. Returns whether there was one. */
bool region_remove(Sim *sim, RegionOwner *owner, const char *name);
void regions_remove_all(Sim *sim, RegionOwner *owner);

/* Each is NULL if there is none. */
const Region *region_named(const Sim *sim, const RegionOwner *owner, const char *name);
const Region *region_by_key(const Sim *sim, uint64_t key);
bool region_holds(const Region *region, BlockPos cell);
/* Appends those that hold the cell. It costs what is near, not what there is. */
void regions_at(const Sim *sim, BlockPos cell, RegionKeys *found);
/* It changes when a region does; 0 while there are none. */
uint64_t regions_revision(const Sim *sim);

/* In crossings.c, which follows the players through them. */

/* A refusal sends them to the spawn from now on, until they have stood somewhere. */
void crossings_forget_way_back(Player *player);
/* They exit all their regions. Call before they leave. */
void crossings_end(Sim *sim, Player *player);
