/* The hooks that a block behaviour has, through one that the stock game does not have. */
#include "server/app/app.h"
#include "server/sim/block_data.h"
#include "server/sim/timers.h"
#include "tests/unit/play/handling.h"

enum { FUSE_TICKS = 40, BEHAVIOURS_MAX = 64 };

static const Behaviour fuse;
static Cause last_cause;
static int random_ticks;
static uint64_t lit_tick;

static void light(Change *change, CellEdit edit) {
    (void)change_block(change, block_plus(edit.cell, face_steps[FACE_EAST]));
    lit_tick = change->sim->tick;
    change_set_timer(change, edit.cell, &fuse, FUSE_TICKS);
}

static void burn_out(Change *change, BlockPos cell) {
    last_cause = change->cause;
    change_set_block(change, cell, block_id("gravel"));
}

static void count_use(Change *change, BlockPos cell) {
    Bytes before = block_data(change->sim, cell);
    uint8_t uses = (uint8_t)(before.size ? before.data[0] + 1 : 1);
    change_set_data(change, cell, (Bytes){&uses, 1});
}

static bool is_dirt(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block_is_named(block, "dirt");
}

static void wither(Change *change, BlockPos cell) {
    random_ticks++;
    change_set_block(change, cell, block_id("sand"));
}

/* It takes the block east of it along, which does the same. */
static void topple(Change *change, BlockPos cell, BlockPos changed) {
    if (changed.x < cell.x && change_block(change, changed) == BLOCK_AIR) {
        last_cause = change->cause;
        change_set_block(change, cell, BLOCK_AIR);
    }
}

static const Behaviour fuse = {"fuse", .placed = light, .timer = burn_out};
static const Behaviour counter = {"counter", .used = count_use};
static const Behaviour domino = {"domino", .neighbour_changed = topple};
static const Behaviour withering = {"dirt", is_dirt, .random_tick = wither};

static Rig *start(const char *flags) {
    static const Behaviour *behaviours[BEHAVIOURS_MAX] = {&fuse, &counter, &domino, &withering};
    for (int i = 0; stock_game.behaviours[i]; i++) {
        behaviours[4 + i] = stock_game.behaviours[i];
    }
    static Game game;
    game = (Game){stock_game.features, behaviours};
    Rig *rig = rig_start(flags, "blocks/own.yaml",
                         "wick: {tags: [fuse]}\ntile: {tags: [domino]}\n"
                         "meter: {tags: [counter], states: {facing: [north, south]}}\n",
                         NULL);
    rig->game = &game;
    rig_restart(rig);
    last_cause = (Cause){0};
    random_ticks = 0;
    return rig;
}

TEST(a_timer_runs_when_it_is_due_with_the_cause_that_set_it) {
    Rig *rig = start(FLAT);
    rig_join(rig, "bo");
    Actor *ada = rig_join(rig, "ada");
    assert_done(actor_place(ada, AT(2, 4, 0), "wick"));
    rig_ticks(rig, (int)(lit_tick + FUSE_TICKS - 1 - rig->sim->tick));
    assert_string_equal(actor_block(ada, AT(2, 4, 0)), "wick");
    rig_ticks(rig, 1);
    assert_string_equal(actor_block(ada, AT(2, 4, 0)), "gravel");
    assert_true(last_cause.origin == BY_HAND && last_cause.player == 2 && last_cause.is_delayed);
    assert_string_equal(last_cause.through, "fuse");
    assert_false(timers_are_waiting(rig->sim));
    rig_finish(rig);
}

TEST(a_timer_waits_for_its_chunk_a_restart_and_its_behaviour) {
    Rig *rig = start(FLAT "--chunk-cache-mib 0");
    const Game *game = rig->game;
    rig_do(rig, "setblock 2 4 0 wick");
    rig_ticks(rig, 2 * FUSE_TICKS);
    rig->game = &stock_game;
    rig_restart(rig);
    Actor *ada = rig_join(rig, "ada");
    assert_done(actor_place(ada, AT(2, 4, 2), "stone")); /* so that the chunk is written again */
    assert_string_equal(actor_block(ada, AT(2, 4, 0)), "wick");
    rig->game = game;
    rig_restart(rig);
    ada = rig_join(rig, "ada");
    rig_ticks(rig, 1);
    assert_string_equal(actor_block(ada, AT(2, 4, 0)), "gravel");
    assert_int_equal(last_cause.origin, BY_COMMAND);
    rig_finish(rig);
}

TEST(timers_past_a_ticks_share_wait_their_turn) {
    Rig *rig = start(FLAT);
    rig_do(rig, "forceload add 0 0");
    rig_ticks(rig, 2);
    rig_do(rig, "fill 0 16 0 15 31 15 wick");
    rig_ticks(rig, FUSE_TICKS);
    assert_string_equal(rig_block(rig, AT(15, 23, 15)), "gravel");
    assert_string_equal(rig_block(rig, AT(0, 24, 0)), "wick");
    rig_ticks(rig, 1);
    assert_string_equal(rig_block(rig, AT(15, 31, 15)), "gravel");
    rig_finish(rig);
}

TEST(a_refused_change_sets_no_timer) {
    Rig *rig = start(FLAT);
    Actor *ada = rig_join(rig, "ada"), *bo = rig_join(rig, "bo");
    actor_stand(bo, AT(2, 4, 0));
    assert_string_equal(actor_place(ada, AT(2, 4, 0), "wick"), "occupied");
    assert_false(timers_are_waiting(rig->sim));
    rig_finish(rig);
}

static int uses_at(const Rig *rig, BlockPos cell) {
    Bytes data = block_data(rig->sim, cell);
    return data.size ? data.data[0] : 0;
}

TEST(a_blocks_data_outlasts_a_turn_and_a_restart_and_goes_with_the_block) {
    Rig *rig = start(FLAT);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 2 4 0 2 5 0 meter");
    actor_sync(ada);
    for (int i = 0; i < 5; i++) {
        assert_done(actor_use(ada, AT(2, 4 + i % 2, 0)));
    }
    assert_done(actor_hammer(ada, AT(2, 4, 0), FACE_WEST));
    rig_restart(rig);
    rig_join(rig, "ada");
    assert_string_equal(rig_block(rig, AT(2, 4, 0)), "meter[facing=south]");
    assert_true(uses_at(rig, AT(2, 4, 0)) == 3 && uses_at(rig, AT(2, 5, 0)) == 2);
    rig_do(rig, "setblock 2 5 0 stone");
    assert_true(uses_at(rig, AT(2, 4, 0)) == 3 && uses_at(rig, AT(2, 5, 0)) == 0);
    rig_finish(rig);
}

static const char *set_data(Rig *rig, int cell, size_t size) {
    static const uint8_t bytes[BLOCK_DATA_MAX + 1];
    static Verdict refusal;
    Change change = {rig->sim, {BY_COMMAND}};
    change_set_data(&change, block_of_cell((ChunkPos){0, 0}, cell), (Bytes){bytes, size});
    return change_commit(&change, &refusal) ? "" : refusal.error;
}

TEST(data_has_a_limit_for_a_block_and_for_a_chunk) {
    Rig *rig = start(FLAT);
    rig_join(rig, "ada");
    assert_string_equal(set_data(rig, 0, BLOCK_DATA_MAX + 1), "too_large");
    int cells = 0;
    while (!*set_data(rig, cells, BLOCK_DATA_MAX)) {
        cells++;
    }
    assert_int_equal(cells, CHUNK_BLOCK_DATA_MAX / BLOCK_DATA_MAX - 1);
    assert_done(set_data(rig, 7, 0));
    assert_done(set_data(rig, cells, BLOCK_DATA_MAX));
    rig_restart(rig);
    rig_join(rig, "ada");
    assert_int_equal(block_data(rig->sim, block_of_cell((ChunkPos){0, 0}, cells)).size,
                     BLOCK_DATA_MAX);
    rig_finish(rig);
}

TEST(untouched_land_gets_no_random_ticks_and_a_changed_section_gets_its_share) {
    enum { TICKS = 100 };
    Rig *rig = start(FLAT);
    rig_join(rig, "ada");
    assert_string_equal(rig_block(rig, AT(0, 2, 0)), "dirt");
    rig_ticks(rig, TICKS);
    assert_int_equal(random_ticks, 0);
    rig_do(rig, "fill 0 16 0 15 31 15 dirt");
    rig_restart(rig);
    rig_join(rig, "ada");
    random_ticks = 0;
    rig_ticks(rig, TICKS);
    assert_in_range(random_ticks, 3 * TICKS * 9 / 10, 3 * TICKS);
    rig_finish(rig);
}

TEST(consequences_inherit_their_cause_and_a_hands_stop_at_anothers_area) {
    Rig *rig = start(FLAT);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 2 4 0 12 4 0 tile");
    rig_do(rig, "area add yard 9 -3 14 3");
    actor_sync(ada);
    assert_done(actor_dig(ada, AT(2, 4, 0)));
    assert_string_equal(actor_block(ada, AT(8, 4, 0)), "air");
    assert_string_equal(actor_block(ada, AT(9, 4, 0)), "tile");
    assert_true(last_cause.origin == BY_HAND && last_cause.player == 1 && !last_cause.is_delayed);
    assert_contains(rig_ask(rig, "history 8 4 0"),
                    "\"player\":\"ada\",\"did\":\"changed tile to air\"");
    rig_do(rig, "setblock 9 4 0 air");
    assert_string_equal(rig_block(rig, AT(12, 4, 0)), "air");
    assert_contains(rig_ask(rig, "history 12 4 0"), "\"changes\":[]");
    rig_finish(rig);
}

TEST(no_hook_runs_where_its_neighbours_are_not_loaded) {
    Rig *rig = start(FLAT);
    assert_string_equal(rig_block(rig, AT(1615, 5, 0)), "air");
    BlockId wick;
    Error error;
    ASSERT_OK(block_table_find(&rig->sim->content->blocks, "wick", &wick, &error), &error);
    assert_false(rig_set_block(rig, AT(1615, 5, 0), wick));
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timer_runs_when_it_is_due_with_the_cause_that_set_it),
        cmocka_unit_test(a_timer_waits_for_its_chunk_a_restart_and_its_behaviour),
        cmocka_unit_test(timers_past_a_ticks_share_wait_their_turn),
        cmocka_unit_test(a_refused_change_sets_no_timer),
        cmocka_unit_test(a_blocks_data_outlasts_a_turn_and_a_restart_and_goes_with_the_block),
        cmocka_unit_test(data_has_a_limit_for_a_block_and_for_a_chunk),
        cmocka_unit_test(untouched_land_gets_no_random_ticks_and_a_changed_section_gets_its_share),
        cmocka_unit_test(consequences_inherit_their_cause_and_a_hands_stop_at_anothers_area),
        cmocka_unit_test(no_hook_runs_where_its_neighbours_are_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
