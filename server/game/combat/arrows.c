#include "server/game/combat/arrows.h"

#include "server/game/combat/blows.h"
#include "server/game/creatures/walking.h"
#include "server/game/creatures/wounds.h"
#include "server/game/vitals/health.h"

enum {
    FLIGHT_TICKS_MAX = 8 * TICKS_PER_SECOND,
    STUCK_TICKS = TICKS_PER_SECOND, /* for which one is seen in a block */
    SPENT_TICKS = 2,                /* and one that has hit a body, so that viewers hear of it */
    ARROW_RADIUS = UNIT / 8,
};

typedef struct {
    ARRAY(Arrow *) all; /* the oldest first */
    uint32_t last_id;
    EntityList near;
} Arrows;

extern const Feature arrows_feature;

static Arrows *arrows_of(const Sim *sim) {
    return sim_state(sim, &arrows_feature);
}

static void remove_arrow(Sim *sim, size_t index) {
    Arrows *arrows = arrows_of(sim);
    Arrow **place = arrows->all.items + index;
    entities_remove(sim, &(*place)->entity);
    free(*place);
    memmove(place, place + 1, (--arrows->all.count - index) * sizeof(Arrow *));
}

void arrow_shoot(Sim *sim, const Entity *shooter, Vector from, Vector velocity, Harm harm) {
    Arrows *arrows = arrows_of(sim);
    if (arrows->all.count == ARROWS_MAX) {
        remove_arrow(sim, 0);
    }
    for (int axis = 0; axis < 3; axis++) {
        velocity.axis[axis] = CLAMP(velocity.axis[axis], -SPEED_MAX, SPEED_MAX);
    }
    harm.kind = HARM_ARROW;
    harm.attacker = shooter->id;
    harm.pushes = true;
    harm.push_yaw = yaw_toward((Vector){0}, velocity);
    Arrow *arrow = NEW(Arrow);
    *arrow = (Arrow){{++arrows->last_id, ENTITY_ARROW, .motion = {from, velocity}},
                     harm,
                     shooter->kind == ENTITY_PLAYER};
    entities_add(sim, &arrow->entity);
    ARRAY_PUSH(&arrows->all, arrow);
}

/* The first body on the way, before `*share` of it, which becomes the place of the hit. */
static Entity *body_in_the_way(Sim *sim, const Arrow *arrow, Vector to, int64_t *share) {
    Vector from = arrow->entity.motion.feet;
    /* No body is wider than this. */
    const BlockPos margin = {2, 0, 2}, start = cell_containing(from), end = cell_containing(to);
    ChunkRect area = {chunk_containing(block_minus(block_lowest(start, end), margin)),
                      chunk_containing(block_plus(block_highest(start, end), margin))};
    EntityList *near = &arrows_of(sim)->near;
    near->count = 0;
    entities_in(sim, ENTITY_PLAYER, area, near);
    if (arrow->is_a_players) {
        entities_in(sim, ENTITY_CREATURE, area, near);
    }
    Entity *first = NULL;
    ARRAY_EACH (i, near) {
        Entity *body = near->items[i];
        int64_t entry =
            line_entry_share(from, to, body_bounds(body->motion.feet, body->size, ARROW_RADIUS));
        if (entry >= 0 && entry < *share && body->id != arrow->harm.attacker &&
            entity_is_visible(body) &&
            body_is_exposed(&sim->space, line_point(from, to, entry), body->motion.feet,
                            body->size)) {
            first = body;
            *share = entry;
        }
    }
    return first;
}

static void fly(Sim *sim, Arrow *arrow) {
    Motion *motion = &arrow->entity.motion;
    int64_t *rise = &motion->velocity.axis[AXIS_Y];
    *rise = MAX_OF(*rise - ARROW_GRAVITY, -SPEED_MAX);
    Vector to = motion->feet;
    for (int axis = 0; axis < 3; axis++) {
        to.axis[axis] += motion->velocity.axis[axis];
    }
    int64_t share = line_free_share(&sim->space, motion->feet, to);
    Entity *victim = body_in_the_way(sim, arrow, to, &share);
    motion->feet = line_point(motion->feet, to, share);
    entities_moved(sim, &arrow->entity);
    arrow->flown_ticks++;
    arrow->has_stopped = share < ONE;
    arrow->is_in_block = arrow->has_stopped && !victim;
    if (victim) { /* it is spent, whether or not it may hurt them */
        entity_hurt(sim, victim, arrow->harm, &(Verdict){0});
    }
}

static void tick(Sim *sim) {
    Arrows *arrows = arrows_of(sim);
    for (size_t i = 0; i < arrows->all.count;) {
        Arrow *arrow = arrows->all.items[i];
        if (arrow->has_stopped) {
            arrow->stopped_ticks++;
        } else {
            fly(sim, arrow);
        }
        if (arrow->flown_ticks > FLIGHT_TICKS_MAX ||
            arrow->stopped_ticks > (arrow->is_in_block ? STUCK_TICKS : SPENT_TICKS)) {
            remove_arrow(sim, i);
        } else {
            i++;
        }
    }
}

static void stop(Sim *sim) {
    while (arrows_of(sim)->all.count) {
        remove_arrow(sim, arrows_of(sim)->all.count - 1);
    }
}

static void free_state(void *state) {
    Arrows *arrows = state;
    ARRAY_FREE(&arrows->all);
    ARRAY_FREE(&arrows->near);
}

const Feature arrows_feature = {sizeof(Arrows), .tick = tick, .stop = stop, .free = free_state};
