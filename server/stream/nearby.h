/* Other players' positions: the nearest 32 every tick, and the next 200 in turn once a second.
 * Falling blocks fill what room is left. Nobody's is sent to a viewer who is out of range in that
 * tick. */
#pragma once

#include "protocol/wire/mailbox.h"
#include "server/sim/entities.h"

/* A few more than are promised, since the ranking is some ticks old and its edge keeps changing. */
enum { NEAREST_MAX = 32, FURTHER_MAX = 200 + 8 };

typedef struct {
    uint32_t id;
    ChunkPos chunk;
    uint8_t record[ENTITY_BYTES];
} EncodedEntity;

typedef ARRAY(EncodedEntity) EncodedEntities;

/* All that can be seen in this tick, close together in memory and encoded once for all viewers. A
 * zeroed one is empty. */
typedef struct {
    EncodedEntities players, blocks;
    Map by_id; /* of the players */
    Buffer scratch;
} EntityRecords;

/* A zeroed one is empty. */
typedef struct {
    size_t count;
    bool has_company;                        /* one of them is a few steps away */
    uint32_t ticks, last_further;            /* sent so far; and the id whose turn it was last */
    uint32_t ids[NEAREST_MAX + FURTHER_MAX]; /* the nearest by distance, then the others by id */
} Nearby;

void entity_records_gather(EntityRecords *records, const Sim *sim);
void entity_records_free(EntityRecords *records);

/* Ranks those in range. It sorts them all, so call it for a few viewers in each tick. */
void nearby_refresh(Nearby *nearby, const Sim *sim, const Entity *viewer, ChunkRect range);
/* Sends those of the last ranking who are still in range. */
void nearby_send(Nearby *nearby, const EntityRecords *all, const Entity *viewer, ChunkRect range,
                 uint64_t tick, Outbox *outbox);
