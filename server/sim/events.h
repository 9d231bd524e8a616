/* What the layers above the rules hear of. An event that nobody listens to costs a test of a bit.
 */
#pragma once

#include "protocol/voxel/player.h"
#include "server/sim/sim.h"

typedef enum {
    /* These are raised before they happen, and can be refused. */
    EVENT_JOIN,
    EVENT_CHAT,
    EVENT_DIG,
    EVENT_PLACE,
    EVENT_FORM,
    /* These are reported as they happen. Things may be half done, so a listener only takes note. */
    EVENT_LEAVE,
    EVENT_COME_APART,
    EVENT_ADVANCEMENT,
    EVENT_ALERT,  /* for the admins */
    EVENT_NOTICE, /* for its player */
    EVENT_DEATH,  /* the text says of whom, and how */
    EVENT_COUNT
} EventType;

typedef struct {
    EventType type;
    uint32_t player; /* 0 for none */
    bool has_place, has_block;
    bool is_repeated; /* a join of someone who was online before the plugin started */
    BlockPos place;
    BlockId block;
    char machine[BLOCK_WORD_MAX + 1];
    uint32_t to;      /* the one player for whom chat is meant, or 0 */
    const char *text; /* of chat, an alert or a notice; borrowed */
    /* Of a dig or a placing that the player did not aim at: what it comes through. */
    const char *through;
} Event;

typedef struct {
    unsigned heard; /* a bit for each type; its owner may change it at any time */
    /* Returns why it refuses, in words for the player; or NULL. While it decides it may change
     * blocks and inventories, but it ends no session. */
    const char *(*hear)(void *context, const Event *event);
    void *context;
    ListLink link;
} Listener;

/* The listener must not move, and stays until its link is removed. */
void events_listen(Sim *sim, Listener *listener);
bool events_are_heard(const Sim *sim, EventType type);
/* The first listener's refusal, or NULL if none refuses. */
const char *events_ask(const Sim *sim, const Event *event);
/* `machine` may be NULL. */
void events_report(const Sim *sim, Event event, const char *machine);
