#include "server/stream/nearby.h"

enum { FURTHER_PER_TICK = FURTHER_MAX / TICKS_PER_SECOND + 1, BLOCKS_RADIUS_CHUNKS = 3 };

/* The square of an entity's distance, and in the low bits its index: one number sorts fastest. */
typedef uint64_t Candidate;
enum { INDEX_BITS = 16, COMPANY_BLOCKS = 12 };

static int by_distance(const void *a, const void *b) {
    return COMPARE(*(const Candidate *)a, *(const Candidate *)b);
}

static int by_id(const void *a, const void *b) {
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static void encode_all(const EntityList *entities, EncodedEntities *out, Buffer *scratch) {
    out->count = 0;
    ARRAY_EACH (i, entities) {
        const Entity *entity = entities->items[i];
        if (entity_is_visible(entity)) {
            EncodedEntity encoded = {entity->id, entity->chunk};
            scratch->size = 0;
            entity_encode(&(EntityRecord){entity->id, (uint8_t)entity->kind, entity->motion.feet,
                                          entity->look},
                          scratch);
            memcpy(encoded.record, scratch->data, ENTITY_BYTES);
            ARRAY_PUSH(out, encoded);
        }
    }
}

void entity_records_gather(EntityRecords *records, const Sim *sim) {
    encode_all(entities_all(sim, ENTITY_PLAYER), &records->players, &records->scratch);
    encode_all(entities_all(sim, ENTITY_FALLING_BLOCK), &records->blocks, &records->scratch);
    map_free(&records->by_id);
    ARRAY_EACH (i, &records->players) {
        map_put(&records->by_id, records->players.items[i].id, &records->players.items[i]);
    }
}

void entity_records_free(EntityRecords *records) {
    ARRAY_FREE(&records->players);
    ARRAY_FREE(&records->blocks);
    map_free(&records->by_id);
    buffer_free(&records->scratch);
}

void nearby_refresh(Nearby *nearby, const Sim *sim, const Entity *viewer, ChunkRect range) {
    EntityList others = {0};
    entities_in(sim, ENTITY_PLAYER, range, &others);
    ARRAY(Candidate) candidates = {0};
    for (size_t i = 0; i < MIN_OF(others.count, 1 << INDEX_BITS); i++) {
        const Entity *other = others.items[i];
        if (other == viewer || !entity_is_visible(other)) {
            continue;
        }
        uint64_t square = 0;
        for (int axis = 0; axis < 3; axis++) {
            int64_t gap = other->motion.feet.axis[axis] - viewer->motion.feet.axis[axis];
            square += (uint64_t)gap * (uint64_t)gap;
        }
        ARRAY_PUSH(&candidates, MIN_OF(square, UINT64_MAX >> INDEX_BITS) << INDEX_BITS | i);
    }
    ARRAY_SORT(&candidates, by_distance);
    const uint64_t reach = (uint64_t)COMPANY_BLOCKS * UNIT;
    nearby->has_company = candidates.count && candidates.items[0] >> INDEX_BITS < reach * reach;
    nearby->count = MIN_OF(candidates.count, COUNT_OF(nearby->ids));
    for (size_t i = 0; i < nearby->count; i++) {
        nearby->ids[i] = others.items[candidates.items[i] % (1 << INDEX_BITS)]->id;
    }
    ARRAY_FREE(&candidates);
    ARRAY_FREE(&others);
    if (nearby->count > NEAREST_MAX) {
        qsort(nearby->ids + NEAREST_MAX, nearby->count - NEAREST_MAX, sizeof nearby->ids[0], by_id);
    }
}

/* Returns where the next one goes. */
static uint8_t *add_record(const EntityRecords *all, ChunkRect range, uint32_t id, uint8_t *out) {
    const EncodedEntity *entity = map_get(&all->by_id, id);
    return entity && chunk_rect_holds(range, entity->chunk)
               ? (uint8_t *)memcpy(out, entity->record, ENTITY_BYTES) + ENTITY_BYTES
               : out;
}

void nearby_send(Nearby *nearby, const EntityRecords *all, const Entity *viewer, ChunkRect range,
                 uint64_t tick, Outbox *outbox) {
    uint8_t records[(NEAREST_MAX + FURTHER_PER_TICK) * ENTITY_BYTES], *end = records;
    for (size_t i = 0; i < MIN_OF(nearby->count, NEAREST_MAX); i++) {
        end = add_record(all, range, nearby->ids[i], end);
    }
    /* Going by id, nobody misses a turn when the order of distance changes. Each viewer's second
     * starts in a tick of its own. */
    nearby->last_further = nearby->ticks++ % TICKS_PER_SECOND ? nearby->last_further : 0;
    for (size_t i = NEAREST_MAX, sent = 0; i < nearby->count && sent < FURTHER_PER_TICK; i++) {
        if (nearby->ids[i] > nearby->last_further) {
            nearby->last_further = nearby->ids[i];
            end = add_record(all, range, nearby->ids[i], end);
            sent++;
        }
    }
    for (size_t i = 0; i < all->blocks.count && end < records + sizeof records; i++) {
        const EncodedEntity *block = &all->blocks.items[i];
        if (chunk_rect_holds(range, block->chunk) &&
            chunk_distance(block->chunk, viewer->chunk) <= BLOCKS_RADIUS_CHUNKS) {
            end = (uint8_t *)memcpy(end, block->record, ENTITY_BYTES) + ENTITY_BYTES;
        }
    }
    if (end > records) {
        outbox_send(outbox,
                    &(Message){MESSAGE_ENTITIES,
                               .entities = {(int64_t)tick, {records, (size_t)(end - records)}}});
    }
}
