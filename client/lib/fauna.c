#include "client/lib/fauna.h"

#include "protocol/motion/ray.h"

enum {
    TICK_MS = 1000 / TICKS_PER_SECOND,
    DELAY_MS = 3 * TICK_MS, /* the nearest come in every other tick, and may be late */
    KNOWN_MAX = 4096,       /* more are ignored */
    JUMP_BLOCKS = 12,       /* it is not shown on a longer way */
};

static int64_t server_ms_at(const Fauna *fauna, uint32_t now_ms) {
    return fauna->server_ms + (uint32_t)(now_ms - fauna->heard_ms);
}

int64_t fauna_shown_ms(const Fauna *fauna, uint32_t now_ms) {
    return server_ms_at(fauna, now_ms) - DELAY_MS;
}

/* The earliest packets tell the time best, so late ones set the clock back only slowly. */
static void set_clock(Fauna *fauna, int64_t tick, uint32_t now_ms) {
    int64_t told_ms = tick * TICK_MS, late_ms = server_ms_at(fauna, now_ms) - told_ms;
    bool is_lost = !fauna->server_ms || late_ms > 10 * TICK_MS;
    fauna->server_ms = told_ms + (late_ms < 0 || is_lost ? 0 : late_ms - (late_ms + 15) / 16);
    fauna->heard_ms = now_ms;
}

static bool is_far(Vector a, Vector b, int64_t blocks) {
    return llabs(a.axis[AXIS_X] - b.axis[AXIS_X]) > blocks * UNIT ||
           llabs(a.axis[AXIS_Z] - b.axis[AXIS_Z]) > blocks * UNIT;
}

static bool was_moving(const KnownCreature *creature) {
    return creature->waypoint_count > 1 &&
           memcmp(&creature->waypoints[0].feet, &creature->waypoints[1].feet, sizeof(Vector)) != 0;
}

/* One that is reported rarely goes on at its own pace, and so falls further behind. */
static void add_waypoint(KnownCreature *creature, Waypoint next, int64_t shown_ms) {
    Waypoint *last = creature->waypoints;
    if (creature->waypoint_count && is_far(last->feet, next.feet, JUMP_BLOCKS)) {
        creature->waypoint_count = 0;
    }
    if (creature->waypoint_count) {
        int64_t ticks =
            was_moving(creature) ? CLAMP(next.tick - last->tick, 1, TICKS_PER_SECOND) : 1;
        last->due_ms = MAX_OF(last->due_ms, shown_ms);
        int64_t spare_ms = MAX_OF(last->due_ms - shown_ms - TICK_MS, 0);
        next.due_ms = MAX_OF(next.due_ms, last->due_ms + MAX_OF(ticks * TICK_MS - spare_ms / 2, 1));
    }
    memmove(last + 1, last, (WAYPOINTS_MAX - 1) * sizeof *last);
    *last = next;
    creature->waypoint_count = MIN_OF(creature->waypoint_count + 1, WAYPOINTS_MAX);
}

Waypoint creature_shown_at(const KnownCreature *creature, int64_t shown_ms) {
    const Waypoint *to = creature->waypoints, *oldest = to + creature->waypoint_count - 1;
    if (shown_ms >= to->due_ms) {
        Waypoint shown = *to;
        shown.tick = was_moving(creature) ? to->tick : MAX_OF(to->tick, shown_ms / TICK_MS);
        return shown;
    }
    while (to < oldest && shown_ms < to[1].due_ms) {
        to++;
    }
    if (to == oldest) {
        return *to;
    }
    const Waypoint *from = to + 1;
    int64_t span_ms = to->due_ms - from->due_ms, left_ms = to->due_ms - shown_ms;
    int64_t share = (int64_t)((double)(span_ms - left_ms) / (double)span_ms * ONE);
    int64_t turn = (int16_t)(to->look.yaw - from->look.yaw) * share / ONE;
    int64_t tilt = (to->look.pitch - from->look.pitch) * share / ONE;
    return (Waypoint){MAX_OF(from->tick, to->tick - (left_ms + TICK_MS - 1) / TICK_MS),
                      shown_ms,
                      line_point(from->feet, to->feet, share),
                      {(uint16_t)(from->look.yaw + turn), (int16_t)(from->look.pitch + tilt)}};
}

static bool take_creatures(Fauna *fauna, const CreaturesMessage *message, Vector origin,
                           int64_t shown_ms) {
    for (Reader reader = {message->creatures}; reader.rest.size;) {
        CreatureRecord record = creature_record_decode(&reader);
        if (reader.failed) {
            return false;
        }
        KnownCreature *creature = map_get(&fauna->creatures, record.id);
        if (!creature && fauna->creatures.count == KNOWN_MAX) {
            continue;
        }
        if (!creature) {
            creature = NEW(KnownCreature);
            map_put(&fauna->creatures, record.id, creature);
        }
        record.name = record.tells_name ? record.name : creature->record.name;
        creature->record = record;
        creature->is_dying = false;
        creature->until_ms = shown_ms + CREATURE_LIFETIME_TICKS * TICK_MS;
        add_waypoint(creature,
                     (Waypoint){message->tick, message->tick * TICK_MS,
                                point_near(record.feet, origin), record.look},
                     shown_ms);
    }
    return true;
}

static bool take_gone(Fauna *fauna, Bytes gone, int64_t shown_ms) {
    for (Reader reader = {gone}; reader.rest.size >= GONE_BYTES;) {
        uint64_t id = read_number(&reader, 4), has_died = read_number(&reader, 1);
        KnownCreature *creature = map_get(&fauna->creatures, id);
        if (creature && !creature->is_dying && has_died) {
            creature->is_dying = true;
            creature->until_ms = shown_ms + TICKS_PER_SECOND / 2 * TICK_MS;
        } else if (creature && !creature->is_dying) {
            free(map_remove(&fauna->creatures, id));
        }
    }
    return gone.size % GONE_BYTES == 0;
}

static bool take_arrows(Fauna *fauna, const CreaturesMessage *message, Vector origin) {
    fauna->arrows.count = message->arrows.size ? 0 : fauna->arrows.count;
    for (Reader reader = {message->arrows}; reader.rest.size >= ARROW_BYTES;) {
        ArrowRecord record = arrow_record_decode(&reader);
        ARRAY_PUSH(&fauna->arrows,
                   (KnownArrow){record, point_near(record.tip, origin), message->tick});
    }
    return message->arrows.size % ARROW_BYTES == 0;
}

static void sweep(Fauna *fauna, int64_t shown_ms) {
    Map kept = {0};
    size_t cursor = 0;
    for (KnownCreature *creature; (creature = map_next(&fauna->creatures, &cursor));) {
        if (shown_ms < creature->until_ms) {
            map_put(&kept, creature->record.id, creature);
        } else {
            free(creature);
        }
    }
    map_free(&fauna->creatures);
    fauna->creatures = kept;
    fauna->swept_ms = shown_ms;
}

static bool take_kinds(Fauna *fauna, Bytes kinds) {
    Reader reader = {kinds};
    if (fauna->kinds.count) { /* the library's user may hold their names */
        return false;
    }
    while (reader.rest.size && fauna->kinds.count < CREATURE_KINDS_MAX) {
        KindRecord kind = kind_decode(&reader);
        if (reader.failed) {
            return false;
        }
        ARRAY_PUSH(&fauna->kinds, kind);
    }
    return reader_finished(&reader);
}

bool fauna_apply(Fauna *fauna, const Message *message, uint32_t now_ms) {
    if (message->type == MESSAGE_KINDS) {
        return take_kinds(fauna, message->kinds);
    }
    const CreaturesMessage *parts = &message->creatures;
    set_clock(fauna, parts->tick, now_ms);
    int64_t shown_ms = fauna_shown_ms(fauna, now_ms);
    if (llabs(shown_ms - fauna->swept_ms) > REMINDER_TICKS * TICK_MS) {
        sweep(fauna, shown_ms);
    }
    Vector origin = {{parts->x * UNIT, CHUNK_HEIGHT * UNIT, parts->z * UNIT}};
    return take_creatures(fauna, parts, origin, shown_ms) &&
           take_gone(fauna, parts->gone, shown_ms) && take_arrows(fauna, parts, origin);
}

const KnownCreature *fauna_next(const Fauna *fauna, int64_t shown_ms, size_t *cursor) {
    for (const KnownCreature *creature; (creature = map_next(&fauna->creatures, cursor));) {
        const CreatureRecord *record = &creature->record;
        if (shown_ms < creature->until_ms && record->kind < fauna->kinds.count &&
            record->variant < fauna->kinds.items[record->kind].variant_count) {
            return creature;
        }
    }
    return NULL;
}

BodySize fauna_body(const Fauna *fauna, const KnownCreature *creature) {
    BodySize size = fauna->kinds.items[creature->record.kind].size;
    return creature->record.flags & SHOWN_YOUNG ? (BodySize){size.half_width / 2, size.height / 2}
                                                : size;
}

bool fauna_meets_block(const Fauna *fauna, uint32_t now_ms, BlockPos cell, const Block *block) {
    size_t cursor = 0;
    for (const KnownCreature *it;
         (it = fauna_next(fauna, fauna_shown_ms(fauna, now_ms), &cursor));) {
        if (!it->is_dying &&
            body_meets_block(it->waypoints[0].feet, fauna_body(fauna, it), cell, block)) {
            return true;
        }
    }
    return false;
}

void fauna_free(Fauna *fauna) {
    MAP_FREE_WITH(&fauna->creatures, free);
    ARRAY_FREE(&fauna->kinds);
    ARRAY_FREE(&fauna->arrows);
}
