#include "server/game/villagers/places.h"
#include "server/sim/daytime.h"
#include "tests/unit/creatures/farm.h"
#include "tests/unit/creatures/village.h"

#define VILLAGES "--terrain flat --seed 1 --mode creative "

enum { MORNING = 2000, EVENING = 8600, BEDTIME = 11500, MIDNIGHT = 18000, WALK_TICKS = 1800 };

static Town open_town(const char *flags, int time) {
    Town town = town_of(rig_start(flags, NULL), (GridPos){0, 0});
    daytime_set(town.rig->sim, time);
    town_hold(&town);
    return town;
}

static void close_town(Town *town) {
    town_release(town);
    ARRAY_FREE(&town->residents);
    rig_finish(town->rig);
}

static void run_from(const Town *town, int time, int ticks) {
    daytime_set(town->rig->sim, time);
    town_run(town, ticks);
}

static Creature *person(const Town *town, const Resident *resident) {
    return creature_by_seed(town->rig->sim, resident->seed);
}

/* One who lives in that kind of house, and works elsewhere. */
static const Resident *dweller(const Town *town, PieceKind house) {
    ARRAY_EACH (i, &town->residents) {
        const Resident *resident = &town->residents.items[i];
        if (resident->house.kind == house && resident->work.kind != house) {
            return resident;
        }
    }
    fail();
    return NULL;
}

static BlockPos door_of(const Town *town, const Resident *resident) {
    const Sim *sim = town->rig->sim;
    EACH_BETWEEN (Column, at, resident->house.box.min, resident->house.box.max) {
        if (sim_rules(sim, sim_block(sim, AT(at.x, resident->bed.y, at.z)))->is_door) {
            return AT(at.x, resident->bed.y, at.z);
        }
    }
    fail();
    return AT(0, 0, 0);
}

static bool is_open(const Town *town, BlockPos door) {
    const Sim *sim = town->rig->sim;
    bool is_open = sim_rules(sim, sim_block(sim, door))->is_open;
    door.y++;
    assert_int_equal(sim_rules(sim, sim_block(sim, door))->is_open, is_open);
    return is_open;
}

static int64_t rows(const Town *town, const char *query) {
    rig_do(town->rig, "tick 1"); /* which saves all that can wait */
    Error error;
    Database *reader = database_open(town->rig->setup.path, false, &error);
    ASSERT_OK(reader, &error);
    database_begin(reader);
    int64_t count = database_number(reader, query);
    ASSERT_OK(database_end(reader, &error), &error);
    database_close(reader);
    return count;
}

static const char all_rows[] = "SELECT (SELECT count(*) FROM chunks) + (SELECT count(*) FROM "
                               "creatures) + (SELECT count(*) FROM history)";

/* Two blocks outside the door. */
static Actor *visit(const Town *town, const Resident *resident) {
    Actor *ada = rig_join(town->rig, "ada");
    BlockPos out = face_steps[face_opposite(resident->house.facing)];
    actor_stand(ada, block_plus(block_plus(door_of(town, resident), out), out));
    return ada;
}

static void use(Actor *actor, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    assert_string_equal(actor_await(actor, hamlet_use(actor->client, &aim)), "");
}

TEST(each_has_a_bed_and_a_trade_that_fits_and_each_trade_a_worker) {
    Rig *rig = rig_start(VILLAGES, NULL);
    for (GridPos region = {0, 0}; region.x < 10; region.x++) {
        Town town = town_of(rig, region);
        unsigned staffed = 0;
        ARRAY_EACH (i, &town.residents) {
            const Resident *resident = &town.residents.items[i];
            staffed |= 1U << resident->work.kind;
            assert_true(text_has_word(resident->kind->variants.items[resident->variant].buildings,
                                      resident->work.info->name));
            for (const Resident *other = town.residents.items; other < resident; other++) {
                assert_false(other->seed == resident->seed ||
                             block_same(other->bed, resident->bed));
            }
        }
        Village village = village_of_region(rig->setup.generator, region);
        ARRAY_EACH (i, &village.pieces) {
            PieceKind kind = village.pieces.items[i].kind;
            if (kind == PIECE_CHURCH || kind == PIECE_LIBRARY || kind == PIECE_BUTCHER ||
                kind == PIECE_SMITHY) {
                assert_true(staffed >> kind & 1);
            }
        }
        ARRAY_FREE(&village.pieces);
        ARRAY_FREE(&town.residents);
    }
    rig_finish(rig);

    Town town = open_town(VILLAGES "--creatures false", MORNING);
    assert_int_equal(creature_counts(town.rig->sim).active, 0);
    close_town(&town);
}

TEST(a_day_and_a_night_store_nothing_though_doors_are_seen_to_shut) {
    Town town = open_town(VILLAGES, MORNING);
    town_run(&town, 30);
    ARRAY_EACH (i, &town.residents) {
        assert_true(is_at_work(person(&town, &town.residents.items[i]), &town.residents.items[i]));
    }
    const Resident *host = dweller(&town, PIECE_HUT);
    BlockPos door = door_of(&town, host);
    Actor *ada = visit(&town, host);
    run_from(&town, EVENING, WALK_TICKS);
    ARRAY_EACH (i, &town.residents) {
        const Creature *creature = person(&town, &town.residents.items[i]);
        assert_true(is_at_well(creature, host));
        assert_true(creature->walk.state == WALK_UNDER_WAY ||
                    !spot_is_taken(town.rig->sim, creature, creature_cell(creature)));
    }
    run_from(&town, BEDTIME, WALK_TICKS);
    ARRAY_EACH (i, &town.residents) {
        const Resident *resident = &town.residents.items[i];
        assert_true(is_in_bed(person(&town, resident), resident->bed));
        assert_false(is_open(&town, door_of(&town, resident)));
    }
    actor_sync(ada);
    assert_contains(actor_block(ada, door), "open=false");
    use(ada, door); /* which only makes it as it was */
    assert_true(is_open(&town, door));
    run_from(&town, DAY_TICKS - 10, 800);
    ARRAY_EACH (i, &town.residents) {
        const Resident *resident = &town.residents.items[i];
        assert_false(is_in_bed(person(&town, resident), resident->bed));
        assert_true(is_open(&town, door_of(&town, resident)));
    }
    assert_int_equal(rows(&town, all_rows), 0);
    close_town(&town);
}

TEST(a_door_is_stored_and_rolled_back_as_players_left_it) {
    Town town = open_town(VILLAGES, MIDNIGHT);
    Rig *rig = town.rig;
    const Resident *host = dweller(&town, PIECE_HUT);
    BlockPos door = door_of(&town, host);
    town_run(&town, 30);
    assert_false(is_open(&town, door));
    rig_do(rig, "setblock %d 40 %d stone", door.x, door.z);
    assert_true(sim_rules(rig->sim, rig_stored_block(rig, door))->is_open);
    town_release(&town);
    assert_true(is_open(&town, door));
    town_hold(&town);

    Actor *ada = visit(&town, host);
    run_from(&town, MORNING, 400);
    use(ada, door);
    assert_false(sim_rules(rig->sim, rig_stored_block(rig, door))->is_open);
    daytime_set(rig->sim, BEDTIME);
    for (int tick = 0; !is_open(&town, door); tick++) {
        assert_true(tick < WALK_TICKS);
        town_run(&town, 1);
    }
    rig_do(rig, "rollback ada 1h");
    assert_true(sim_rules(rig->sim, rig_stored_block(rig, door))->is_open);
    close_town(&town);
}

TEST(they_run_home_from_a_threat_and_shut_the_door) {
    Town town = open_town(VILLAGES, MORNING);
    const Resident *resident = dweller(&town, PIECE_HUT);
    Creature *creature = person(&town, resident);
    creature->threat = creature->entity.motion.feet;
    creature->calm_tick = town.rig->sim->tick + 1000;
    town_run(&town, 900);
    assert_in_range(level_distance(creature->entity.motion.feet, feet_in(resident->bed)), 0,
                    2 * UNIT);
    assert_false(is_open(&town, door_of(&town, resident)));
    town_run(&town, 400);
    assert_true(is_open(&town, door_of(&town, resident)));
    assert_false(area_holds(resident->house.box,
                            (Column){creature_cell(creature).x, creature_cell(creature).z}));
    close_town(&town);
}

TEST(a_zombie_at_the_well_sends_them_home) {
    Town town = open_town(VILLAGES "--difficulty normal", EVENING);
    town_run(&town, 30);
    const Resident *resident = dweller(&town, PIECE_HUT);
    const Creature *creature = person(&town, resident);
    BlockPos cell = creature_cell(creature);
    rig_do(town.rig, "summon zombie %d %d %d", XYZ(cell));
    bool is_home = false;
    for (int tick = 0; tick < 600 && !is_home; tick++) {
        town_run(&town, 1);
        cell = creature_cell(creature);
        is_home = area_holds(resident->house.box, (Column){cell.x, cell.z}) &&
                  !is_open(&town, door_of(&town, resident));
    }
    assert_true(is_home);
    close_town(&town);
}

TEST(an_empty_home_is_filled_after_three_days_if_its_bed_stands) {
    Town town = open_town(VILLAGES, MORNING);
    Sim *sim = town.rig->sim;
    const Resident *first = dweller(&town, PIECE_HUT), *second = dweller(&town, PIECE_COTTAGE);
    creature_remove(sim, person(&town, first));
    creature_remove(sim, person(&town, second));
    rig_do(town.rig, "setblock %d %d %d air", XYZ(second->bed));
    sim->tick += 3 * DAY_TICKS - 300;
    town_run(&town, 250);
    assert_null(person(&town, first));
    town_run(&town, 300);
    assert_non_null(person(&town, first));
    assert_null(person(&town, second));
    close_town(&town);
}

TEST(one_who_is_brought_back_has_their_home_again) {
    Town town = open_town(VILLAGES, MORNING);
    const Resident *resident = dweller(&town, PIECE_HUT);
    int count = farm_count(town.rig, "villager");
    Actor *eve = rig_join(town.rig, "eve");
    assert_done(farm_hit(eve, person(&town, resident), 100));
    actor_leave(eve);
    town.rig->sim->tick += (uint64_t)3 * DAY_TICKS;
    town_run(&town, 300);
    assert_false(person(&town, resident)->is_kept);
    assert_contains(rig_ask(town.rig, "rollback eve 1h"), "\"creatures\":1");
    run_from(&town, BEDTIME, WALK_TICKS);
    assert_true(person(&town, resident)->is_kept);
    assert_true(is_in_bed(person(&town, resident), resident->bed));
    assert_int_equal(farm_count(town.rig, "villager"), count);
    close_town(&town);
}

TEST(one_who_loses_a_bed_lives_on_and_takes_another) {
    Town town = open_town(VILLAGES, MIDNIGHT);
    const Resident *resident = dweller(&town, PIECE_COTTAGE);
    rig_do(town.rig, "setblock %d %d %d air", XYZ(resident->bed));
    town_release(&town);
    rig_restart(town.rig);
    town_hold(&town);
    town_run(&town, 200);
    Creature *creature = person(&town, resident);
    assert_int_equal(creature->pose, POSE_STANDING);

    BlockPos out = face_steps[face_opposite(resident->house.facing)];
    BlockPos bed = block_plus(block_plus(door_of(&town, resident), out), out);
    rig_do(town.rig, "setblock %d %d %d bed[facing=%s,part=foot]", XYZ(bed),
           face_names[(resident->house.facing + 1) % 4]);
    town_run(&town, 2600);
    assert_true(is_in_bed(creature, bed));
    close_town(&town);
}

TEST(what_is_walled_in_is_given_up_until_it_is_open_again) {
    Town town = open_town(VILLAGES, MORNING);
    const Resident *resident = dweller(&town, PIECE_HUT);
    Creature *creature = person(&town, resident);
    BlockPos door = door_of(&town, resident), top = AT(door.x, door.y + 1, door.z);
    rig_do(town.rig, "fill %d %d %d %d %d %d stone", XYZ(door), XYZ(top));
    run_from(&town, BEDTIME, WALK_TICKS);
    assert_int_equal(creature->pose, POSE_STANDING);
    assert_in_range(level_distance(creature->entity.motion.feet, feet_in(resident->bed)), UNIT,
                    4 * UNIT);
    rig_do(town.rig, "fill %d %d %d %d %d %d air", XYZ(door), XYZ(top));
    town_run(&town, 800);
    assert_true(is_in_bed(creature, resident->bed));

    rig_do(town.rig, "fill %d %d %d %d %d %d stone", XYZ(door), XYZ(top));
    run_from(&town, MORNING, 500);
    assert_int_equal(creature->pose, POSE_STANDING);
    rig_do(town.rig, "fill %d %d %d %d %d %d air", XYZ(door), XYZ(top));
    bool has_worked = false;
    for (int tick = 0; tick < 2 * WALK_TICKS && !has_worked; tick++) {
        town_run(&town, 1);
        has_worked = is_at_work(creature, resident);
    }
    assert_true(has_worked);
    close_town(&town);
}

TEST(of_two_who_are_summoned_one_gets_the_bed_and_both_stay_near) {
    Town town = {rig_start(FLAT, NULL), .chunks = {{-1, -1}, {1, 1}}};
    town_hold(&town);
    BlockPos bed = AT(8, 4, 8);
    rig_do(town.rig, "setblock 8 4 8 bed[facing=north,part=foot]");
    rig_do(town.rig, "summon villager 2 4 2 2");
    run_from(&town, MORNING, 600);
    run_from(&town, BEDTIME, 600);
    const EntityList *all = entities_all(town.rig->sim, ENTITY_CREATURE);
    int asleep = 0;
    ARRAY_EACH (i, all) {
        asleep += is_in_bed(creature_of(all->items[i]), bed);
        assert_in_range(level_distance(all->items[i]->motion.feet, feet_in(bed)), 0, 20 * UNIT);
    }
    assert_int_equal(all->count, 2);
    assert_int_equal(asleep, 1);
    close_town(&town);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_a_bed_and_a_trade_that_fits_and_each_trade_a_worker),
        cmocka_unit_test(a_day_and_a_night_store_nothing_though_doors_are_seen_to_shut),
        cmocka_unit_test(a_door_is_stored_and_rolled_back_as_players_left_it),
        cmocka_unit_test(they_run_home_from_a_threat_and_shut_the_door),
        cmocka_unit_test(a_zombie_at_the_well_sends_them_home),
        cmocka_unit_test(an_empty_home_is_filled_after_three_days_if_its_bed_stands),
        cmocka_unit_test(one_who_is_brought_back_has_their_home_again),
        cmocka_unit_test(one_who_loses_a_bed_lives_on_and_takes_another),
        cmocka_unit_test(what_is_walled_in_is_given_up_until_it_is_open_again),
        cmocka_unit_test(of_two_who_are_summoned_one_gets_the_bed_and_both_stay_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
