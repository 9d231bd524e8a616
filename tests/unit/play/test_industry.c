/* Machines at work: lines, timers, windows and looks. */
#include "server/game/machines/waking.h"
#include "server/sim/commits.h"
#include "server/world/station_store.h"
#include "tests/unit/play/building.h"

static const Site oven = {"coke_oven", {8, 5, 8}, FACE_SOUTH};

static void stock(Actor *actor, BlockPos block, const char *item, int count) {
    actor_give(actor, item, count);
    assert_done(actor_use(actor, block));
    assert_done(actor_put(actor, item, count));
}

static void stock_from_above(Actor *actor, BlockPos block, const char *item, int count) {
    actor_stand(actor, block_plus(block, face_steps[FACE_UP]));
    stock(actor, block, item, count);
}

/* The line is laid out in the crusher's own cells, so it turns and mirrors with it. */
static BlockPos lay(Rig *rig, Site crusher, BlockPos offset, const char *block, Face facing) {
    BlockPos cell = site_cell(rig, crusher, offset);
    rig_do(rig, "setblock %d %d %d %s[facing=%s]", XYZ(cell), block,
           face_names[site_face(crusher, facing)]);
    return cell;
}

/* As docs/playing.md describes it. Returns the chest for the plates. */
static BlockPos build_line(Actor *actor, Site crusher) {
    Rig *rig = actor->rig;
    site_form(actor, crusher);
    lay(rig, crusher, AT(2, 3, 1), "hopper", FACE_DOWN);
    BlockPos ore = lay(rig, crusher, AT(2, 4, 1), "chest", FACE_SOUTH);
    for (int x = 5; x < 8; x++) {
        lay(rig, crusher, AT(x, 0, 1), "conveyor", FACE_EAST);
    }
    lay(rig, crusher, AT(8, 0, 1), "hopper", FACE_DOWN);
    lay(rig, crusher, AT(8, -1, 1), "furnace", FACE_SOUTH);
    BlockPos fuel = lay(rig, crusher, AT(8, -1, 2), "hopper", FACE_NORTH);
    lay(rig, crusher, AT(8, -2, 1), "hopper", FACE_EAST);
    Site press = {"metal_press", site_cell(rig, crusher, AT(10, -2, 1)), crusher.side,
                  crusher.mirrored};
    site_form(actor, press);
    stock(actor, press.trigger, "coal", 1);
    stock_from_above(actor, fuel, "coal", 1);
    stock_from_above(actor, ore, "iron_ore", 5);
    stock_from_above(actor, ore, "coal", 1);
    return lay(rig, crusher, AT(12, -2, 1), "chest", FACE_SOUTH);
}

TEST(a_forceloaded_line_turns_ore_into_plates_with_nobody_there_and_then_rests) {
    for (int way = 0; way < 8; way++) {
        Rig *rig = rig_start(FLAT, NULL);
        BlockPos plates =
            build_line(rig_join(rig, "ada"), (Site){"crusher", {-16, 8, -32}, way % 4, way / 4});
        for (int i = 0; i < 4; i++) {
            rig_do(rig, "forceload add %d %d", -16 - i % 2, -32 - i / 2);
        }
        rig_restart(rig);
        rig_ticks(rig, 500);
        rig_restart(rig);
        rig_ticks(rig, 800);
        assert_contains(rig_ask(rig, "contents %d %d %d", XYZ(plates)),
                        "\"items\":{\"iron_plate\":10}");
        assert_int_equal(stations_scheduled(rig->sim), 0);
        rig_finish(rig);
    }
}

TEST(a_blocked_belt_rests_and_goes_on_when_there_is_room) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 13 4 2 hopper[facing=east]");
    rig_do(rig, "fill 14 4 2 16 4 2 conveyor[facing=east]");
    stock_from_above(ada, AT(13, 4, 2), "coal", 10);
    rig_ticks(rig, 100);
    assert_int_equal(actor_window_count(ada, "coal"), 7);
    assert_int_equal(stations_scheduled(rig->sim), 0);
    actor_leave(ada);
    rig_do(rig, "forceload add 0 0");
    rig_do(rig, "setblock 17 4 2 chest");
    rig_ticks(rig, 100);
    assert_contains(rig_ask(rig, "contents 17 4 2"), "\"items\":{}");
    rig_do(rig, "forceload add 16 0");
    rig_ticks(rig, 8 * 3);
    assert_contains(rig_ask(rig, "contents 17 4 2"), "\"items\":{\"coal\":3}");
    rig_ticks(rig, 100);
    assert_contains(rig_ask(rig, "contents 17 4 2"), "\"items\":{\"coal\":10}");
    rig_finish(rig);
}

TEST(hoppers_beyond_a_ticks_effort_wait_their_turn) {
    enum { EDGE = 64 };
    Rig *rig = rig_start(FLAT, NULL);
    for (int i = 0; i < 16; i++) {
        rig_do(rig, "forceload add %d %d", i % 4 * CHUNK_EDGE, i / 4 * CHUNK_EDGE);
    }
    rig_do(rig, "fill 0 4 0 %d 4 %d chest", EDGE - 1, EDGE - 1);
    rig_do(rig, "fill 0 5 0 %d 5 %d hopper[facing=down]", EDGE - 1, EDGE - 1);
    rig_ticks(rig, 2);
    ItemId coal = item_named(&rig->sim->content->items, "coal");
    for (int i = 0; i < EDGE * EDGE; i++) {
        Container hopper;
        assert_true(container_at(rig->sim, AT(i % EDGE, 5, i / EDGE), &hopper));
        container_open(rig->sim, &hopper);
        hopper.station->row.slots[0] = (Stack){coal, 1};
        station_changed(rig->sim, &hopper);
    }
    int filled[2] = {0};
    for (int tick = 0; tick < 2; tick++) {
        rig_ticks(rig, 1);
        for (int i = 0; i < EDGE * EDGE; i++) {
            const Station *chest = world_station(rig->sim->world, AT(i % EDGE, 4, i / EDGE));
            filled[tick] += chest ? chest->row.slots[0].count : 0;
        }
    }
    assert_in_range(filled[0], 2500, EDGE * EDGE - 1);
    assert_int_equal(filled[1], EDGE * EDGE);
    rig_finish(rig);
}

TEST(an_idle_machine_is_in_no_timer_list_and_asks_for_no_commit) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, oven);
    rig_ticks(rig, 2);
    assert_int_equal(stations_scheduled(rig->sim), 0);
    stock(ada, oven.trigger, "log", 1);
    rig_ticks(rig, 2);
    assert_int_equal(stations_scheduled(rig->sim), 1);
    rig_ticks(rig, 340);
    assert_int_equal(actor_window_count(ada, "charcoal"), 1);
    uint64_t commits = commit_stats(rig->sim).started;
    rig_ticks(rig, 200);
    assert_int_equal(stations_scheduled(rig->sim), 0);
    assert_int_equal(commit_stats(rig->sim).started, commits);
    rig_finish(rig);
}

TEST(a_machine_that_nobody_is_near_keeps_its_progress) {
    Rig *rig = rig_start(FLAT "--chunk-cache-mib 0", NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, oven);
    stock(ada, oven.trigger, "coal", 1);
    rig_ticks(rig, 1 + 400); /* it starts in the next tick */
    actor_leave(ada);
    rig_ticks(rig, 700);
    assert_contains(rig_ask(rig, "contents 8 5 8"), "\"recipe\":\"coke\",\"ticks_left\":200");
    assert_contains(rig_ask(rig, "machine 8 5 8"), "\"working\":false");
    rig_restart(rig);
    rig_do(rig, "forceload add 8 8");
    rig_ticks(rig, 2 + 199); /* a tick for the chunk to start, and one for the machine */
    assert_contains(rig_ask(rig, "contents 8 5 8"), "\"items\":{\"coal\":1}");
    rig_ticks(rig, 1);
    assert_contains(rig_ask(rig, "contents 8 5 8"), "\"items\":{\"coke\":1,\"creosote\":1}");
    rig_finish(rig);
}

TEST(taking_the_ingredient_out_gives_the_recipe_up) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    site_form(ada, oven);
    stock(ada, oven.trigger, "coal", 1);
    rig_ticks(rig, 590);
    assert_done(actor_take(ada, "coal", 0));
    rig_ticks(rig, 20);
    assert_done(actor_put(ada, "coal", 0));
    rig_ticks(rig, 590);
    assert_int_equal(actor_window_count(ada, "coke"), 0);
    rig_finish(rig);
}

static void assert_seen_working(Actor *actor, bool working) {
    rig_ticks(actor->rig, 2);
    actor_sync(actor);
    HamletMachine seen;
    assert_true(hamlet_machine(actor->client, XYZ(oven.trigger), &seen));
    assert_int_equal(seen.working, working);
    const SectionMesh *mesh = replica_mesh(&actor->client->replica, (ChunkPos){0, 0})->sections;
    int dark = 0, glowing = 0;
    ARRAY_EACH (i, &mesh->quads) {
        dark += mesh->quads.items[i].block == block_id("coke_oven_hatch[facing=south]");
        glowing += mesh->quads.items[i].block == block_id("coke_oven_hatch_working[facing=south]");
    }
    assert_true(dark == !working && glowing == working);
}

TEST(viewers_of_blocks_and_of_meshes_see_a_machine_work) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_view(ada, 1, 1);
    site_form(ada, oven);
    assert_seen_working(ada, false);
    stock(ada, oven.trigger, "log", 1);
    assert_seen_working(ada, true);
    Actor *bo = rig_join(rig, "bo");
    actor_view(bo, 1, 1);
    assert_seen_working(bo, true);
    rig_ticks(rig, 300);
    assert_seen_working(bo, false);
    rig_finish(rig);
}

TEST(two_watch_one_window_and_only_one_gets_the_item) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    site_form(ada, oven);
    actor_stand(bo, AT(4, 4, 7));
    assert_done(actor_use(bo, AT(7, 4, 7)));
    stock(ada, oven.trigger, "log", 1);
    assert_int_equal(actor_window_count(bo, "log"), 1);
    rig_ticks(rig, 301);
    int64_t first = hamlet_move(ada->client, INVENTORY_SLOTS + FIRST_OUTPUT_SLOT, -1, 0);
    assert_string_equal(actor_take(bo, "charcoal", 0), "no_item");
    assert_done(actor_await(ada, first));
    assert_true(actor_count(ada, "charcoal") == 1 && actor_count(bo, "charcoal") == 0);
    assert_int_equal(actor_window_count(bo, "charcoal"), 0);
    actor_stand(bo, AT(0, 4, 0));
    assert_true(actor_has_window(ada) && !actor_has_window(bo));
    site_form(bo, oven); /* another machine, in the same place */
    assert_false(actor_has_window(ada));
    rig_finish(rig);
}

TEST(breaking_a_machine_drops_its_contents_once_and_anothers_dig_goes_on) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_give(ada, "hammer", 1);
    site_form(ada, oven);
    stock(ada, oven.trigger, "coal", 5);
    site_approach(bo, oven);
    HamletAim aim = {7, 4, 8, HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(bo->client, &aim, false));
    uint64_t start = rig->sim->tick;
    int64_t slow = hamlet_dig(bo->client, &aim);
    actor_give(ada, "steel_pickaxe", 1);
    assert_done(actor_dig(ada, AT(9, 4, 8)));
    assert_null(sim_machine_at(rig->sim, oven.trigger));
    assert_done(actor_await(bo, slow));
    assert_int_equal(rig->sim->tick - start, 100);
    assert_true(actor_count(ada, "coke_brick") == 1 && actor_count(bo, "coke_brick") == 1);
    assert_int_equal(actor_ground_count(ada, "coal"), 5);
    assert_int_equal(stations_scheduled(rig->sim), 0);
    rig_finish(rig);
}

TEST(forming_spills_what_a_part_held) {
    const Site furnace = {"improved_blast_furnace", {8, 5, 8}, FACE_SOUTH};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    site_build(rig, furnace);
    stock_from_above(ada, AT(8, 7, 7), "dirt", 3);
    site_form(ada, furnace);
    assert_int_equal(actor_ground_count(ada, "dirt"), 3);
    assert_null(world_station(rig->sim->world, AT(8, 7, 7)));
    rig_finish(rig);
}

TEST(fuel_that_is_too_short_keeps_no_other_out_and_is_not_wasted) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    BlockPos furnace = AT(2, 4, 0), hopper = AT(2, 4, 1);
    rig_do(rig, "setblock %d %d %d furnace", XYZ(furnace));
    rig_do(rig, "setblock %d %d %d hopper[facing=north]", XYZ(hopper));
    stock(ada, furnace, "iron_ore", 1);
    stock(ada, furnace, "stick", 1);
    stock(ada, hopper, "coal", 1);
    rig_ticks(rig, 250);
    assert_contains(rig_ask(rig, "contents 2 4 0"), "\"items\":{\"iron_ingot\":1}");
    assert_int_equal(world_station(rig->sim->world, furnace)->row.fuel_ticks, 100 + 1600 - 200);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forceloaded_line_turns_ore_into_plates_with_nobody_there_and_then_rests),
        cmocka_unit_test(a_blocked_belt_rests_and_goes_on_when_there_is_room),
        cmocka_unit_test(hoppers_beyond_a_ticks_effort_wait_their_turn),
        cmocka_unit_test(an_idle_machine_is_in_no_timer_list_and_asks_for_no_commit),
        cmocka_unit_test(a_machine_that_nobody_is_near_keeps_its_progress),
        cmocka_unit_test(taking_the_ingredient_out_gives_the_recipe_up),
        cmocka_unit_test(viewers_of_blocks_and_of_meshes_see_a_machine_work),
        cmocka_unit_test(two_watch_one_window_and_only_one_gets_the_item),
        cmocka_unit_test(breaking_a_machine_drops_its_contents_once_and_anothers_dig_goes_on),
        cmocka_unit_test(forming_spills_what_a_part_held),
        cmocka_unit_test(fuel_that_is_too_short_keeps_no_other_out_and_is_not_wasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
