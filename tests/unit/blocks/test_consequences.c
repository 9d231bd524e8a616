/* A griefer sets off all that can follow from a change, at random, and is rolled back.
 * HAMLET_TEST_SEED plays other games. */
#include "server/sim/block_data.h"
#include "tests/unit/blocks/land.h"

enum {
    GAMES = 4,
    TURNS = 90,
    RADIUS = 12,
    EDGE = 2 * RADIUS + 1,
    HEIGHT = 18,
    CELLS = EDGE * EDGE * HEIGHT
};

static const char *const garden[] = {"fill 3 4 -4 3 5 -1 planks",
                                     "fill 3 6 -4 3 8 -3 sand",
                                     "fill 3 6 -2 3 7 -2 gravel",
                                     "setblock 3 6 -1 torch",
                                     "fill 2 4 -4 2 5 -4 ladder[facing=west]",
                                     "setblock 2 5 -2 wall_torch[facing=west]",
                                     "setblock 2 5 -1 wall_sign[facing=west]",
                                     "sign 2 5 -1 Мой дом",
                                     "fill -4 3 1 -1 3 3 farmland",
                                     "setblock -2 3 2 water",
                                     "fill -4 4 1 -1 4 1 wheat",
                                     "fill -4 4 3 -1 4 3 carrots",
                                     "fill -4 4 4 -1 4 4 fence",
                                     "setblock -4 5 4 torch",
                                     "setblock 1 4 3 door",
                                     "setblock 3 4 3 bed",
                                     "setblock 4 3 1 sand",
                                     "fill 4 4 1 4 6 1 cactus",
                                     "fill 0 4 4 0 6 4 reeds",
                                     "fill -3 4 -3 -3 6 -3 log",
                                     "fill -5 6 -5 -1 7 -1 leaves replace air",
                                     "fill -1 4 -2 1 4 -2 tall_grass"};
static const char *const kit[] = {"sand", "sapling", "wheat_seeds", "fence",      "torch", "reeds",
                                  "bed",  "dirt",    "bucket",      "wooden_hoe", "drill"};
enum { PLACED_KINDS = 8 };

typedef struct {
    BlockId blocks[CELLS];
    char sign[SIGN_TEXT_MAX + 1];
    int64_t carried[ITEM_IDS_MAX], on_ground[ITEM_IDS_MAX];
} State;

static BlockPos cell_at(int index) {
    return AT(index % EDGE - RADIUS, 1 + index / (EDGE * EDGE), index / EDGE % EDGE - RADIUS);
}

/* But for what nature changes by itself, and brings back. */
static BlockId essence(const Sim *sim, BlockId id) {
    const BlockRules *rules = sim_rules(sim, id);
    return block_is_flowing(sim_block_type(sim, id)) ? BLOCK_AIR
           : rules->spreads_over                     ? rules->spreads_over
           : rules->dried_as || rules->growth.into   ? sim_block_type(sim, id)->family
                                                     : id;
}

/* The caller frees it. */
static State *survey(const Rig *rig) {
    const Sim *sim = rig->sim;
    State *state = NEW(State);
    for (int i = 0; i < CELLS; i++) {
        state->blocks[i] = essence(sim, sim_block(sim, cell_at(i)));
    }
    Bytes text = block_data(sim, AT(2, 5, -1));
    text_print(state->sign, sizeof state->sign, "%.*s", (int)text.size,
               text.size ? (const char *)text.data : "");
    for (int i = 0; i < 4; i++) {
        const Drops *drops = &world_chunk(sim->world, (ChunkPos){-(i % 2), -(i / 2)})->drops;
        ARRAY_EACH (at, drops) {
            state->on_ground[drops->items[at].item] += drops->items[at].count;
        }
    }
    const Stack *slots = account_by_name(sim, "eve")->inventory.slots;
    for (int i = 0; i < INVENTORY_SLOTS; i++) {
        state->carried[slots[i].item] += slots[i].count;
    }
    return state;
}

static void expect_same(const Rig *rig, State *wanted, const char *when) {
    State *found = survey(rig);
    for (int i = 0; i < CELLS; i++) {
        if (found->blocks[i] != wanted->blocks[i]) {
            fail_msg("%s, %d %d %d is %s, not %s", when, XYZ(cell_at(i)),
                     sim_block_type(rig->sim, found->blocks[i])->text,
                     sim_block_type(rig->sim, wanted->blocks[i])->text);
        }
    }
    ARRAY_EACH (id, &rig->sim->content->items) {
        if (found->carried[id] != wanted->carried[id] ||
            found->on_ground[id] != wanted->on_ground[id]) {
            fail_msg("%s, %d and %d %s are carried and lie about, not %d and %d", when,
                     (int)found->carried[id], (int)found->on_ground[id],
                     rig->sim->content->items.items[id].name, (int)wanted->carried[id],
                     (int)wanted->on_ground[id]);
        }
    }
    assert_string_equal(found->sign, wanted->sign);
    free(found);
    free(wanted);
}

static bool take_in_hand(Actor *actor, const char *item) {
    bool has_it = actor_slot_with(actor, item) >= 0;
    if (has_it) {
        actor_hold(actor, item);
    }
    return has_it;
}

static void take_turn(Rig *rig, Actor *eve, uint64_t *random) {
    int deed = random_below(random, 14);
    BlockPos cell;
    do {
        cell = AT(random_below(random, 9) - 4, 3 + random_below(random, 3),
                  random_below(random, 9) - 4);
    } while (deed < 5 &&
             (sim_block(rig->sim, cell) == BLOCK_AIR || (cell.y == 3 && random_below(random, 4))));
    int x = cell.x + random_below(random, 5) - 2;
    actor_stand(eve, AT(x, 4, cell.z + random_below(random, 5) - 2));
    const char *item = kit[random_below(random, PLACED_KINDS)];
    if (deed < 5 && take_in_hand(eve, "drill")) {
        actor_dig(eve, cell);
    } else if (deed < 8 && take_in_hand(eve, item)) {
        actor_apply(eve, AT(cell.x, cell.y - (cell.y == 5 && deed == 5), cell.z));
    } else if ((deed == 8 || deed == 9) &&
               take_in_hand(eve, deed == 8 ? "wooden_hoe" : "water_bucket")) {
        actor_apply(eve, AT(cell.x, 3, cell.z));
    } else if (deed == 9 && take_in_hand(eve, "bucket")) {
        actor_stand(eve, AT(-2, 4, 1));
        actor_apply(eve, AT(-2, 3, 2));
    } else if (deed == 11 && take_in_hand(eve, "drill")) {
        actor_stand(eve, AT(-3, 4, -1));
        actor_dig(eve, AT(-3, 4 + random_below(random, 3), -3));
    } else if (deed == 12 && take_in_hand(eve, "sapling")) {
        actor_stand(eve, AT(8, 4, 5));
        actor_apply(eve, AT(8, 3, 8));
    } else if (deed == 10) {
        actor_stand(eve, AT(0, 4, -1));
        HamletAim aim = {2, 5, -1, HAMLET_ANY_FACE};
        hamlet_aim_at(eve->client, &aim, false);
        actor_await(eve, hamlet_write_sign(eve->client, &aim, item));
    } else {
        let_time_pass(rig, random_below(random, 3000));
    }
}

static int count_through(Rig *rig, const char *through) {
    rig_do(rig, "lookup player=eve");
    Database *database = rig->setup.database;
    Query query = query_start(
        database,
        "SELECT count(*) FROM history WHERE author > 0 AND instr(record, CAST(? AS BLOB))");
    query_text(&query, through);
    int count = 0;
    while (query_next(&query)) {
        count = (int)row_integer(&query, 0, INT32_MAX);
    }
    return count;
}

static const char *const consequences[] = {"support", "falling", "decay", "saplings",
                                           "stem growth"};

static void play_game(uint64_t seed, int counts[]) {
    print_message("HAMLET_TEST_SEED=%llu\n", (unsigned long long)seed);
    uint64_t random = mix_bits(seed);
    Rig *rig =
        rig_start(SURVIVAL, "items/own.yaml", "drill: {tool: axe, tier: 9, speed: 100}\n", NULL);
    Actor *eve = rig_join(rig, "eve");
    actor_stand(eve, AT(0, 4, 0));
    for (size_t i = 0; i < COUNT_OF(garden); i++) {
        rig_do(rig, "%s", garden[i]);
    }
    for (size_t i = 0; i < COUNT_OF(kit); i++) {
        rig_do(rig, "give eve %s %d", kit[i], i < PLACED_KINDS ? 4 : 1);
    }
    State *start = survey(rig);
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(rig, eve, &random);
    }
    actor_stand(eve, AT(14, 4, 14));
    let_time_pass(rig, 14000);
    for (size_t i = 0; i < COUNT_OF(consequences); i++) {
        counts[i] += count_through(rig, consequences[i]);
    }

    State *griefed = survey(rig);
    json_t *preview = json_loads(rig_ask(rig, "rollback eve 1h preview"), 0, NULL);
    json_t *reply = json_loads(rig_ask(rig, "rollback eve 1h"), 0, NULL);
    json_object_set_new(preview, "preview", json_false());
    assert_true(json_equal(preview, reply));
    assert_int_equal(json_integer_value(json_object_get(reply, "left_alone")), 0);
    let_time_pass(rig, 400);
    expect_same(rig, start, "after the rollback");
    rig_do(rig, "undo");
    let_time_pass(rig, 2);
    expect_same(rig, griefed, "after the undo");
    json_decref(preview);
    json_decref(reply);
    rig_finish(rig);
}

TEST(a_rollback_takes_back_all_that_followed_and_can_be_undone) {
    const char *chosen = getenv("HAMLET_TEST_SEED");
    uint64_t first = chosen ? strtoull(chosen, NULL, 10) : 1;
    int counts[COUNT_OF(consequences)] = {0};
    for (uint64_t seed = first; seed < first + GAMES; seed++) {
        play_game(seed, counts);
    }
    for (size_t i = 0; i < COUNT_OF(consequences); i++) {
        print_message("%d rows through %s\n", counts[i], consequences[i]);
        assert_true(chosen || counts[i] > 0);
    }
}

TEST(what_stood_on_a_griefers_block_drops_and_an_undo_puts_it_back) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_give(eve, "planks", 2);
    assert_done(actor_place(eve, AT(3, 4, 0), "planks"));
    assert_done(actor_place(eve, AT(3, 4, 2), "planks"));
    actor_give(ada, "torch", 1);
    assert_done(actor_place(ada, AT(3, 5, 0), "torch"));
    actor_give(ada, "sand", 1);
    assert_done(actor_place(ada, AT(3, 5, 2), "sand"));
    rig_do(rig, "rollback eve 1h");
    let_time_pass(rig, 40);
    assert_block(rig, 3, 5, 0, "air");
    assert_block(rig, 3, 4, 2, "sand");
    assert_int_equal(actor_ground_count(ada, "torch"), 1);
    rig_do(rig, "undo");
    let_time_pass(rig, 40);
    assert_block(rig, 3, 5, 0, "torch");
    assert_block(rig, 3, 5, 2, "sand");
    assert_block(rig, 3, 4, 2, "planks");
    assert_int_equal(actor_ground_count(ada, "torch"), 0);
    rig_finish(rig);
}

TEST(a_rollback_catches_sand_in_the_air_and_cuts_no_bed_in_two) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "fill 3 1 0 3 6 0 air");
    rig_do(rig, "setblock 3 7 0 hay");
    rig_do(rig, "setblock 3 8 0 sand");
    rig_do(rig, "setblock -3 4 0 bed");
    assert_done(actor_dig(eve, AT(-3, 4, 0)));
    assert_contains(rig_ask(rig, "rollback eve 1h -3 2 2"), "\"left_alone\":1");
    assert_int_equal(count_blocks(rig, AT(-3, 4, -1), AT(-3, 4, 0), "bed"), 0);
    assert_done(actor_dig(eve, AT(3, 7, 0)));
    rig_ticks(rig, 4);
    assert_int_equal(count_blocks(rig, AT(3, 1, 0), AT(3, 8, 0), "sand"), 0);
    rig_do(rig, "rollback eve 1h 3 0 1");
    let_time_pass(rig, 40);
    assert_block(rig, 3, 8, 0, "sand");
    assert_int_equal(count_blocks(rig, AT(3, 1, 0), AT(3, 8, 0), "sand"), 1);
    rig_finish(rig);
}

TEST(the_history_has_a_signs_words) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve");
    assert_done(actor_place(eve, AT(3, 4, 0), "sign"));
    HamletAim aim = {3, 4, 0, HAMLET_ANY_FACE};
    hamlet_aim_at(eve->client, &aim, false);
    assert_done(actor_await(eve, hamlet_write_sign(eve->client, &aim, "你好\n{%s}")));
    assert_done(actor_dig(eve, AT(3, 4, 0)));
    assert_contains(rig_ask(rig, "lookup kind=signs"), "wrote \\\"你好|{%s}");
    assert_contains(rig_ask(rig, "history 3 4 0"), "wiped \\\"你好|{%s}");
    rig_finish(rig);
}

TEST(what_came_down_and_was_carried_off_is_not_put_back_too) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_give(eve, "dirt", 1);
    assert_done(actor_place(eve, AT(2, 4, 2), "dirt"));
    actor_give(ada, "door", 1);
    assert_done(actor_place(ada, AT(2, 5, 2), "door"));
    rig_do(rig, "rollback eve 1h");
    actor_stand(ada, AT(2, 4, 3));
    rig_ticks(rig, 20);
    assert_int_equal(actor_count(ada, "door"), 1);
    assert_contains(rig_ask(rig, "undo"), "\"created\":{}");
    assert_block(rig, 2, 4, 2, "dirt");
    assert_int_equal(count_blocks(rig, AT(2, 5, 2), AT(2, 6, 2), "door"), 0);

    for (int dug = 1, x = -3; dug <= 3; dug++, x--) {
        rig->sim->now += 7200;
        rig_do(rig, "setblock %d 4 0 hay", x);
        rig_do(rig, "fill %d 5 0 %d 7 0 sand", x, x);
        actor_stand(eve, AT(x, 4, -2));
        actor_stand(ada, AT(x, 4, 2));
        assert_done(actor_dig(eve, AT(x, 4, 0)));
        rig_ticks(rig, 30);
        for (int i = 0; i < dug; i++) {
            assert_done(actor_dig(ada, AT(x, 6 - i, 0)));
        }
        rig_do(rig, "rollback eve 1h");
        rig_ticks(rig, 40);
        assert_int_equal(count_blocks(rig, AT(x, 4, 0), AT(x, 7, 0), "sand"), 3 - dug);
        assert_int_equal(actor_count(eve, "sand") + actor_ground_count(eve, "sand"), 0);
    }
    rig_finish(rig);
}

TEST(an_undo_strips_nothing_from_an_area) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *eve = rig_join(rig, "eve");
    rig_do(rig, "area add farm 4 -9 9 9");
    rig_do(rig, "setblock 3 4 0 stone");
    rig_do(rig, "setblock 4 4 0 ladder[facing=east]");
    assert_done(actor_dig(eve, AT(3, 4, 0)));
    rig_do(rig, "rollback eve 1h");
    rig_do(rig, "undo");
    rig_ticks(rig, 5);
    assert_block(rig, 3, 4, 0, "air");
    assert_block(rig, 4, 4, 0, "ladder[facing=east]");
    rig_finish(rig);
}

TEST(a_door_that_came_back_without_its_floor_is_not_made_again_and_again) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
    actor_stand(ada, AT(2, 4, 0));
    rig_do(rig, "setblock 3 4 0 door");
    actor_stand(eve, AT(5, 4, 0));
    assert_done(actor_dig(eve, AT(3, 4, 0)));
    assert_done(actor_dig(ada, AT(3, 3, 0)));
    for (int round = 0; round < 3; round++) {
        assert_contains(rig_ask(rig, "rollback eve 1h"), "\"created\":{}");
        actor_stand(ada, AT(3, 3, 0));
        rig_ticks(rig, 20);
        actor_stand(ada, AT(-3, 4, 0));
        rig_do(rig, "undo");
        actor_sync(eve);
        assert_int_equal(actor_count(ada, "door") * 10 + actor_count(eve, "door"), 10);
    }
    rig_finish(rig);
}

TEST(a_plugged_flood_makes_and_loses_no_bucket) {
    for (int is_full = 0; is_full < 2; is_full++) {
        Rig *rig = rig_start(SURVIVAL, NULL);
        Actor *ada = rig_join(rig, "ada"), *eve = rig_join(rig, "eve");
        const char *bucket = is_full ? "water_bucket" : "bucket";
        rig_do(rig, "setblock -2 3 0 water");
        actor_give(eve, bucket, 1);
        assert_done(is_full ? "" : actor_apply(eve, AT(-2, 3, 0)));
        assert_done(actor_apply(eve, AT(3, 3, 0)));
        actor_give(ada, "dirt", 1);
        assert_done(actor_place(ada, AT(3, 4, 0), "dirt"));
        static const char *const steps[] = {"rollback eve 1h", "undo", "rollback eve 1h"};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            assert_contains(rig_ask(rig, "%s", steps[i]), "\"created\":{}");
            actor_sync(eve);
            assert_int_equal(actor_count(eve, i == 1 ? "bucket" : bucket), 1);
            assert_int_equal(actor_count(eve, "bucket") + actor_count(eve, "water_bucket") +
                                 actor_ground_count(eve, "bucket"),
                             1);
        }
        rig_finish(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_takes_back_all_that_followed_and_can_be_undone),
        cmocka_unit_test(what_stood_on_a_griefers_block_drops_and_an_undo_puts_it_back),
        cmocka_unit_test(a_rollback_catches_sand_in_the_air_and_cuts_no_bed_in_two),
        cmocka_unit_test(the_history_has_a_signs_words),
        cmocka_unit_test(what_came_down_and_was_carried_off_is_not_put_back_too),
        cmocka_unit_test(an_undo_strips_nothing_from_an_area),
        cmocka_unit_test(a_door_that_came_back_without_its_floor_is_not_made_again_and_again),
        cmocka_unit_test(a_plugged_flood_makes_and_loses_no_bucket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
