#include "server/sim/entities.h"

/* Each kind has an index, with a list for each square of chunks. Players are few, and sought over
 * hundreds of chunks; creatures are many, and sought close by. */
enum { SQUARE_CHUNKS = 4 };

typedef struct {
    EntityList all;
    Map squares; /* of EntityList; none is empty */
} Entities;

static void free_state(void *state) {
    for (EntityKind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        Entities *entities = (Entities *)state + kind;
        ARRAY_FREE(&entities->all);
        map_free(&entities->squares);
    }
}

const Feature entities_feature = {ENTITY_KIND_COUNT * sizeof(Entities), .free = free_state};

static Entities *entities_of(const Sim *sim, EntityKind kind) {
    return (Entities *)sim_state(sim, &entities_feature) + kind;
}

static ChunkPos square_of(EntityKind kind, ChunkPos chunk) {
    return kind == ENTITY_CREATURE ? chunk
                                   : (ChunkPos){(int32_t)floor_divide(chunk.x, SQUARE_CHUNKS),
                                                (int32_t)floor_divide(chunk.z, SQUARE_CHUNKS)};
}

static ChunkPos chunk_under(const Entity *entity) {
    return chunk_containing(cell_containing(entity->motion.feet));
}

static void enter_square(Map *squares, Entity *entity, ChunkPos square) {
    EntityList *list = map_get(squares, chunk_key(square));
    if (!list) {
        list = NEW(EntityList);
        map_put(squares, chunk_key(square), list);
    }
    ARRAY_PUSH(list, entity);
}

static void leave_square(Map *squares, const Entity *entity, ChunkPos square) {
    EntityList *list = map_get(squares, chunk_key(square));
    ARRAY_REMOVE(list, entity);
    if (list->count == 0) {
        ARRAY_FREE(list);
        free(map_remove(squares, chunk_key(square)));
    }
}

void entities_add(Sim *sim, Entity *entity) {
    Entities *entities = entities_of(sim, entity->kind);
    entity->chunk = chunk_under(entity);
    entity->index = (uint32_t)entities->all.count;
    ARRAY_PUSH(&entities->all, entity);
    enter_square(&entities->squares, entity, square_of(entity->kind, entity->chunk));
}

void entities_remove(Sim *sim, Entity *entity) {
    Entities *entities = entities_of(sim, entity->kind);
    leave_square(&entities->squares, entity, square_of(entity->kind, entity->chunk));
    entities->all.items[entities->all.count - 1]->index = entity->index;
    ARRAY_SWAP_REMOVE(&entities->all, entity->index);
    size_t cursor = 0;
    for (void *data; (data = map_next(&entity->components, &cursor));) {
        free(data);
    }
    map_free(&entity->components);
}

void entities_moved(Sim *sim, Entity *entity) {
    ChunkPos before = square_of(entity->kind, entity->chunk);
    entity->chunk = chunk_under(entity);
    if (!chunk_same(before, square_of(entity->kind, entity->chunk))) {
        leave_square(&entities_of(sim, entity->kind)->squares, entity, before);
        enter_square(&entities_of(sim, entity->kind)->squares, entity,
                     square_of(entity->kind, entity->chunk));
    }
}

const EntityList *entities_all(const Sim *sim, EntityKind kind) {
    return &entities_of(sim, kind)->all;
}

void entities_in(const Sim *sim, EntityKind kind, ChunkRect area, EntityList *found) {
    const Map *squares = &entities_of(sim, kind)->squares;
    ChunkPos low = square_of(kind, area.low), high = square_of(kind, area.high);
    EACH_BETWEEN (ChunkPos, square, low, high) {
        const EntityList *list = map_get(squares, chunk_key(square));
        for (size_t i = 0; list && i < list->count; i++) {
            if (chunk_rect_holds(area, list->items[i]->chunk)) {
                ARRAY_PUSH(found, list->items[i]);
            }
        }
    }
}

void *entity_component(Entity *entity, const Component *component) {
    void *data = map_get(&entity->components, (uintptr_t)component);
    if (!data) {
        data = memory_zeroed(1, component->size);
        map_put(&entity->components, (uintptr_t)component, data);
    }
    return data;
}
