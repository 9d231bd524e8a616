#include "server/sim/entities.h"

/* Each kind has an index, with a list for each square of chunks. Players are few, and sought over
 * hundreds of chunks; creatures are many, and sought close by. */
enum { SQUARE_CHUNKS = 4 };

enum { DEATHS_KEPT = 256, DEATH_TICKS = 5 * TICKS_PER_SECOND };
/* A longer move is no walk. */
enum { STRIDE_MAX = 4 * ENTITY_UNIT };

typedef struct {
    EntityList all;
    Map squares; /* of EntityList; none is empty */
} Entities;

typedef struct {
    uint32_t id;
    uint64_t until_tick;
} Death;

typedef struct {
    Entities of_kind[ENTITY_KIND_COUNT];
    Death deaths[DEATHS_KEPT];
    size_t death_count;
} Store;

static void free_state(void *state) {
    for (EntityKind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        Entities *entities = &((Store *)state)->of_kind[kind];
        ARRAY_FREE(&entities->all);
        map_free(&entities->squares);
    }
}

const Feature entities_feature = {sizeof(Store), .free = free_state};

static Store *store_of(const Sim *sim) {
    return sim_state(sim, &entities_feature);
}

static Entities *entities_of(const Sim *sim, EntityKind kind) {
    return &store_of(sim)->of_kind[kind];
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

static void note_move(Entity *entity, uint64_t tick, bool is_jump) {
    Past *past = &entity->past;
    if (tick != past->tick) {
        past->moves = tick - past->tick < PAST_TICKS ? past->moves << (tick - past->tick) | 1 : 1;
        past->tick = tick;
        memcpy(past->before[tick % PAST_TICKS], past->feet, sizeof past->feet);
    }
    for (int axis = 0; axis < 3; axis++) {
        uint16_t now = length_low_bits(entity->motion.feet.axis[axis]);
        is_jump |= abs((int16_t)(now - past->feet[axis])) > STRIDE_MAX;
        past->feet[axis] = now;
    }
    past->moves = is_jump ? 0 : past->moves;
}

Vector entity_feet_at(const Entity *entity, uint64_t real_tick) {
    const Past *past = &entity->past;
    for (uint64_t tick = real_tick + 1; tick <= past->tick; tick++) {
        if (past->tick - tick < PAST_TICKS && past->moves >> (past->tick - tick) & 1) {
            return point_near(past->before[tick % PAST_TICKS], entity->motion.feet);
        }
    }
    return entity->motion.feet;
}

void entities_note_death(Sim *sim, const Entity *entity) {
    Store *store = store_of(sim);
    store->deaths[store->death_count++ % DEATHS_KEPT] =
        (Death){entity->id, sim->real_tick + DEATH_TICKS};
}

bool entity_has_died(const Sim *sim, uint32_t id) {
    const Store *store = store_of(sim);
    for (size_t age = 1; age <= MIN_OF(store->death_count, DEATHS_KEPT); age++) {
        const Death *death = &store->deaths[(store->death_count - age) % DEATHS_KEPT];
        if (death->id == id || death->until_tick <= sim->real_tick) {
            return death->until_tick > sim->real_tick;
        }
    }
    return false;
}

void entities_add(Sim *sim, Entity *entity) {
    Entities *entities = entities_of(sim, entity->kind);
    note_move(entity, sim->real_tick, true);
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
    MAP_FREE_WITH(&entity->components, free);
}

void entities_moved(Sim *sim, Entity *entity) {
    ChunkPos before = square_of(entity->kind, entity->chunk), chunk = chunk_under(entity);
    note_move(entity, sim->real_tick,
              entity->is_displaced || chunk_distance(chunk, entity->chunk) > 1);
    entity->chunk = chunk;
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

static uint64_t bit_of(const Component *component) {
    return (uint64_t)1 << mix_bits((uintptr_t)component) % 64;
}

void *entity_find_component(const Entity *entity, const Component *component) {
    return entity->component_bits & bit_of(component)
               ? map_get(&entity->components, (uintptr_t)component)
               : NULL;
}

void *entity_component(Entity *entity, const Component *component) {
    void *data = entity_find_component(entity, component);
    if (!data) {
        data = memory_zeroed(1, component->size);
        map_put(&entity->components, (uintptr_t)component, data);
        entity->component_bits |= bit_of(component);
    }
    return data;
}
