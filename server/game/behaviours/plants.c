/* Crops, and plants that grow taller. A timer keeps the time for which nobody was near, so they
 * catch up on it. */
#include "server/game/blocks/actions.h"
#include "server/sim/timers.h"

enum { WATER_REACH = 4, DRY_SLOWDOWN = 3, TURNS_AT_ONCE_MAX = 256, SOAK_TICKS = 40 };

extern const Behaviour soil_behaviour, crop_behaviour, stem_behaviour;

static const Growth *growth_of(const Change *change, BlockId block) {
    return &sim_rules(change->sim, block)->growth;
}

/* Level with the soil, or one block higher. */
static bool has_water_near(const Change *change, BlockPos soil) {
    for (BlockPos at = soil; at.y <= soil.y + 1; at.y++) {
        for (at.z = soil.z - WATER_REACH; at.z <= soil.z + WATER_REACH; at.z++) {
            for (at.x = soil.x - WATER_REACH; at.x <= soil.x + WATER_REACH; at.x++) {
                BlockId block = change_block(change, at);
                if (sim_block_type(change->sim, block)->shape == SHAPE_LIQUID &&
                    !sim_rules(change->sim, block)->damage) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool takes_water(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->watered_as || rules->dried_as;
}

static void show_moisture(Change *change, BlockPos cell, bool is_watered) {
    const BlockRules *rules = sim_rules(change->sim, change_block(change, cell));
    BlockId shown = is_watered ? rules->watered_as : rules->dried_as;
    if (shown && !sim_machine_at(change->sim, cell)) {
        change_restate_block(change, cell, shown);
    }
}

static void expect_soaking(Change *change, BlockPos cell) {
    if (takes_water(NULL, sim_rules(change->sim, change_block(change, cell)))) {
        change_set_timer(change, cell, &soil_behaviour,
                         timer_ticks_about(change->sim, cell, SOAK_TICKS));
    }
}

static void lay_soil(Change *change, CellEdit edit) {
    if (!edit.is_restating) {
        expect_soaking(change, edit.cell);
    }
}

static void soak(Change *change, BlockPos cell) {
    change->cause.origin = BY_NATURE;
    show_moisture(change, cell, has_water_near(change, cell));
}

const Behaviour soil_behaviour = {"soil", takes_water, .placed = lay_soil, .timer = soak};

static bool is_source(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block_is_source(block);
}

/* So that a player sees what a bucket did. Other water shows as the crops grow. */
static void soak_soil_round(Change *change, CellEdit edit) {
    BlockPos water = edit.cell;
    for (BlockPos at = {0, water.y - 1}; at.y <= water.y && cause_is_handiwork(change->cause);
         at.y++) {
        for (at.z = water.z - WATER_REACH; at.z <= water.z + WATER_REACH; at.z++) {
            for (at.x = water.x - WATER_REACH; at.x <= water.x + WATER_REACH; at.x++) {
                expect_soaking(change, at);
            }
        }
    }
}

const Behaviour watering_behaviour = {"watering", is_source, .placed = soak_soil_round,
                                      .removed = soak_soil_round};

static bool is_crop(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->growth.into != BLOCK_AIR;
}

static void sow(Change *change, CellEdit edit) {
    change_set_timer(
        change, edit.cell, &crop_behaviour,
        timer_ticks_about(change->sim, edit.cell, growth_of(change, edit.after)->ticks));
}

static void ripen(Change *change, BlockPos cell) {
    Sim *sim = change->sim;
    BlockId present = change_block(change, cell), stage = present;
    if (!growth_of(change, present)->into) {
        return;
    }
    if (!has_support(change, cell, present) || sim_machine_at(sim, cell)) { /* which may pass */
        sow(change, (CellEdit){cell, .after = present});
        return;
    }
    BlockPos soil = block_plus(cell, face_steps[FACE_DOWN]);
    bool is_dry = takes_water(NULL, sim_rules(sim, change_block(change, soil))) &&
                  !has_water_near(change, soil);
    int64_t wait = -(int64_t)change->overdue_ticks;
    for (int turn = 0; turn < TURNS_AT_ONCE_MAX && wait <= 0 && growth_of(change, stage)->into;
         turn++) {
        stage = is_dry && next_random(&sim->random) % DRY_SLOWDOWN ? stage
                                                                   : growth_of(change, stage)->into;
        wait += timer_ticks_about(sim, cell, growth_of(change, stage)->ticks);
    }
    if (sim_block_type(sim, stage)->family == sim_block_type(sim, present)->family) {
        change->cause.origin = BY_NATURE; /* it stays what was sown, whoever has the land now */
        change_restate_block(change, cell, stage);
        show_moisture(change, soil, !is_dry);
    } else {
        change_set_block(change, cell, stage);
    }
    if (growth_of(change, stage)->into) {
        change_set_timer(change, cell, &crop_behaviour, (int)MAX_OF(wait, 1));
    }
}

const Behaviour crop_behaviour = {"growth", is_crop, .placed = sow, .timer = ripen,
                                  .restarts_timer = true};

static bool grows_taller(const Block *block, const BlockRules *rules) {
    (void)block;
    return rules->growth.height > 0;
}

/* How many more blocks the plant with that top may gain. */
static int height_left(const Change *change, BlockPos top) {
    BlockId block = change_block(change, top);
    int left = growth_of(change, block)->height - 1;
    BlockPos foot = top;
    while (left > 0 && change_block(change, block_plus(foot, face_steps[FACE_DOWN])) == block) {
        foot.y--;
        left--;
    }
    top.y++;
    return left > 0 && block_in_world(top) && change_block(change, top) == BLOCK_AIR &&
                   has_support(change, foot, block)
               ? left
               : 0;
}

static void watch_top(Change *change, BlockPos cell, BlockPos changed) {
    if (changed.x == cell.x && changed.z == cell.z && changed.y >= cell.y &&
        height_left(change, cell)) {
        change_set_timer(change, cell, &stem_behaviour,
                         timer_ticks_about(change->sim, cell,
                                           growth_of(change, change_block(change, cell))->ticks));
    }
}

static void shoot_up(Change *change, BlockPos cell) {
    BlockId block = change_block(change, cell);
    uint64_t ticks = (uint64_t)growth_of(change, block)->ticks;
    for (uint64_t grown = 0; height_left(change, cell) && grown * ticks <= change->overdue_ticks;
         grown++) {
        if (entity_in_the_way(change->sim, block_plus(cell, face_steps[FACE_UP]), block)) {
            watch_top(change, cell, cell);
            return;
        }
        cell.y++;
        change_set_block(change, cell, block);
    }
}

const Behaviour stem_behaviour = {
    "stem growth",     grows_taller,           .neighbour_changed = watch_top,
    .timer = shoot_up, .restarts_timer = true, .retry_ticks = 5 * 60 * TICKS_PER_SECOND};
