/* Following a lead or food, and seeking a mate. */
#include "server/access/areas.h"
#include "server/game/ai/behaviours.h"
#include "server/game/items/inventory.h"
#include "server/sim/commits.h"

enum {
    LEAD_RANGE = 24 * UNIT, /* past it, it waits where it is */
    HEEL = 2 * UNIT,
    HURRY_GAP = 4 * UNIT,
    WATCH_TICKS = 10,
    MATE_RANGE = 8 * UNIT,
    MATE_GAP = 3 * UNIT / 2,
    YOUTH_TICKS = DAY_TICKS,
    BARREN_TICKS = 5 * 60 * TICKS_PER_SECOND,
};

static bool may_build(const Sim *sim, const Player *player, BlockPos cell) {
    return account_role(sim, player->account) != ROLE_GUEST &&
           areas_let_build(sim, player->account, cell);
}

static bool lures(const Sim *sim, const Creature *creature, Player *player) {
    return item_is_among(&creature->kind->lures, player_hand(player)->item) &&
           may_build(sim, player, creature_cell(creature)) &&
           may_build(sim, player, creature->state.home);
}

/* A lead holds on the way through another's area, but not once the creature is at home in one. */
static Player *whom_to_follow(const Sim *sim, const Creature *creature) {
    if (!creature->state.leader) {
        return nearest_player(sim, creature, creature->kind->ranges[DOES_FOLLOW], lures);
    }
    Player *leader = seen_player(sim, creature->state.leader);
    return leader && gap_between(&creature->entity, &leader->entity) < LEAD_RANGE &&
                   may_build(sim, leader, creature->state.home)
               ? leader
               : NULL;
}

/* One of the seed stays as it is while it is within its range. Returns whether it may go on. */
static bool move_home(Sim *sim, Creature *creature, const Player *player) {
    int64_t strayed = level_distance(creature->entity.motion.feet, feet_in(creature->state.home));
    if (!creature->is_kept && creature->state.seed) {
        if (strayed <= (int64_t)2 * creature->kind->ranges[DOES_WANDER] * UNIT) {
            return true;
        }
        if (!creature_can_be_kept(sim, creature, &(Verdict){0})) {
            return false;
        }
        creature_keep(sim, creature);
    }
    if (!kind_does(creature->kind, DOES_SCHEDULE) &&
        may_build(sim, player, creature_cell(creature))) {
        creature->state.home = creature_cell(creature);
    }
    return true;
}

void keep_up_with(Sim *sim, Creature *creature, const Entity *other) {
    Vector feet = other->motion.feet;
    int64_t gap = gap_between(&creature->entity, other);
    /* Each keeps its own distance, so that a flock is not all in one place. */
    if (gap < HEEL + (int64_t)(mix_bits(creature->entity.id) % UNIT)) {
        walk_stop(creature);
        creature_face(creature, feet);
        creature_wait(sim, creature, WATCH_TICKS);
    } else {
        const CreatureKind *kind = creature->kind;
        int speed = gap < HURRY_GAP          ? (kind->walk_speed + kind->run_speed) / 2
                    : creature->state.leader ? MAX_OF(kind->run_speed, WALK_SPEED)
                                             : kind->run_speed;
        approach(sim, creature, feet, speed);
    }
}

bool follow_think(Sim *sim, Creature *creature) {
    const Player *player = whom_to_follow(sim, creature);
    if (!player || !move_home(sim, creature, player)) {
        return false;
    }
    keep_up_with(sim, creature, &player->entity);
    return true;
}

static Creature *nearest_mate(const Sim *sim, const Creature *creature) {
    CreatureList near = {0};
    ChunkPos chunk = creature->entity.chunk;
    creatures_in(sim, chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1), &near);
    Creature *mate = NULL;
    int64_t least = MATE_RANGE;
    ARRAY_EACH (i, &near) {
        Creature *other = near.items[i];
        if (other != creature && other->is_active && other->kind == creature->kind &&
            sim->tick < other->love_tick &&
            gap_between(&creature->entity, &other->entity) < least) {
            least = gap_between(&creature->entity, &other->entity);
            mate = other;
        }
    }
    ARRAY_FREE(&near);
    return mate;
}

/* All three are in one commit. */
static void give_birth(Sim *sim, Creature *parents[2]) {
    Creature *young = creature_add(sim, parents[0]->kind, parents[random_below(sim, 2)]->variant,
                                   parents[0]->entity.motion.feet);
    young->state.grown_tick = sim->tick + YOUTH_TICKS;
    young->state.keeper = parents[0]->feeder;
    young->entity.size = creature_size(sim, young);
    creature_keep(sim, young);
    for (int i = 0; i < 2; i++) {
        parents[i]->love_tick = 0;
        parents[i]->state.fertile_tick = sim->tick + BARREN_TICKS;
        creature_keep(sim, parents[i]);
    }
}

bool breed_think(Sim *sim, Creature *creature) {
    Creature *mate = sim->tick < creature->love_tick ? nearest_mate(sim, creature) : NULL;
    if (!mate || commit_failure(sim) ||
        !creatures_have_room(sim, creature->entity.chunk, 1, &(Verdict){0})) {
        return false;
    }
    if (gap_between(&creature->entity, &mate->entity) >
        MATE_GAP + creature->entity.size.half_width) {
        approach(sim, creature, mate->entity.motion.feet, creature->kind->walk_speed * 3 / 2);
        return true;
    }
    give_birth(sim, (Creature *[]){creature, mate});
    walk_stop(creature);
    creature_wait(sim, creature, 2 * WATCH_TICKS);
    return true;
}
