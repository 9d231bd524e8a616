#include "server/game/paths/doors.h"

#include "server/access/areas.h"
#include "server/game/blocks/actions.h"
#include "server/game/creatures/walking.h"
#include "server/sim/daytime.h"
#include "server/sim/ticking.h"

enum { REVIEW_TICKS = 8, PASSAGE_TICKS = 20, DOORS_MAX = 16384 };

/* A door that creatures have used, in a chunk that ticks. */
typedef struct {
    BlockPos cell;      /* of its lower half */
    uint64_t busy_tick; /* until which somebody is on the way through */
    uint64_t calm_tick; /* until which it is shut by day too */
} UsedDoor;

/* Past DOORS_MAX, others stay as they are. */
typedef struct {
    ARRAY(UsedDoor *) all;
    Map by_cell;
} Doors;

extern const Feature doors_feature;

static Doors *doors_of(const Sim *sim) {
    return sim_state(sim, &doors_feature);
}

static bool is_door(const Sim *sim, BlockPos cell) {
    return block_in_world(cell) && world_chunk(sim->world, chunk_containing(cell)) &&
           sim_rules(sim, sim_block(sim, cell))->is_door;
}

static bool may_use(const Sim *sim, BlockPos cell) {
    return chunk_is_ticking(sim, chunk_containing(cell)) &&
           areas_allow(sim, NULL, cell, RIGHT_DOORS);
}

static void swing(Sim *sim, BlockPos cell, BlockId block) {
    const Block *shown = sim_block_type(sim, sim_block(sim, cell));
    BlockPos above = block_plus(cell, face_steps[FACE_UP]);
    if (shown->other_side == FACE_UP && is_door(sim, above) &&
        sim_block(sim, above) == shown->other_half) {
        world_set_passing_block(sim->world, above, sim_block_type(sim, block)->other_half);
    }
    world_set_passing_block(sim->world, cell, block);
}

/* NULL if it is not to be used. */
static UsedDoor *use(Sim *sim, const Creature *creature, BlockPos cell) {
    Doors *doors = doors_of(sim);
    UsedDoor *door = map_get(&doors->by_cell, (uint64_t)block_key(cell));
    if (!may_use(sim, cell) || (!door && doors->all.count == DOORS_MAX)) {
        return NULL;
    }
    if (!door) {
        door = NEW(UsedDoor);
        door->cell = cell;
        map_put(&doors->by_cell, (uint64_t)block_key(cell), door);
        ARRAY_PUSH(&doors->all, door);
    }
    door->calm_tick = MAX_OF(door->calm_tick, creature->calm_tick);
    return door;
}

void door_shut_behind(Sim *sim, const Creature *creature, BlockPos cell) {
    if (is_door(sim, cell)) {
        use(sim, creature, first_half(sim, cell, sim_block(sim, cell)));
    }
}

/* The leaf stands at an edge of its cell, so it is met halfway between the middles of two. */
static bool is_in_the_way(const Creature *creature, Vector to, BlockPos cell, const Block *leaf) {
    BlockPos own = creature_cell(creature);
    Vector edge = {{((int64_t)own.x * UNIT + UNIT / 2 + to.axis[AXIS_X]) / 2,
                    (int64_t)cell.y * UNIT,
                    ((int64_t)own.z * UNIT + UNIT / 2 + to.axis[AXIS_Z]) / 2}};
    return body_meets_block(edge, squeezed(creature->entity.size), cell, leaf);
}

static bool let_through(Sim *sim, const Creature *creature, Vector to, BlockPos cell) {
    cell.y += !is_door(sim, cell); /* it may have a step up to take */
    if (!is_door(sim, cell)) {
        return true;
    }
    cell = first_half(sim, cell, sim_block(sim, cell));
    if (!is_door(sim, cell)) {
        return false;
    }
    const Block *leaf = sim_block_type(sim, sim_block(sim, cell));
    UsedDoor *door = use(sim, creature, cell);
    bool blocks = is_in_the_way(creature, to, cell, leaf);
    if (door) {
        door->busy_tick = sim->tick + PASSAGE_TICKS;
        if (blocks) {
            swing(sim, cell, leaf->toggled);
        }
    }
    return door || !blocks;
}

bool doors_let_through(Sim *sim, const Creature *creature, Vector to) {
    return let_through(sim, creature, to, creature_cell(creature)) &&
           let_through(sim, creature, to, cell_containing(to));
}

static bool is_passing(const Sim *sim, BlockPos cell) {
    return sim_block(sim, cell) != world_lasting_block(sim->world, cell);
}

/* Puts it back as it lastingly is. */
static void release(Sim *sim, size_t index) {
    Doors *doors = doors_of(sim);
    UsedDoor *door = doors->all.items[index];
    for (BlockPos cell = door->cell; cell.y <= door->cell.y + 1 && block_in_world(cell); cell.y++) {
        world_set_passing_block(sim->world, cell, world_lasting_block(sim->world, cell));
    }
    map_remove(&doors->by_cell, (uint64_t)block_key(door->cell));
    ARRAY_SWAP_REMOVE(&doors->all, index);
    free(door);
}

/* Returns whether creatures are done with it. */
static bool review(Sim *sim, UsedDoor *door, bool is_night) {
    if (!is_door(sim, door->cell) || !may_use(sim, door->cell)) {
        return true;
    }
    BlockId shown = sim_block(sim, door->cell);
    BlockId wanted = world_lasting_block(sim->world, door->cell);
    bool stays_shut = is_night || sim->tick < door->calm_tick;
    if (stays_shut && sim_rules(sim, wanted)->is_open) {
        wanted = sim_block_type(sim, wanted)->toggled;
    }
    if (sim->tick < door->busy_tick ||
        (shown != wanted && entity_in_the_way(sim, door->cell, wanted))) {
        return false;
    }
    if (shown != wanted) {
        swing(sim, door->cell, wanted);
    }
    return !is_passing(sim, door->cell);
}

static void tick(Sim *sim) {
    Doors *doors = doors_of(sim);
    bool is_night = doors->all.count && daytime_now(sim) >= DUSK;
    for (size_t i = sim->tick % REVIEW_TICKS; i < doors->all.count; i += REVIEW_TICKS) {
        if (review(sim, doors->all.items[i], is_night)) {
            release(sim, i);
        }
    }
}

/* A door that a player has used is theirs again, until a creature next passes. */
static void yield_to_players(const Change *change) {
    Doors *doors = doors_of(change->sim);
    ARRAY_EACH (i, &change->cells) {
        const UsedDoor *door =
            map_get(&doors->by_cell, (uint64_t)block_key(change->cells.items[i].cell));
        for (size_t at = 0; door && at < doors->all.count; at++) {
            if (doors->all.items[at] == door) {
                release(change->sim, at);
                break;
            }
        }
    }
}

static void release_chunk(Sim *sim, ChunkPos position) {
    const Doors *doors = doors_of(sim);
    for (size_t i = doors->all.count; i-- > 0;) {
        if (chunk_same(chunk_containing(doors->all.items[i]->cell), position)) {
            release(sim, i);
        }
    }
}

static void free_state(void *state) {
    Doors *doors = state;
    ARRAY_EACH (i, &doors->all) {
        free(doors->all.items[i]);
    }
    ARRAY_FREE(&doors->all);
    map_free(&doors->by_cell);
}

const Feature doors_feature = {sizeof(Doors), .tick = tick, .chunk_stopping = release_chunk,
                               .change_applied = yield_to_players, .free = free_state};
