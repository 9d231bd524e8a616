#include "server/game/creatures/walking.h"

#include <math.h>

#include "server/access/border.h"
#include "server/game/creatures/creatures.h"

enum {
    ARRIVAL = UNIT / 8, /* from the goal, or a step if that is more */
    STALLED_TICKS_MAX = 15,
    BLOCKED_TICKS = 5,
};

/* The world, with the chunk that nearly every look-up is in at hand. */
typedef struct {
    const Sim *sim;
    ChunkPos position;
    const Chunk *chunk;
    Space space;
} Vicinity;

static const Chunk *chunk_at(const void *source, ChunkPos position) {
    const Vicinity *vicinity = source;
    return chunk_same(position, vicinity->position) ? vicinity->chunk
                                                    : world_chunk(vicinity->sim->world, position);
}

uint16_t yaw_toward(Vector from, Vector to) {
    float east = (float)(to.axis[AXIS_X] - from.axis[AXIS_X]);
    float north = (float)(from.axis[AXIS_Z] - to.axis[AXIS_Z]);
    return (uint16_t)(int32_t)(atan2f(east, north) * (float)(2 * QUARTER_TURN / M_PI));
}

int64_t level_distance(Vector a, Vector b) {
    double east = (double)(a.axis[AXIS_X] - b.axis[AXIS_X]);
    double south = (double)(a.axis[AXIS_Z] - b.axis[AXIS_Z]);
    return (int64_t)sqrt(east * east + south * south);
}

void creature_face(Creature *creature, Vector point) {
    if (level_distance(creature->entity.motion.feet, point) > ARRIVAL) {
        creature->entity.look.yaw = yaw_toward(creature->entity.motion.feet, point);
    }
}

void walk_toward(Creature *creature, Vector goal, int speed) {
    creature->walk = (Walk){WALK_UNDER_WAY, goal, speed};
    creature->is_still = false;
    creature_face(creature, goal);
}

void walk_stop(Creature *creature) {
    creature->walk.state = WALK_NONE;
}

static void end_walk(const Sim *sim, Creature *creature, WalkState state) {
    if (creature->walk.state == WALK_UNDER_WAY) {
        creature->walk.state = state;
        /* One that sets off into the same obstacle again does not do so in every tick. */
        uint64_t due = state == WALK_BLOCKED ? sim->tick + BLOCKED_TICKS : 0;
        creature->think_tick = MIN_OF(creature->think_tick, due);
    }
}

static BlockPos lowered(BlockPos cell, int depth) {
    return (BlockPos){cell.x, cell.y - depth, cell.z};
}

static bool is_liquid(const Vicinity *vicinity, BlockPos cell) {
    const Block *block = space_block(&vicinity->space, cell);
    return block && block->shape == SHAPE_LIQUID;
}

static bool is_fence(const Vicinity *vicinity, BlockPos cell) {
    const Block *block = space_block(&vicinity->space, cell);
    return block &&
           sim_rules(vicinity->sim, (BlockId)(block - vicinity->space.blocks->items))->is_fence;
}

/* Whether feet in that cell would be in a fence, or come down on one. */
static bool is_fenced(const Vicinity *vicinity, BlockPos cell) {
    for (int depth = 0; depth <= DROP_MAX + 1; depth++) {
        const Block *block = space_block(&vicinity->space, lowered(cell, depth));
        if (!block || block->collides) {
            return is_fence(vicinity, lowered(cell, depth));
        }
    }
    return false;
}

/* Whether there is ground within that drop. A hurry also goes through water that is a block deep.
 */
static bool has_footing(const Vicinity *vicinity, BlockPos cell, bool hurries) {
    int wet = 0;
    for (int depth = 0; depth <= (hurries ? DROP_MAX : 1) + 1; depth++) {
        const Block *block = space_block(&vicinity->space, lowered(cell, depth));
        if (!block || block->collides) {
            return wet <= hurries;
        }
        if (sim_rules(vicinity->sim, (BlockId)(block - vicinity->space.blocks->items))->damage) {
            return false;
        }
        wet += block->shape == SHAPE_LIQUID;
    }
    return false;
}

static bool may_enter(const Vicinity *vicinity, const Creature *creature, BlockPos from,
                      BlockPos to) {
    const Walk *walk = &creature->walk;
    bool chooses = walk->state == WALK_UNDER_WAY && !walk->is_planned &&
                   !is_liquid(vicinity, from) && !is_liquid(vicinity, lowered(from, 1));
    bool cuts_corner = from.x != to.x && from.z != to.z &&
                       is_fenced(vicinity, (BlockPos){from.x, to.y, to.z}) &&
                       is_fenced(vicinity, (BlockPos){to.x, to.y, from.z});
    return creature_may_enter(vicinity->sim, creature, chunk_containing(to)) && !cuts_corner &&
           (border_holds(vicinity->sim, to) || !border_holds(vicinity->sim, from)) &&
           (!is_fenced(vicinity, to) || is_fence(vicinity, lowered(from, 1))) &&
           (!chooses || has_footing(vicinity, to, walk->speed > creature->kind->walk_speed));
}

/* Whether the test holds for any cell that a body there reaches into. */
static bool reaches(const Vicinity *vicinity, Vector feet, BodySize size,
                    bool (*test)(const Vicinity *vicinity, BlockPos cell)) {
    int64_t half = size.half_width, *at = feet.axis;
    BlockPos low = cell_containing((Vector){{at[0] - half, at[1], at[2] - half}});
    BlockPos high =
        cell_containing((Vector){{at[0] + half - 1, at[1] + size.height - 1, at[2] + half - 1}});
    for (int32_t y = low.y; y <= high.y; y++) {
        EACH_BETWEEN (Column, column, ((Column){low.x, low.z}), ((Column){high.x, high.z})) {
            if (test(vicinity, (BlockPos){column.x, y, column.z})) {
                return true;
            }
        }
    }
    return false;
}

/* Whether a jump would get it onto what is in the way, and that is no fence. */
static bool can_mount(const Vicinity *vicinity, const Entity *entity, Vector velocity) {
    BodySize size = squeezed(entity->size);
    Vector ahead = entity->motion.feet;
    ahead.axis[AXIS_X] += velocity.axis[AXIS_X];
    ahead.axis[AXIS_Z] += velocity.axis[AXIS_Z];
    Vector raised = ahead;
    raised.axis[AXIS_Y] += UNIT + UNIT / 16;
    return !reaches(vicinity, ahead, (BodySize){size.half_width, 1}, is_fence) &&
           body_fits(raised, size, &vicinity->space) && !body_fits(ahead, size, &vicinity->space);
}

/* Only these bury a creature: it can walk out of a door that was shut on it. */
static bool is_full(const Vicinity *vicinity, BlockPos cell) {
    const Block *block = space_block(&vicinity->space, cell);
    return block && block->collides && block->shape == SHAPE_CUBE;
}

/* To the middle of its own column or of one beside it, as low as it fits. The sky has room. */
static void come_out(Sim *sim, const Vicinity *vicinity, Creature *creature) {
    Entity *entity = &creature->entity;
    BlockPos own = creature_cell(creature);
    for (int rise = 0;; rise++) {
        for (int side = -1; side < (rise < 2 ? FACE_UP : 0); side++) {
            BlockPos cell = lowered(side < 0 ? own : block_plus(own, face_steps[side]), -rise);
            if ((cell.y >= CHUNK_HEIGHT ||
                 body_fits(feet_in(cell), squeezed(entity->size), &vicinity->space)) &&
                (side < 0 || !is_fenced(vicinity, cell)) &&
                creature_put(sim, creature, feet_in(cell))) {
                creature->think_tick = 0;
                return;
            }
        }
    }
}

static Vector wanted_velocity(const Sim *sim, Creature *creature, int64_t distance, bool swims) {
    const Walk *walk = &creature->walk;
    if (distance <= MAX_OF(ARRIVAL, walk->speed)) {
        end_walk(sim, creature, WALK_ARRIVED);
    }
    Vector velocity = {0};
    int64_t speed = swims ? walk->speed * 2 / 3 : walk->speed;
    for (Axis axis = AXIS_X; axis <= AXIS_Z && walk->state == WALK_UNDER_WAY; axis += 2) {
        velocity.axis[axis] =
            (walk->goal.axis[axis] - creature->entity.motion.feet.axis[axis]) * speed / distance;
    }
    return velocity;
}

void walk_step(Sim *sim, Creature *creature) {
    Entity *entity = &creature->entity;
    Motion *motion = &entity->motion;
    Walk *walk = &creature->walk;
    BodySize size = squeezed(entity->size);
    Vicinity vicinity = {sim,
                         entity->chunk,
                         world_chunk(sim->world, entity->chunk),
                         {sim->space.blocks, chunk_at, &vicinity}};
    if (creature->is_stirred && reaches(&vicinity, motion->feet, size, is_full)) {
        come_out(sim, &vicinity, creature);
    }
    creature->stirred_tick = creature->is_stirred ? sim->tick : creature->stirred_tick;
    creature->is_stirred = false;

    Motion before = *motion;
    Vector waist = before.feet;
    waist.axis[AXIS_Y] += size.height / 2;
    BlockPos from = cell_containing(before.feet);
    int64_t distance = walk->state == WALK_UNDER_WAY ? level_distance(before.feet, walk->goal) : 0;
    Drive drive = {.swims = is_liquid(&vicinity, from)};
    drive.velocity = wanted_velocity(sim, creature, distance, drive.swims);
    bool walks = walk->state == WALK_UNDER_WAY;
    drive.jumps =
        (drive.swims && is_liquid(&vicinity, cell_containing(waist))) ||
        (walks && walk->is_at_wall &&
         (drive.swims || (before.on_ground && can_mount(&vicinity, entity, drive.velocity))));
    walk->is_at_wall = motion_drive(motion, size, drive, &vicinity.space);

    BlockPos to = cell_containing(motion->feet);
    if ((to.x != from.x || to.z != from.z) && !may_enter(&vicinity, creature, from, to)) {
        *motion = before;
        motion->velocity.axis[AXIS_X] = motion->velocity.axis[AXIS_Z] = 0;
        motion_drive(motion, size, (Drive){.swims = drive.swims}, &vicinity.space);
        end_walk(sim, creature, WALK_BLOCKED);
    } else if (walks) {
        bool gains = distance - level_distance(motion->feet, walk->goal) > walk->speed / 4;
        walk->stalled_ticks = gains ? 0 : walk->stalled_ticks + 1;
        if (walk->stalled_ticks == STALLED_TICKS_MAX) {
            end_walk(sim, creature, WALK_BLOCKED);
        }
    }
    creature->is_still = !walks && motion->on_ground && motion_same(&before, motion);
    if (!creature->is_still) {
        creature_moved(sim, creature);
    }
}
