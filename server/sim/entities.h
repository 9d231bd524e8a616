/* All that has a body and moves, and what is near a place. */
#pragma once

#include "protocol/wire/records.h"
#include "server/sim/sim.h"

/* Its owner keeps it, as a part of a larger struct. */
typedef struct {
    uint32_t id;
    EntityKind kind;
    BodySize size;
    Motion motion;
    Look look;
    ChunkPos chunk;    /* under the feet, as of the last entities_moved */
    bool is_displaced; /* it was put somewhere, and is not seen until it has landed there */
    bool is_spectator; /* it is never seen, and is in the way of nothing */
    uint32_t index;    /* among all of its kind */
    Map components;
} Entity;

typedef ARRAY(Entity *) EntityList;

/* It must not move in memory until it is removed. */
void entities_add(Sim *sim, Entity *entity);
void entities_remove(Sim *sim, Entity *entity);
/* Call after its feet have moved. */
void entities_moved(Sim *sim, Entity *entity);

/* When one is removed, the last takes its place. */
const EntityList *entities_all(const Sim *sim, EntityKind kind);
/* Appends those whose chunks are in the rectangle. It costs what is near, not what there is. */
void entities_in(const Sim *sim, EntityKind kind, ChunkRect area, EntityList *found);

/* A kind of plain data that one file keeps about entities. */
typedef struct {
    size_t size;
} Component;

/* Zeroed when it is first asked for, and freed when the entity is removed. */
void *entity_component(Entity *entity, const Component *component);
