/* The walk-through of docs/playing.md, with its counts, on generated land and with no command. */
#include "tests/unit/play/miner.h"

/* From where the player stands at home. The cubes are on either side of the workbench, behind it.
 */
static const BlockPos yard_low = {-3, 0, -4}, yard_high = {3, 0, 1};
static const BlockPos bench = {0, 0, -1}, furnace = {0, 0, 1};

static void place(Miner *miner, BlockPos cell, const char *block) {
    actor_hold(miner->actor, block);
    assert_done(actor_place(miner->actor, cell, block));
}

/* Plants hide the ground, and each other. */
static void weed(Miner *miner, BlockPos home) {
    for (bool any = true; any;) {
        any = false;
        for (int i = 0; i < 7 * 6; i++) {
            BlockPos cell = block_plus(block_plus(home, yard_low), AT(i % 7, 0, i / 7));
            if (hamlet_aim_at(miner->actor->client, &(HamletAim){XYZ(cell), HAMLET_ANY_FACE}, 0)) {
                miner_dig(miner, cell);
                any = true;
            }
        }
    }
}

static BlockPos settle(Miner *miner) {
    BlockPos home = miner_find_clearing(miner, yard_low, yard_high);
    miner_go(miner, home);
    weed(miner, home);
    miner->spared_low = block_plus(home, block_plus(yard_low, AT(0, -1, 0)));
    miner->spared_high = block_plus(home, block_plus(yard_high, AT(0, 3, 0)));
    return home;
}

/* From the top of the workbench, the farthest column first. The cube's window is left open. */
static void raise_cube(Miner *miner, BlockPos home, Face side, const char *brick,
                       const char *machine) {
    int outward = -face_steps[side].x;
    for (int i = 0; i < 27; i++) {
        place(miner, block_plus(home, AT(outward * (3 - i / 3 % 3), i % 3, i / 9 - 4)), brick);
    }
    BlockPos middle = block_plus(home, AT(outward, 1, -3));
    actor_hold(miner->actor, "hammer");
    assert_done(actor_hammer(miner->actor, middle, side));
    assert_string_equal(miner->actor->verdict.detail, machine);
    assert_done(actor_use(miner->actor, middle));
}

static void wait_and_take(Actor *actor, int seconds, const char *item, int count) {
    rig_ticks(actor->rig, seconds * TICKS_PER_SECOND + 1);
    assert_int_equal(actor_window_count(actor, item), count);
    assert_done(actor_take(actor, item, 0));
}

static BlockPos make_tools(Miner *miner) {
    Actor *ada = miner->actor;
    miner_gather(miner, "#logs", 4);
    BlockPos home = settle(miner);
    assert_done(actor_craft(ada, "planks", 4));
    assert_done(actor_craft(ada, "stick", 2));
    assert_done(actor_craft(ada, "workbench", 1));
    place(miner, block_plus(home, bench), "workbench");

    assert_done(actor_craft(ada, "wooden_pickaxe", 1));
    miner_gather(miner, "cobblestone", 14);
    miner_go(miner, home);
    assert_done(actor_craft(ada, "stone_pickaxe", 2));
    assert_done(actor_craft(ada, "furnace", 1));
    place(miner, block_plus(home, furnace), "furnace");
    return home;
}

static void smelt_iron(Miner *miner, BlockPos home) {
    Actor *ada = miner->actor;
    miner_gather(miner, "iron_ore", 6);
    miner_gather(miner, "coal", 8);
    miner_gather(miner, "cobblestone", 48);
    miner_gather(miner, "dirt", 3);
    miner_go(miner, home);
    assert_done(actor_use(ada, block_plus(home, furnace)));
    assert_done(actor_put(ada, "iron_ore", 6));
    assert_done(actor_fuel(ada, "coal", 1));
    wait_and_take(ada, 60, "iron_ingot", 6);
}

static void reach_steel(const char *flags) {
    Rig *rig = rig_start(flags, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        assert_int_equal(actor_slot(ada, slot).count, 0);
    }
    Miner miner = miner_start(ada);
    BlockPos home = make_tools(&miner);
    smelt_iron(&miner, home);

    assert_done(actor_craft(ada, "hammer", 1));
    assert_done(actor_craft(ada, "coke_brick", 3));
    miner_step(&miner, block_plus(home, block_plus(bench, AT(0, 1, 0))));
    raise_cube(&miner, home, FACE_WEST, "coke_brick", "coke_oven");
    assert_done(actor_put(ada, "coal", 4));
    wait_and_take(ada, 120, "coke", 4);

    assert_done(actor_craft(ada, "blast_brick", 3));
    raise_cube(&miner, home, FACE_EAST, "blast_brick", "blast_furnace");
    assert_done(actor_put(ada, "iron_ingot", 1));
    assert_done(actor_put(ada, "coke", 1));
    wait_and_take(ada, 40, "steel_ingot", 1);
    print_message("%s: steel after %d s of play and %d digs\n", flags,
                  (int)(rig->sim->tick / TICKS_PER_SECOND), miner.dug);

    rig_restart(rig);
    assert_int_equal(actor_count(rig_join(rig, "ada"), "steel_ingot"), 1);
    rig_finish(rig);
}

TEST(a_player_with_nothing_reaches_steel) {
    reach_steel("--seed 6");
    reach_steel("--seed 2 --villages false");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_player_with_nothing_reaches_steel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
