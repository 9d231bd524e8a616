/* The creatures and arrows nearby. They are shown a little behind the server, between the places
 * where it has reported them. Times are the server's ticks, in milliseconds. */
#pragma once

#include "base/map.h"
#include "protocol/wire/creature_records.h"

enum { WAYPOINTS_MAX = 6 };

typedef struct {
    int64_t tick;
    int64_t due_ms; /* when it is shown there: later than its tick, if reports are rare */
    Vector feet;
    Look look;
} Waypoint;

typedef struct {
    CreatureRecord record;             /* the last, with the last name that was told */
    Waypoint waypoints[WAYPOINTS_MAX]; /* the newest first */
    int waypoint_count;
    bool is_dying;
    int64_t until_ms;
} KnownCreature;

typedef struct {
    ArrowRecord record;
    Vector tip;
    int64_t tick;
} KnownArrow;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(KindRecord) kinds;
    Map creatures;            /* of KnownCreature, by id */
    ARRAY(KnownArrow) arrows; /* those of the last message that had any */
    int64_t server_ms, swept_ms;
    uint32_t heard_ms; /* when it was `server_ms`, by the client's clock */
} Fauna;

/* Takes kinds and creatures. False if the message is wrong. */
bool fauna_apply(Fauna *fauna, const Message *message, uint32_t now_ms);
/* The moment that is shown now. */
int64_t fauna_shown_ms(const Fauna *fauna, uint32_t now_ms);
/* Each that is to be seen then, and NULL after the last. Start with *cursor 0. */
const KnownCreature *fauna_next(const Fauna *fauna, int64_t shown_ms, size_t *cursor);
/* For these two, fauna_next gave it. The tick is the one in which it was there, rounded down. */
Waypoint creature_shown_at(const KnownCreature *creature, int64_t shown_ms);
BodySize fauna_body(const Fauna *fauna, const KnownCreature *creature);
/* Whether the block would collide with one, as it was last reported. */
bool fauna_meets_block(const Fauna *fauna, uint32_t now_ms, BlockPos cell, const Block *block);
void fauna_free(Fauna *fauna);
