/* What plugins hear of. An event that nobody listens to costs one test of a bit. */
#pragma once

#include "base/array.h"
#include "protocol/voxel/block_table.h"
#include "protocol/voxel/player.h"

typedef enum {
    /* These are raised before they happen, and can be refused. */
    EVENT_JOIN,
    EVENT_CHAT,
    EVENT_DIG,
    EVENT_PLACE,
    EVENT_FORM,
    /* These are reported afterwards, when nothing is half done. */
    EVENT_LEAVE,
    EVENT_COME_APART,
    EVENT_ADVANCEMENT,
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
    const char *text; /* of chat alone */
} Event;

/* While this many reports wait, any more but leaves are dropped. */
enum { EVENTS_WAITING_MAX = 65536 };

/* A zeroed one has no listener. */
typedef struct {
    unsigned heard; /* a bit for each type */
    /* False refuses the event. It may change blocks and inventories, but ends no session. */
    bool (*listener)(void *context, const Event *event);
    void *context;
    const char *refusal;  /* why the listener last gave false, in words for the player */
    ARRAY(Event) waiting; /* the listener's owner takes them */
} Events;

static inline bool events_are_heard(const Events *events, EventType type) {
    return events->heard >> type & 1;
}

static inline bool events_permit(const Events *events, const Event *event) {
    return !events_are_heard(events, event->type) || events->listener(events->context, event);
}

/* `machine` may be NULL. */
void events_report(Events *events, Event event, const char *machine);
