/* All that has a body and moves, and what is near a place. */
#pragma once

#include "protocol/wire/records.h"
#include "server/sim/sim.h"
#include "server/worldgen/area.h"

enum { PAST_TICKS = 32 };

/* Where an entity was of late, in the low bits of 1/ENTITY_UNIT of a block. */
typedef struct {
    uint64_t tick;  /* the real one of its last move */
    uint32_t moves; /* bit n is set if it moved n ticks before that */
    uint16_t feet[3];
    uint16_t before[PAST_TICKS][3]; /* by tick: where that tick's moves began */
} Past;

/* Its owner keeps it, as a part of a larger struct. */
typedef struct {
    uint32_t id;
    EntityKind kind;
    BodySize size;
    Motion motion;
    Look look;
    ChunkPos chunk;          /* under the feet, as of the last entities_moved */
    bool is_displaced;       /* it was put somewhere, and is not seen until it has landed there */
    bool is_spectator;       /* it is never seen, and is in the way of nothing */
    uint32_t index;          /* among all of its kind */
    uint64_t component_bits; /* a hash of each that it has, so that a miss reads no more */
    Map components;
    Past past;
} Entity;

typedef ARRAY(Entity *) EntityList;

static inline bool entity_is_visible(const Entity *entity) {
    return !entity->is_spectator && !entity->is_displaced;
}

/* It must not move in memory until it is removed. */
void entities_add(Sim *sim, Entity *entity);
void entities_remove(Sim *sim, Entity *entity);
/* Call after its feet have moved. */
void entities_moved(Sim *sim, Entity *entity);
/* Where it was at the end of a real tick, less than PAST_TICKS ago; but never before it was put
 * somewhere. */
Vector entity_feet_at(const Entity *entity, uint64_t real_tick);

/* Call before removing one that was killed, so that viewers see it fall. */
void entities_note_death(Sim *sim, const Entity *entity);
/* In the last few seconds. In a massacre, the first are forgotten sooner. */
bool entity_has_died(const Sim *sim, uint32_t id);

/* When one is removed, the last takes its place. */
const EntityList *entities_all(const Sim *sim, EntityKind kind);
/* Appends those whose chunks are in the rectangle. It costs what is near, not what there is. */
void entities_in(const Sim *sim, EntityKind kind, ChunkRect area, EntityList *found);

/* Rectangles for that. The second is as far from the cell in X and Z. */
static inline ChunkRect chunks_over(Area area) {
    return (ChunkRect){chunk_of_column(area.min), chunk_of_column(area.max)};
}

static inline ChunkRect chunks_around(BlockPos cell, int32_t blocks) {
    return chunks_over(area_around((Column){cell.x, cell.z}, blocks));
}

/* A kind of plain data that one file keeps about entities. */
typedef struct {
    size_t size;
} Component;

/* Zeroed when it is first asked for, and freed when the entity is removed. */
void *entity_component(Entity *entity, const Component *component);
/* NULL if it was never asked for. */
void *entity_find_component(const Entity *entity, const Component *component);

/* The middle of the cell's floor. */
static inline Vector feet_in(BlockPos cell) {
    return (Vector){{(int64_t)cell.x * UNIT + UNIT / 2, (int64_t)cell.y * UNIT,
                     (int64_t)cell.z * UNIT + UNIT / 2}};
}
