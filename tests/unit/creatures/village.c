#include "tests/unit/creatures/village.h"

#include "server/sim/ticking.h"

Town town_of(Rig *rig, GridPos region) {
    const Content *content = rig->sim->content;
    Village village = village_of_region(rig->setup.generator, region);
    Area all = area_of_chunk(village.site);
    ARRAY_EACH (i, &village.pieces) {
        Area box = area_grown(village.pieces.items[i].box, 4);
        all = (Area){{MIN_OF(all.min.x, box.min.x), MIN_OF(all.min.z, box.min.z)},
                     {MAX_OF(all.max.x, box.max.x), MAX_OF(all.max.z, box.max.z)}};
    }
    ARRAY_FREE(&village.pieces);
    return (Town){
        rig,
        residents_of_region(rig->setup.generator, &content->blocks, &content->creatures, region),
        {chunk_of_column(all.min), chunk_of_column(all.max)}};
}

void town_hold(const Town *town) {
    EACH_BETWEEN (ChunkPos, at, town->chunks.low, town->chunks.high) {
        ticking_hold(town->rig->sim, at, PRIORITY_FIRST);
    }
    rig_settle(town->rig);
    town_run(town, 10);
}

void town_release(const Town *town) {
    EACH_BETWEEN (ChunkPos, at, town->chunks.low, town->chunks.high) {
        ticking_release(town->rig->sim, at);
    }
}

void town_run(const Town *town, int ticks) {
    for (Sim *sim = town->rig->sim; ticks > 0; ticks--) {
        while (!sim_may_hurry(sim)) {
            rig_exchange(town->rig);
            world_advance(sim->world, true);
        }
        sim_hurry(sim);
    }
}

static bool is_in(const Creature *creature, Area area) {
    return area_holds(area, (Column){creature_cell(creature).x, creature_cell(creature).z});
}

bool is_at_work(const Creature *creature, const Resident *resident) {
    return creature->pose == POSE_WORKING && is_in(creature, resident->work.box) &&
           creature_cell(creature).y == resident->work.level + 1;
}

bool is_at_well(const Creature *creature, const Resident *resident) {
    return is_in(creature, area_grown(resident->well.box, 2));
}

bool is_in_bed(const Creature *creature, BlockPos bed) {
    return creature->pose == POSE_SLEEPING && block_same(creature_cell(creature), bed);
}
