/* The creatures and arrows that one player sees. They have the room that players leave in the
 * tick's motion packet. Only what has changed is sent, three times against loss; the rest is
 * repeated now and then, all in the same tick. */
#pragma once

#include "protocol/wire/mailbox.h"
#include "server/sim/entities.h"

/* Each has a round of its own, in which its creatures take turns. */
typedef enum { TIER_NEAR, TIER_MIDDLE, TIER_FAR, TIER_COUNT } Tier;

typedef struct {
    uint32_t id;
    uint32_t told, told_name; /* digests of what was last sent */
    uint8_t tier;
    uint8_t sends_left, names_left;
    uint8_t reminder; /* the number of the last */
    bool is_known;    /* to the client */
    bool is_leaving;  /* it is not among the nearest any more */
} Watched;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Watched) watched; /* by id */
    uint32_t ticks;
    uint32_t next_id[TIER_COUNT]; /* whose turn it is; 0 between rounds */
    int usual_room;
    bool is_hurried; /* set it to have all looked at in the next tick */
} CreatureView;

/* What all views put their messages together in. A zeroed one is empty. */
typedef struct {
    Buffer creatures, gone, arrows;
    Buffer outfits; /* the caller's, which go along if they fit */
    EntityList found;
} CreatureScratch;

/* For the message `kinds`. */
void creature_kinds_encode(const Content *content, Buffer *out);

/* Call it in each tick, after all else on the motion channel. */
void creature_view_send(CreatureView *view, const Sim *sim, const Entity *viewer, ChunkRect range,
                        CreatureScratch *scratch, Outbox *outbox);
void creature_view_free(CreatureView *view);
void creature_scratch_free(CreatureScratch *scratch);
