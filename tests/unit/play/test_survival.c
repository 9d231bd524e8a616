/* Digging, carrying and making things by hand. */
#include "tests/unit/play/handling.h"

static const BlockPos near = {2, 4, 0};

/* Ticks from the request to its verdict. */
static int time_to_dig(Actor *actor, const char *block) {
    rig_do(actor->rig, "setblock %d %d %d %s", XYZ(near), block);
    HamletAim aim = {XYZ(near), HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(actor->client, &aim, false));
    uint64_t start = actor->rig->sim->tick;
    assert_done(actor_await(actor, hamlet_dig(actor->client, &aim)));
    assert_string_equal(actor_block(actor, near), "air");
    return (int)(actor->rig->sim->tick - start) - 1;
}

TEST(the_tool_decides_the_time_and_its_tier_the_drop) {
    static const struct {
        const char *tool, *block, *drop;
        int ticks, count;
    } digs[] = {
        {"stick", "grass", "dirt", 15, 1},
        {"stick", "stone", "cobblestone", 60, 0},
        {"stick", "coke_brick", "coke_brick", 100, 1},
        {"stick", "leaves", "leaves", 6, 0},
        {"steel_axe", "stone", "cobblestone", 60, 0},
        {"stone_axe", "log[axis=x]", "log", 15, 1},
        {"stone_shovel", "sand", "sand", 4, 1},
        {"wooden_pickaxe", "stone", "cobblestone", 30, 1},
        {"wooden_pickaxe", "coal_ore", "coal", 45, 1},
        {"wooden_pickaxe", "iron_ore", "iron_ore", 60, 0},
        {"stone_pickaxe", "iron_ore", "iron_ore", 30, 1},
        {"stone_pickaxe", "hematite", "hematite", 30, 1},
        {"stone_pickaxe", "gibbsite", "gibbsite", 38, 0},
        {"iron_pickaxe", "gibbsite", "gibbsite", 25, 1},
        {"bronze_pickaxe", "titanomagnetite", "titanomagnetite", 27, 0},
        {"steel_pickaxe", "titanomagnetite", "titanomagnetite", 30, 1},
    };
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(digs); i++) {
        actor_give(ada, digs[i].tool, 1);
        int before = actor_count(ada, digs[i].drop);
        assert_int_equal(time_to_dig(ada, digs[i].block), digs[i].ticks);
        assert_int_equal(actor_count(ada, digs[i].drop) - before, digs[i].count);
    }
    rig_do(rig, "setblock 2 4 0 bedrock");
    assert_string_equal(actor_dig(ada, near), "unbreakable");
    rig_do(rig, "mode ada creative");
    assert_int_equal(time_to_dig(ada, "gold_ore"), 0);
    assert_int_equal(actor_count(ada, "gold_ore"), 0);
    rig_finish(rig);
}

TEST(a_dig_counts_from_its_start_unless_the_tool_changes) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (int changes = 0; changes < 2; changes++) {
        rig_do(rig, "setblock 2 4 0 stone");
        HamletAim aim = {XYZ(near), HAMLET_ANY_FACE};
        assert_true(hamlet_aim_at(ada->client, &aim, false));
        assert_done(actor_await(ada, hamlet_start_dig(ada->client, &aim)));
        rig_ticks(rig, 60);
        if (changes) {
            actor_give(ada, "wooden_pickaxe", 1);
        }
        assert_int_equal(time_to_dig(ada, "stone"), changes ? 30 : 0);
    }
    rig_finish(rig);
}

TEST(a_tool_lasts_for_its_uses_and_keeps_its_wear_on_the_ground) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "wooden_pickaxe", 1);
    time_to_dig(ada, "tall_grass");
    for (int i = 0; i < 59; i++) {
        time_to_dig(ada, "stone");
    }
    assert_done(actor_drop(ada, "wooden_pickaxe", 0));
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    actor_hold(ada, "wooden_pickaxe");
    assert_int_equal(actor_slot(ada, actor_slot_with(ada, "wooden_pickaxe")).wear, 59);
    time_to_dig(ada, "stone");
    assert_int_equal(actor_count(ada, "cobblestone"), 60);
    assert_int_equal(actor_count(ada, "wooden_pickaxe"), 0);
    rig_finish(rig);
}

TEST(placing_takes_the_item_from_the_hand) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "log", 1);
    assert_string_equal(actor_place(ada, near, "planks"), "no_item");
    assert_string_equal(actor_place(ada, AT(0, 4, 0), "log"), "occupied");
    assert_done(actor_place(ada, near, "log[axis=z]"));
    assert_string_equal(actor_place(ada, AT(-2, 4, 0), "log"), "no_item");
    rig_finish(rig);
}

TEST(what_does_not_fit_lies_on_the_ground_until_someone_has_room) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "stick", 36 * 64);
    rig_do(rig, "setblock 3 6 0 dirt");
    assert_done(actor_dig(ada, AT(3, 6, 0)));
    HamletPile pile;
    assert_int_equal(hamlet_piles(ada->client, 0, 0, &pile, 1), 1);
    assert_true(block_same(AT(pile.x, pile.y, pile.z), AT(3, 4, 0)));
    actor_stand(ada, AT(3, 4, 0));
    rig_restart(rig);

    Actor *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(1, 4, 0));
    assert_int_equal(actor_ground_count(bo, "dirt"), 1);
    actor_stand(bo, AT(2, 4, 0));
    assert_int_equal(actor_count(bo, "dirt"), 1);
    assert_int_equal(actor_ground_count(bo, "dirt"), 0);
    rig_restart(rig);
    bo = rig_join(rig, "bo");
    assert_int_equal(actor_count(bo, "dirt") + actor_ground_count(bo, "dirt"), 1);
    rig_finish(rig);
}

TEST(what_is_dropped_stays_until_the_dropper_has_been_away) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "coal", 10);
    assert_done(actor_drop(ada, "coal", 4));
    rig_ticks(rig, 40);
    assert_int_equal(actor_ground_count(ada, "coal"), 4);
    actor_stand(ada, AT(4, 4, 0));
    actor_stand(ada, AT(0, 4, 0));
    assert_int_equal(actor_count(ada, "coal"), 10);
    rig_finish(rig);
}

static int height_of_pile(const Actor *actor) {
    HamletPile pile;
    assert_int_equal(hamlet_piles(actor->client, 0, 0, &pile, 1), 1);
    return pile.y;
}

TEST(a_pile_rests_on_what_is_under_it_and_stays_in_a_doorway) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 2 6 0 2 12 0 stone");
    actor_give(ada, "door", 1);
    assert_done(actor_place(ada, near, "door"));
    actor_give(ada, "coal", 1);
    actor_stand(ada, near);
    assert_done(actor_drop(ada, "coal", 0));
    assert_int_equal(height_of_pile(ada), 4);
    actor_stand(ada, AT(8, 4, 0));
    rig_do(rig, "fill 2 5 0 2 12 0 air");
    rig_do(rig, "setblock 2 4 0 stone");
    assert_int_equal(height_of_pile(ada), 5);
    rig_do(rig, "setblock 2 5 0 planks_slab");
    assert_int_equal(height_of_pile(ada), 6);
    rig_do(rig, "fill 2 3 0 2 5 0 air");
    assert_int_equal(height_of_pile(ada), 3);
    rig_finish(rig);
}

TEST(stacks_split_merge_and_swap) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "coal", 100);
    actor_give(ada, "stick", 5);
    assert_done(actor_move(ada, 0, 1, 0));
    assert_true(actor_slot(ada, 0).count == 36 && actor_slot(ada, 1).count == 64);
    assert_string_equal(actor_move(ada, 0, 2, 1), "no_room");
    assert_done(actor_move(ada, 0, 2, 0));
    assert_int_equal(actor_slot_with(ada, "stick"), 0);
    assert_done(actor_move(ada, 0, -1, 2));
    assert_true(actor_slot(ada, 0).count == 3 && actor_slot(ada, HOTBAR_SLOTS).count == 2);
    assert_string_equal(actor_move(ada, 5, 6, 0), "no_item");
    assert_string_equal(actor_move(ada, 0, INVENTORY_SLOTS, 0), "no_window");
    rig_finish(rig);
}

TEST(crafting_makes_all_or_nothing) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "birch_log", 3);
    assert_string_equal(actor_craft(ada, "cake", 1), "no_recipe");
    assert_string_equal(actor_craft(ada, "planks", 4), "no_item");
    assert_string_equal(ada->verdict.text, "that takes 4 #logs");
    assert_done(actor_craft(ada, "Planks", 2));
    rig_do(rig, "setblock 8 4 0 workbench");
    assert_string_equal(actor_craft(ada, "chest", 1), "too_far");
    rig_do(rig, "setblock 5 4 0 workbench");
    actor_give(ada, "dirt", 34 * 64);
    assert_string_equal(actor_craft(ada, "stick", 1), "no_room");
    assert_done(actor_craft(ada, "chest", 1)); /* into the slot that the planks leave */
    assert_true(actor_count(ada, "chest") == 1 && actor_count(ada, "birch_log") == 1);
    rig_finish(rig);
}

TEST(a_tag_leaves_what_a_batch_needs_by_name) {
    Rig *rig = rig_start(SURVIVAL, "recipes/mine.yaml",
                         "inlay: {takes: {'#planks': 1, planks: 1}, gives: {table: 1}}", NULL);
    Actor *ada = rig_join(rig, "ada");
    actor_give(ada, "acacia_planks", 2);
    actor_give(ada, "planks", 2);
    assert_done(actor_craft(ada, "inlay", 2));
    assert_int_equal(actor_count(ada, "table"), 2);
    rig_finish(rig);
}

TEST(a_door_is_one_item_and_two_halves_that_move_together) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    const BlockPos top = {2, 5, 0};
    actor_give(ada, "door", 1);
    assert_string_equal(actor_place(ada, near, "door[half=top]"), "no_item");
    rig_do(rig, "setblock 2 5 0 glass");
    assert_string_equal(actor_place(ada, near, "door"), "occupied");
    rig_do(rig, "setblock 2 5 0 air");
    assert_done(actor_place(ada, near, "door[facing=west]"));
    assert_done(actor_use(ada, top));
    assert_string_equal(actor_block(ada, near), "door[facing=west,half=bottom,open=true]");
    assert_done(actor_use(ada, near));
    actor_give(ada, "hammer", 1);
    assert_done(actor_hammer(ada, near, FACE_WEST));
    assert_string_equal(actor_block(ada, top), "door[facing=north,half=top,open=false]");
    assert_done(actor_dig(ada, top));
    assert_string_equal(actor_block(ada, near), "air");
    assert_int_equal(actor_count(ada, "door"), 1);
    assert_string_equal(actor_use(ada, AT(1, 3, 0)), "no_use");
    rig_finish(rig);
}

TEST(a_furnace_needs_fuel_and_takes_each_item_only_where_it_belongs) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 4 0 furnace");
    actor_give(ada, "iron_ore", 10);
    actor_give(ada, "coal", 1);
    actor_give(ada, "dirt", 1);
    assert_done(actor_use(ada, near));
    assert_string_equal(actor_put(ada, "dirt", 0), "no_room");
    assert_string_equal(actor_fuel(ada, "iron_ore", 0), "no_room");
    assert_string_equal(actor_move(ada, 0, INVENTORY_SLOTS + FIRST_OUTPUT_SLOT, 0), "no_room");
    assert_done(actor_put(ada, "iron_ore", 0));
    rig_ticks(rig, 300);
    assert_int_equal(actor_window_count(ada, "iron_ingot"), 0);
    assert_done(actor_put(ada, "coal", 0));
    rig_ticks(rig, 2100);
    assert_int_equal(actor_window_count(ada, "iron_ingot"), 8);
    assert_int_equal(actor_window_count(ada, "coal"), 0);
    assert_done(actor_dig(ada, near));
    assert_false(actor_has_window(ada));
    assert_true(actor_ground_count(ada, "iron_ingot") == 8 &&
                actor_ground_count(ada, "iron_ore") == 2);
    rig_finish(rig);
}

enum { CHEST_SLOTS = 27 };

/* Of the first stocked chest in the village at the spawn. */
static BlockPos open_village_chest(Actor *actor, Stack found[CHEST_SLOTS]) {
    actor_view(actor, 3, 0);
    BlockPos feet = cell_containing(actor->session->player->entity.motion.feet), cell;
    for (int i = 0;; i++) {
        assert_true(i < 96 * 96 * 16);
        cell = AT(feet.x - 48 + i % 96, feet.y - 8 + i / 96 / 96, feet.z - 48 + i / 96 % 96);
        if (strstr(actor_block(actor, cell), "loot=")) {
            break;
        }
    }
    actor_view(actor, 1, 0);
    const Block *chest =
        &actor->client->replica.blocks.items[block_id(rig_block(actor->rig, cell))];
    actor_stand(actor, block_plus(cell, face_steps[block_facing(chest)]));
    assert_done(actor_use(actor, cell));
    memcpy(found, &actor->client->belongings.slots[INVENTORY_SLOTS], CHEST_SLOTS * sizeof *found);
    return cell;
}

TEST(a_village_chest_is_stocked_from_the_seed_and_only_once) {
    Stack first[CHEST_SLOTS], second[CHEST_SLOTS];
    Rig *rig = rig_start("--seed 6", NULL);
    open_village_chest(rig_join(rig, "ada"), first);
    rig_finish(rig);

    rig = rig_start("--seed 6", NULL);
    Actor *bo = rig_join(rig, "bo");
    BlockPos chest = open_village_chest(bo, second);
    assert_memory_equal(first, second, sizeof first);
    int taken = 0;
    for (int slot = 0; slot < CHEST_SLOTS; slot++) {
        taken += !*actor_move(bo, INVENTORY_SLOTS + slot, -1, 0);
    }
    assert_true(taken > 0);
    rig_restart(rig);
    assert_done(actor_use(rig_join(rig, "bo"), chest));
    assert_contains(rig_ask(rig, "contents %d %d %d", XYZ(chest)), "\"items\":{}");
    rig_finish(rig);
}

TEST(loot_comes_out_however_a_chest_is_first_touched_and_in_proper_stacks) {
    Rig *rig =
        rig_start(SURVIVAL, "loot.yaml",
                  "house: {coal: {count: [70, 70]}, hammer: {count: [2, 2]}}\nsmithy:\n", NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 3 4 0 3 4 1 chest[loot=house]");
    assert_done(actor_use(ada, AT(3, 4, 1)));
    assert_true(actor_window_count(ada, "coal") == 70 && actor_window_count(ada, "hammer") == 2);
    for (int slot = INVENTORY_SLOTS; slot < INVENTORY_SLOTS + CHEST_SLOTS; slot++) {
        HamletStack stack = actor_slot(ada, slot);
        assert_true(stack.count <= ada->client->replica.items.items[stack.item].stack);
    }
    assert_done(actor_dig(ada, AT(3, 4, 0)));
    assert_true(actor_ground_count(ada, "coal") == 70 && actor_count(ada, "chest") == 1);
    rig_do(rig, "setblock -3 5 0 chest[loot=house]");
    rig_do(rig, "setblock -3 4 0 hopper");
    rig_ticks(rig, 72 * 8);
    assert_contains(rig_ask(rig, "contents -3 4 0"), "\"coal\":70");
    rig_finish(rig);
}

static int height_after_trying_to_fly(Actor *actor) {
    for (int step = 0; step < 40; step++) {
        hamlet_step(actor->client, HAMLET_FLY | HAMLET_JUMP, 0, 0);
        rig_ticks(actor->rig, 1);
    }
    rig_ticks(actor->rig, 80);
    return cell_containing(actor->session->player->entity.motion.feet).y;
}

TEST(only_creative_players_fly) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    ada->client->belongings.mode = MODE_CREATIVE; /* so that the client does send the button */
    assert_int_equal(height_after_trying_to_fly(ada), 4);
    rig_do(rig, "mode ada creative");
    assert_true(height_after_trying_to_fly(ada) > 10);
    rig_do(rig, "mode ada survival");
    rig_ticks(rig, 100);
    assert_int_equal(cell_containing(ada->session->player->entity.motion.feet).y, 4);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tool_decides_the_time_and_its_tier_the_drop),
        cmocka_unit_test(a_dig_counts_from_its_start_unless_the_tool_changes),
        cmocka_unit_test(a_tool_lasts_for_its_uses_and_keeps_its_wear_on_the_ground),
        cmocka_unit_test(placing_takes_the_item_from_the_hand),
        cmocka_unit_test(what_does_not_fit_lies_on_the_ground_until_someone_has_room),
        cmocka_unit_test(what_is_dropped_stays_until_the_dropper_has_been_away),
        cmocka_unit_test(a_pile_rests_on_what_is_under_it_and_stays_in_a_doorway),
        cmocka_unit_test(stacks_split_merge_and_swap),
        cmocka_unit_test(crafting_makes_all_or_nothing),
        cmocka_unit_test(a_tag_leaves_what_a_batch_needs_by_name),
        cmocka_unit_test(a_door_is_one_item_and_two_halves_that_move_together),
        cmocka_unit_test(a_furnace_needs_fuel_and_takes_each_item_only_where_it_belongs),
        cmocka_unit_test(a_village_chest_is_stocked_from_the_seed_and_only_once),
        cmocka_unit_test(loot_comes_out_however_a_chest_is_first_touched_and_in_proper_stacks),
        cmocka_unit_test(only_creative_players_fly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
