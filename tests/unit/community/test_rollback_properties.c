/* A griefer and two honest players act at random; then the griefer is rolled back, with crashes on
 * the way, and that is undone. HAMLET_TEST_SEED plays other games. */
#include "server/game/machines/container.h"
#include "server/game/rollback/rollback.h"
#include "tests/unit/play/handling.h"

enum { GAMES = 6, TURNS = 160, PLAYERS = 3, EVE = 2, GRIEF_TIME = 10000 };
/* The yard lies round a corner of four chunks. */
enum { RADIUS = 3, EDGE = 2 * RADIUS + 1, LAYERS = 3, CELLS = EDGE * EDGE * LAYERS, CHUNKS = 4 };

static const char *const names[PLAYERS] = {"ada", "bo", "eve"};
static const BlockPos feet[PLAYERS] = {{-7, 4, 0}, {0, 4, 7}, {0, 4, -7}};
/* Each is dug as itself. Flowers and water are not counted, as floods destroy and make them. */
static const char *const counted[] = {"planks", "chest", "hopper", "door",       "kiln_brick",
                                      "sand",   "torch", "bed",    "gold_ingot", "iron_ingot"};
enum { KINDS = COUNT_OF(counted) };

typedef struct {
    Rig *rig;
    Actor *actors[PLAYERS];
    uint64_t seed, random;
    bool is_honest_work[CELLS];
} Play;

typedef struct {
    BlockId blocks[CELLS]; /* with air for flowing water */
    bool is_machine[CELLS];
    int64_t stored[CELLS][KINDS], carried[PLAYERS][KINDS], on_ground[KINDS], total[KINDS];
} State;

static int64_t tally[3]; /* over all games: places left alone, items followed, crashes */

static BlockPos cell_at(int index) {
    return AT(index % EDGE - RADIUS, 4 + index / (EDGE * EDGE), index / EDGE % EDGE - RADIUS);
}

static ChunkPos chunk_at(int index) {
    return (ChunkPos){-(index % 2), -(index / 2)};
}

static void add(const Sim *sim, int64_t counts[KINDS], ItemId item, int64_t count) {
    for (int kind = 0; kind < KINDS; kind++) {
        counts[kind] +=
            strcmp(sim->content->items.items[item].name, counted[kind]) == 0 ? count : 0;
    }
}

static void add_slots(const Sim *sim, State *state, int64_t counts[KINDS], const Stack *slots,
                      int count) {
    for (const Stack *stack = slots; stack < slots + count; stack++) {
        add(sim, counts, stack->item, stack->count);
        add(sim, state->total, stack->item, stack->count);
    }
}

static void survey_cell(const Sim *sim, State *state, int index) {
    BlockPos cell = cell_at(index);
    const Block *block = space_block(&sim->space, cell);
    state->blocks[index] =
        block->shape == SHAPE_LIQUID && !block->placeable ? BLOCK_AIR : sim_block(sim, cell);
    state->is_machine[index] = sim_machine_at(sim, cell);
    if (block->other_side != FACE_COUNT) {
        assert_int_equal(sim_block(sim, block_plus(cell, face_steps[block->other_side])),
                         block->other_half);
    }
    add(sim, state->total, block->drop, !block->is_second_half);
    const Station *station = world_station(sim->world, cell);
    if (station) {
        add_slots(sim, state, state->stored[index], station->row.slots, station->row.slot_count);
    }
}

/* The caller frees it. */
static State *survey(Rig *rig) {
    const Sim *sim = rig->sim;
    State *state = NEW(State);
    for (int i = 0; i < CHUNKS; i++) {
        world_hold(sim->world, chunk_at(i), NEED_CHUNK, PRIORITY_FIRST);
    }
    rig_settle(rig);
    for (int i = 0; i < CELLS; i++) {
        survey_cell(sim, state, i);
    }
    for (int i = 0; i < CHUNKS; i++) {
        const Drops *drops = &world_chunk(sim->world, chunk_at(i))->drops;
        ARRAY_EACH (at, drops) {
            add(sim, state->on_ground, drops->items[at].item, drops->items[at].count);
            add(sim, state->total, drops->items[at].item, drops->items[at].count);
        }
        world_release(sim->world, chunk_at(i), NEED_CHUNK);
    }
    for (int i = 0; i < PLAYERS; i++) {
        add_slots(sim, state, state->carried[i], account_by_name(sim, names[i])->inventory.slots,
                  INVENTORY_SLOTS);
    }
    return state;
}

static bool take_in_hand(Actor *actor, const char *item) {
    bool has_it = actor_slot_with(actor, item) >= 0;
    if (has_it) {
        actor_hold(actor, item);
    }
    return has_it;
}

/* Mostly one that is of use: with a block whose name starts so. */
static BlockPos any_cell(Play *play, const char *start) {
    BlockPos cell = {0};
    for (int tries = 0; tries < 60; tries++) {
        cell = cell_at(random_below(&play->random, 2 * EDGE * EDGE));
        if (strstr(start, block_name_of(space_block(&play->rig->sim->space, cell)).name)) {
            break;
        }
    }
    return cell;
}

static void step_up_to(Play *play, Actor *actor, BlockPos cell) {
    actor_stand(actor, AT(cell.x, 8, cell.z + random_below(&play->random, 3) - 1));
}

static void build(Play *play, Actor *actor) {
    static const char *const blocks[] = {"planks",
                                         "chest",
                                         "chest",
                                         "hopper",
                                         "hopper[facing=east]",
                                         "hopper[facing=north]",
                                         "door",
                                         "kiln_brick",
                                         "red_flower",
                                         "sand",
                                         "sand",
                                         "torch",
                                         "bed[facing=east]",
                                         "water"};
    const char *block = blocks[random_below(&play->random, COUNT_OF(blocks))];
    char item[BLOCK_WORD_MAX + 1];
    text_print(item, sizeof item, "%.*s", (int)strcspn(block, "["), block);
    BlockPos cell = any_cell(play, "air");
    if (take_in_hand(actor, item) && (cell.x < RADIUS || strcmp(item, "bed") != 0)) {
        step_up_to(play, actor, cell);
        actor_place(actor, cell, block);
    }
}

static void dig(Play *play, Actor *actor) {
    BlockPos cell =
        any_cell(play, "planks chest hopper door kiln_brick red_flower sand torch wall_torch bed");
    step_up_to(play, actor, cell);
    actor_hold(actor, "pick");
    actor_dig(actor, cell);
}

static void use(Play *play, Actor *actor) {
    BlockPos cell = any_cell(play, "chest hopper door kiln_brick");
    step_up_to(play, actor, cell);
    const char *item = counted[KINDS - 1 - random_below(&play->random, 2)];
    if (*actor_use(actor, cell) || !actor_has_window(actor)) {
        return;
    }
    if (actor_window_count(actor, item) && random_below(&play->random, 3)) {
        actor_take(actor, item, 1 + random_below(&play->random, 9));
    } else if (actor_count(actor, item)) {
        actor_put(actor, item, 1 + random_below(&play->random, 9));
    }
}

static void strike(Play *play, Actor *actor) {
    BlockPos cell = any_cell(play, "hopper door kiln_brick");
    step_up_to(play, actor, cell);
    actor_hold(actor, "hammer");
    actor_hammer(actor, cell, FACE_UP);
}

static void drop(Play *play, Actor *actor) {
    if (actor_count(actor, "gold_ingot")) {
        step_up_to(play, actor, any_cell(play, "air"));
        actor_drop(actor, "gold_ingot", 1 + random_below(&play->random, 3));
    }
}

static void look_round(Play *play, Actor *actor) {
    actor_stand(actor, any_cell(play, "air"));
}

static bool is_dry(const Sim *sim, BlockId id) {
    return id != BLOCK_AIR && sim->content->blocks.items[id].shape != SHAPE_LIQUID;
}

static bool is_same_kind(const Sim *sim, BlockId a, BlockId b) {
    return block_is_named(&sim->content->blocks.items[a],
                          block_name_of(&sim->content->blocks.items[b]).name);
}

static void take_turn(Play *play, int player) {
    static void (*const deeds[])(Play *, Actor *) = {build, build, build,  dig,  dig,       use,
                                                     use,   use,   strike, drop, look_round};
    const Sim *sim = play->rig->sim;
    BlockId before[CELLS];
    for (int i = 0; i < CELLS; i++) {
        before[i] = sim_block(sim, cell_at(i));
    }
    deeds[random_below(&play->random, COUNT_OF(deeds))](play, play->actors[player]);
    actor_stand(play->actors[player], feet[player]);
    rig_ticks(play->rig, 3);
    while (entities_all(sim, ENTITY_FALLING_BLOCK)
               ->count) { /* so that what falls is this player's doing */
        rig_ticks(play->rig, 3);
    }
    for (int i = 0; i < CELLS; i++) {
        BlockId now = sim_block(sim, cell_at(i));
        if (!is_same_kind(sim, before[i], now)) {
            play->is_honest_work[i] = player != EVE && is_dry(sim, now);
        }
    }
    play->rig->sim->now++;
}

static void join_all(Play *play) {
    for (int i = 0; i < PLAYERS; i++) {
        play->actors[i] = rig_join(play->rig, names[i]);
        actor_stand(play->actors[i], feet[i]);
    }
}

/* The honest players build first. */
static void set_up(Play *play) {
    Rig *rig = play->rig =
        rig_start(SURVIVAL, "items/own.yaml", "pick: {tool: pickaxe, tier: 9, speed: 100}\n", NULL);
    join_all(play);
    for (int i = 0; i < PLAYERS; i++) {
        rig_do(rig, "give %s pick", names[i]);
        rig_do(rig, "give %s hammer", names[i]);
        for (int kind = 0; kind < KINDS; kind++) {
            rig_do(rig, "give %s %s %d", names[i], counted[kind], i == EVE ? 6 : 40);
        }
        rig_do(rig, "give %s red_flower 9", names[i]);
    }
    rig_do(rig, "give eve water 3");
    rig_do(rig, "fill -1 4 -1 0 5 0 kiln_brick");
    actor_stand(play->actors[0], AT(0, 4, 3));
    actor_hold(play->actors[0], "hammer");
    assert_done(actor_hammer(play->actors[0], AT(0, 5, 0), FACE_SOUTH));
    assert_done(actor_use(play->actors[0], AT(0, 5, 0)));
    assert_done(actor_put(play->actors[0], "gold_ingot", 5));
    for (int turn = 0; turn < TURNS / 2; turn++) {
        take_turn(play, turn % 2);
    }
    rig_ticks(rig, 30 * TICKS_PER_SECOND); /* for the hoppers to come to rest */
}

static int64_t reported(json_t *reply, const char *list, int kind) {
    return json_integer_value(json_object_get(json_object_get(reply, list), counted[kind]));
}

static json_t *ask(Rig *rig, const char *line) {
    json_t *reply = json_loads(rig_ask(rig, "%s", line), 0, NULL);
    assert_true(json_is_true(json_object_get(reply, "ok")));
    return reply;
}

/* A few entries at a time, and then the server goes down. Every commit holds a state from between
 * two slices, so that is what a crash leaves. */
static void advance_with_crashes(Play *play) {
    Rig *rig = play->rig;
    for (json_t *reply = NULL; !reply;) {
        int64_t allowance = 1 + random_below(&play->random, 300);
        reply = rollback_advance(rig->sim, &allowance);
        rig_settle(rig);
        Ledger ledger = ledger_load(rig->sim);
        if (!reply && (ledger.state == LEDGER_ROLLING_BACK || ledger.state == LEDGER_UNDOING) &&
            random_below(&play->random, 4) == 0) {
            rig_restart(rig);
            tally[2]++;
        }
        ledger_free(&ledger);
        json_decref(reply);
    }
}

static json_t *roll_back_with_crashes(Play *play) {
    Rig *rig = play->rig;
    rollback_begin(rig->sim,
                   (RollbackScope){account_by_name(rig->sim, "eve")->id, .since = GRIEF_TIME},
                   false);
    advance_with_crashes(play);
    Ledger ledger = ledger_load(rig->sim);
    json_t *reply = json_object();
    ledger_report(rig->sim, &ledger, reply);
    ledger_free(&ledger);
    return reply;
}

#define EXPECT(play, holds, ...)                                                                   \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            print_error("HAMLET_TEST_SEED=%llu\n", (unsigned long long)(play)->seed);              \
            fail_msg(__VA_ARGS__);                                                                 \
        }                                                                                          \
    } while (0)

static void expect_same(const Play *play, const State *a, const State *b, const char *when) {
    for (int i = 0; i < CELLS; i++) {
        EXPECT(play,
               a->blocks[i] == b->blocks[i] && a->is_machine[i] == b->is_machine[i] &&
                   memcmp(a->stored[i], b->stored[i], sizeof a->stored[i]) == 0,
               "%s, %d %d %d differs", when, XYZ(cell_at(i)));
    }
    EXPECT(play, memcmp(a->carried, b->carried, sizeof a->carried) == 0, "%s, an inventory differs",
           when);
    EXPECT(play, memcmp(a->on_ground, b->on_ground, sizeof a->on_ground) == 0,
           "%s, the ground differs", when);
}

static void expect_fair(const Play *play, const State *start, const State *before,
                        const State *after, json_t *reply) {
    for (int kind = 0; kind < KINDS; kind++) {
        int64_t unmade = reported(reply, "unmade", kind);
        EXPECT(play,
               after->total[kind] - before->total[kind] ==
                   reported(reply, "created", kind) - reported(reply, "no_room_for", kind) -
                       reported(reply, "made_good", kind) - unmade,
               "%s is not conserved", counted[kind]);
        EXPECT(play, after->carried[EVE][kind] <= start->carried[EVE][kind] + MAX_OF(-unmade, 0),
               "the griefer has gained %s", counted[kind]);
        tally[1] += reported(reply, "followed", kind);
    }
    EXPECT(play, memcmp(before->carried, after->carried, EVE * sizeof after->carried[0]) == 0,
           "an honest player's inventory has changed");
    for (int i = 0; i < CELLS; i++) {
        EXPECT(play,
               !play->is_honest_work[i] ||
                   is_same_kind(play->rig->sim, before->blocks[i], after->blocks[i]),
               "honest work at %d %d %d is gone", XYZ(cell_at(i)));
    }
}

static int64_t stored_in_all(const State *state, int kind) {
    int64_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        count += state->stored[i][kind];
    }
    return count;
}

/* Items may have moved on between the victims' own hoppers, and the griefer's with them. */
static void expect_healed(const Play *play, const State *start, const State *after) {
    EXPECT(play,
           memcmp(start->blocks, after->blocks, sizeof after->blocks) == 0 &&
               memcmp(start->is_machine, after->is_machine, sizeof after->is_machine) == 0,
           "the yard is not as it was");
    for (int kind = 0; kind < KINDS; kind++) {
        EXPECT(play,
               after->total[kind] == start->total[kind] &&
                   stored_in_all(after, kind) >= stored_in_all(start, kind) &&
                   after->on_ground[kind] >= start->on_ground[kind],
               "the victims' %s is not all back", counted[kind]);
    }
}

static void play_game(uint64_t seed) {
    Play play = {.seed = seed, .random = mix_bits(seed)};
    bool is_alone = seed % 3 == 0, crashes = seed % 2;
    set_up(&play);
    Rig *rig = play.rig;
    State *start = survey(rig);
    rig->sim->now = GRIEF_TIME;
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(&play,
                  is_alone || random_below(&play.random, 2) ? EVE : random_below(&play.random, 2));
    }
    rig_restart(rig); /* so that nobody is near, and nothing moves */
    rig->sim->now = GRIEF_TIME + 3600;
    State *before = survey(rig);
    json_t *preview = ask(rig, "rollback eve 1h preview");
    State *previewed = survey(rig);
    expect_same(&play, before, previewed, "after the preview");

    json_t *reply = crashes ? roll_back_with_crashes(&play) : ask(rig, "rollback eve 1h"), *value;
    const char *key;
    json_object_foreach(reply, key, value) {
        EXPECT(&play,
               json_equal(value, json_object_get(preview, key)) ||
                   text_has_word("preview words", key),
               "the preview's %s was wrong: %s", key,
               json_dumps(json_pack("[O,O]", preview, reply), 0));
    }
    tally[0] += json_integer_value(json_object_get(preview, "left_alone"));
    State *after = survey(rig);
    expect_fair(&play, start, before, after, reply);
    if (is_alone) {
        expect_healed(&play, start, after);
    }

    rollback_begin_undo(rig->sim);
    advance_with_crashes(&play);
    State *undone = survey(rig);
    expect_same(&play, before, undone, "after the undo");
    free(start), free(before), free(previewed), free(after), free(undone);
    json_decref(preview);
    json_decref(reply);
    rig_finish(rig);
}

TEST(a_rollback_is_fair_as_previewed_outlasts_crashes_and_can_be_undone) {
    const char *chosen = getenv("HAMLET_TEST_SEED");
    uint64_t first = chosen ? strtoull(chosen, NULL, 10) : 1;
    for (uint64_t seed = first; seed < first + GAMES; seed++) {
        play_game(seed);
    }
    print_message("left alone %lld, followed %lld, crashes %lld\n", (long long)tally[0],
                  (long long)tally[1], (long long)tally[2]);
    assert_true(chosen || (tally[0] > 0 && tally[1] > 0 && tally[2] > 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_is_fair_as_previewed_outlasts_crashes_and_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
