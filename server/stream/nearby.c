#include "server/stream/nearby.h"

#include "protocol/wire/records.h"

enum { FURTHER_PER_TICK = FURTHER_MAX / TICKS_PER_SECOND + 1 };

/* The square of a figure's distance, and in the low bits its index: one number sorts fastest. */
typedef uint64_t Candidate;
enum { INDEX_BITS = 16 };

static int by_distance(const void *a, const void *b) {
    return COMPARE(*(const Candidate *)a, *(const Candidate *)b);
}

static int by_id(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

void figures_gather(Figures *figures, const Game *game) {
    figures->all.count = 0;
    ARRAY_EACH (i, &game->players) {
        const Player *player = game->players.items[i];
        if (!player->displaced) {
            Figure figure = {player->account->row.id, player->anchor, .feet = player->motion.feet};
            figures->scratch.size = 0;
            entity_encode(&(EntityRecord){figure.id, ENTITY_PLAYER, figure.feet, player->look},
                          &figures->scratch);
            memcpy(figure.record, figures->scratch.data, ENTITY_BYTES);
            ARRAY_PUSH(&figures->all, figure);
        }
    }
    map_free(&figures->by_id);
    ARRAY_EACH (i, &figures->all) {
        map_put(&figures->by_id, figures->all.items[i].id, &figures->all.items[i]);
    }
}

void figures_free(Figures *figures) {
    ARRAY_FREE(&figures->all);
    map_free(&figures->by_id);
    buffer_free(&figures->scratch);
}

void nearby_refresh(Nearby *nearby, const Figures *figures, const Player *player, ChunkRect range) {
    ARRAY(Candidate) candidates = {0};
    ARRAY_EACH (i, &figures->all) {
        const Figure *other = &figures->all.items[i];
        if (!chunk_rect_holds(range, other->anchor) || other->id == player->account->row.id) {
            continue;
        }
        uint64_t square = 0;
        for (int axis = 0; axis < 3; axis++) {
            int64_t gap = other->feet.axis[axis] - player->motion.feet.axis[axis];
            square += (uint64_t)gap * (uint64_t)gap;
        }
        ARRAY_PUSH(&candidates, MIN_OF(square, UINT64_MAX >> INDEX_BITS) << INDEX_BITS | i);
    }
    ARRAY_SORT(&candidates, by_distance);
    nearby->count = MIN_OF(candidates.count, COUNT_OF(nearby->ids));
    for (size_t i = 0; i < nearby->count; i++) {
        nearby->ids[i] = figures->all.items[candidates.items[i] % (1 << INDEX_BITS)].id;
    }
    ARRAY_FREE(&candidates);
    if (nearby->count > NEAREST_MAX) {
        qsort(nearby->ids + NEAREST_MAX, nearby->count - NEAREST_MAX, sizeof nearby->ids[0], by_id);
    }
}

/* Returns where the next one goes. */
static uint8_t *add_record(const Figures *figures, ChunkRect range, uint32_t id, uint8_t *out) {
    const Figure *figure = map_get(&figures->by_id, id);
    return figure && chunk_rect_holds(range, figure->anchor)
               ? (uint8_t *)memcpy(out, figure->record, ENTITY_BYTES) + ENTITY_BYTES
               : out;
}

void nearby_send(Nearby *nearby, const Figures *figures, ChunkRect range, uint64_t tick,
                 Outbox *outbox) {
    uint8_t records[(NEAREST_MAX + FURTHER_PER_TICK) * ENTITY_BYTES], *end = records;
    for (size_t i = 0; i < MIN_OF(nearby->count, NEAREST_MAX); i++) {
        end = add_record(figures, range, nearby->ids[i], end);
    }
    /* Going by id, nobody misses a turn when the order of distance changes. Each viewer's second
     * starts in a tick of its own. */
    nearby->last_further = nearby->ticks++ % TICKS_PER_SECOND ? nearby->last_further : 0;
    for (size_t i = NEAREST_MAX, sent = 0; i < nearby->count && sent < FURTHER_PER_TICK; i++) {
        if (nearby->ids[i] > nearby->last_further) {
            nearby->last_further = nearby->ids[i];
            end = add_record(figures, range, nearby->ids[i], end);
            sent++;
        }
    }
    if (end > records) {
        outbox_send(outbox,
                    &(Message){MESSAGE_ENTITIES,
                               .entities = {(int64_t)tick, {records, (size_t)(end - records)}}});
    }
}
