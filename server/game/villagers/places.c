#include "server/game/villagers/places.h"

#include "server/game/creatures/creatures.h"
#include "server/game/villagers/settlements.h"
#include "server/sim/ticking.h"

enum {
    SPOT_TRIES = 12,
    CHOOSY_TRIES = 6, /* that hold out for furniture */
    WELL_MARGIN = 2,
    LOITER_REACH = 6,
    BED_REACH = 12,
    BED_HEIGHTS = 3, /* above and below */
    OWNER_CHUNKS = 2,
};

Haunt haunt_in(const Piece *building) {
    return (Haunt){area_grown(building->box, -1), building->level + 1, true};
}

Haunt haunt_round_well(const Piece *well) {
    return (Haunt){area_grown(well->box, WELL_MARGIN), well->level + 1, false,
                   area_grown(well->box, -1)};
}

Haunt haunt_round(BlockPos cell) {
    Column column = {cell.x, cell.z};
    return (Haunt){area_around(column, LOITER_REACH), cell.y, false, area_around(column, 0)};
}

bool spot_is_taken(const Sim *sim, const Creature *own, BlockPos cell) {
    EntityList near = {0};
    entities_in(sim, ENTITY_CREATURE, (ChunkRect){chunk_containing(cell), chunk_containing(cell)},
                &near);
    bool is_taken = false;
    for (size_t i = 0; i < near.count && !is_taken; i++) {
        const Creature *other = creature_of(near.items[i]);
        is_taken = other != own && other->walk.state != WALK_UNDER_WAY &&
                   block_same(creature_cell(other), cell);
    }
    ARRAY_FREE(&near);
    return is_taken;
}

/* What stands by itself on the floor, and so is no wall. */
static bool face_furniture(const Sim *sim, const Haunt *haunt, Spot *spot) {
    for (Face side = 0; side < FACE_UP; side++) {
        BlockPos cell = block_plus(cell_containing(spot->feet), face_steps[side]);
        const Block *block = space_block(&sim->space, cell);
        if (block && block->collides && block->other_side == FACE_COUNT && !block->climbable &&
            area_holds(haunt->ground, (Column){cell.x, cell.z})) {
            spot->faces = feet_in(cell);
            return true;
        }
    }
    return false;
}

static int32_t random_between(Sim *sim, int32_t low, int32_t high) {
    return low + (int32_t)(next_random(&sim->random) % (uint64_t)(high - low + 1));
}

static bool stand_at(const Walker *walker, const Haunt *haunt, BlockPos cell, Spot *spot) {
    Footing footing;
    BlockPos higher = {cell.x, cell.y + 2, cell.z};
    if (!(footing_at(walker, feet_in(cell), &footing) ||
          (!haunt->is_indoors && footing_at(walker, feet_in(higher), &footing))) ||
        footing.is_wet || footing.meets_door) {
        return false;
    }
    Area centre = haunt->is_indoors ? haunt->ground : haunt->except;
    *spot = (Spot){footing.feet, feet_in((BlockPos){(centre.min.x + centre.max.x) / 2, cell.y,
                                                    (centre.min.z + centre.max.z) / 2})};
    return haunt->is_indoors ? footing.feet.axis[AXIS_Y] == (int64_t)cell.y * UNIT
                             : !area_holds(haunt->except, (Column){cell.x, cell.z});
}

bool spot_find(Sim *sim, const Walker *walker, const Haunt *haunt, const Creature *own,
               Spot *spot) {
    Area ground = haunt->ground;
    for (int tries = 0; tries < SPOT_TRIES; tries++) {
        BlockPos cell = {random_between(sim, ground.min.x, ground.max.x), haunt->height};
        cell.z = random_between(sim, ground.min.z, ground.max.z);
        if (chunk_is_ticking(sim, chunk_containing(cell)) && stand_at(walker, haunt, cell, spot) &&
            (!haunt->is_indoors || face_furniture(sim, haunt, spot) || tries >= CHOOSY_TRIES) &&
            !spot_is_taken(sim, own, cell_containing(spot->feet))) {
            return true;
        }
    }
    return false;
}

bool bed_stands(const Sim *sim, BlockPos cell) {
    const Block *block = space_block(&sim->space, cell);
    return block && block_is_bed_foot(block);
}

bool bed_spot(const Sim *sim, BlockPos bed, BodySize size, Spot *spot) {
    const Block *block = space_block(&sim->space, bed);
    *spot = (Spot){feet_in(bed), feet_in(block_plus(bed, face_steps[block->other_side]))};
    spot->feet.axis[AXIS_Y] += block->collides ? block->outline.max[AXIS_Y] * (UNIT / 16) : 0;
    return body_fits(spot->feet, size, &sim->space);
}

static bool sleeps_at(const Resident *resident, const void *bed) {
    return block_same(resident->bed, *(const BlockPos *)bed);
}

static bool is_free(const Sim *sim, const Creature *creature, BlockPos bed) {
    ChunkPos chunk = chunk_containing(bed);
    const Resident *resident = residents_find(sim, chunk, sleeps_at, &bed);
    bool is_taken = resident && sim->settings->creatures && resident->seed != creature->state.seed;
    CreatureList near = {0};
    creatures_in(sim, chunk_rect_grown((ChunkRect){chunk, chunk}, OWNER_CHUNKS, OWNER_CHUNKS),
                 &near);
    for (size_t i = 0; i < near.count && !is_taken; i++) {
        const Creature *other = near.items[i];
        is_taken = other != creature && block_same(other->state.home, bed) &&
                   kind_does(other->kind, DOES_SCHEDULE);
    }
    ARRAY_FREE(&near);
    return !is_taken;
}

bool bed_find_free(const Sim *sim, const Creature *creature, BlockPos near, BlockPos *bed) {
    Column centre = {near.x, near.z};
    Area ground = area_around(centre, BED_REACH);
    int32_t low = MAX_OF(near.y - BED_HEIGHTS, 0);
    int32_t high = MIN_OF(near.y + BED_HEIGHTS, CHUNK_HEIGHT - 1);
    int64_t least = INT64_MAX;
    EACH_BETWEEN (ChunkPos, at, chunk_of_column(ground.min), chunk_of_column(ground.max)) {
        if (!chunk_is_ticking(sim, at)) {
            continue;
        }
        const Chunk *chunk = world_chunk(sim->world, at);
        Area part = area_shared(ground, area_of_chunk(at));
        EACH_BETWEEN (Column, column, part.min, part.max) {
            for (BlockPos cell = {column.x, low, column.z}; cell.y <= high; cell.y++) {
                if (block_is_bed_foot(sim_block_type(sim, chunk_get(chunk, cell_of(cell)))) &&
                    distance_squared(centre, column) < least && is_free(sim, creature, cell)) {
                    least = distance_squared(centre, column);
                    *bed = cell;
                }
            }
        }
    }
    return least < INT64_MAX;
}
