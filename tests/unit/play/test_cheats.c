/* Clients that really try: each writes its own messages, past whatever the library would do. */
#include "tests/unit/play/rig.h"

#define SURVIVAL "--terrain flat --villages false --seed 1 "

static Vector feet_of(const Actor *actor) {
    return actor->session->player->entity.motion.feet;
}

/* Sends `count` inputs at once. */
static void forge_inputs(Actor *actor, int count, int buttons, uint16_t after) {
    Buffer inputs = {0};
    for (int i = 0; i < count; i++) {
        input_encode((SentInput){{(uint8_t)buttons, {QUARTER_TURN}}, after}, &inputs);
    }
    int64_t first = actor->session->player->last_queued + 1;
    outbox_send(&actor->client->link.outbox,
                &(Message){MESSAGE_INPUTS, .inputs = {first, buffer_bytes(&inputs)}});
    buffer_free(&inputs);
}

static int64_t forge(Actor *actor, Message message) {
    message.request = ++actor->client->last_request;
    outbox_send(&actor->client->link.outbox, &message);
    return message.request;
}

static Message action_on(const Actor *actor, MessageType type, BlockPos block) {
    HamletAim aim = {XYZ(block), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    Look look = look_of_degrees(aim.yaw, aim.pitch);
    return (Message){type, .action = {look.yaw, look.pitch, XYZ(block), aim.face}};
}

TEST(a_speed_cheat_gains_two_seconds_at_most_however_long_it_runs) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    rig_ticks(rig, 100);
    for (int tick = 0; tick < 300; tick++) {
        /* After a skip, a full message would gain nothing at all. */
        forge_inputs(cheat, INPUTS_PER_MESSAGE_MAX - 1, BUTTON_FORWARD, 1);
        rig_ticks(rig, 1);
    }
    assert_in_range(feet_of(cheat).axis[AXIS_X], 300 * WALK_SPEED, 341 * WALK_SPEED);
    rig_finish(rig);
}

TEST(rejoining_earns_no_steps) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    uint64_t start = rig->sim->tick;
    int64_t steps = 0;
    for (int round = 0; round < 20; round++) {
        Actor *cheat = rig_join(rig, "cheat");
        forge_inputs(cheat, INPUTS_PER_MESSAGE_MAX, BUTTON_FORWARD, 0);
        rig_settle(rig);
        steps += cheat->session->player->last_input;
        actor_leave(cheat);
    }
    assert_in_range(steps, TICKS_PER_SECOND, TICKS_PER_SECOND + rig->sim->tick - start);
    rig_finish(rig);
}

TEST(a_survival_player_cannot_fly) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    for (int tick = 0; tick < 100; tick++) {
        forge_inputs(cheat, 1, BUTTON_FLY | BUTTON_JUMP, 1);
        rig_ticks(rig, 1);
        assert_true(feet_of(cheat).axis[AXIS_Y] < 5 * UNIT + UNIT / 2);
    }
    rig_finish(rig);
}

TEST(inputs_that_wait_for_ever_do_not_hold_a_player_in_the_air) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    rig_do(rig, "setblock 0 19 0 stone");
    actor_stand(cheat, AT(0, 20, 0));
    forge_inputs(cheat, 5, 0, 200);
    rig_do(rig, "setblock 0 19 0 air");
    rig_ticks(rig, 80);
    assert_int_equal(feet_of(cheat).axis[AXIS_Y], 4 * UNIT);
    rig_finish(rig);
}

TEST(a_client_that_ignores_a_wall_is_stopped_by_it_and_corrected) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    rig_do(rig, "fill 3 4 -9 3 9 9 glass");
    Chunk *own_copy = map_get(&cheat->client->replica.chunks, chunk_key((ChunkPos){0, 0}));
    for (int y = 4; y <= 9; y++) {
        chunk_set(own_copy, cell_index(3, y, 0), BLOCK_AIR);
    }
    for (int tick = 0; tick < 60; tick++) {
        hamlet_step(cheat->client, HAMLET_FORWARD | HAMLET_SPRINT | HAMLET_JUMP, 90, 0);
        rig_ticks(rig, 1);
    }
    assert_int_equal(feet_of(cheat).axis[AXIS_X], 3 * UNIT - BODY_HALF_WIDTH);
    assert_true(cheat->client->prediction.corrections > 0);
    assert_string_equal(actor_dig(cheat, AT(5, 3, 0)), "not_visible");
    rig_finish(rig);
}

static uint64_t ticks_for(Actor *actor, int64_t request) {
    uint64_t start = actor->rig->sim->tick;
    assert_string_equal(actor_await(actor, request), "");
    return actor->rig->sim->tick - start;
}

TEST(digging_takes_its_time_whatever_the_client_sends) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    rig_do(rig, "fill 2 4 -2 2 4 2 log");
    rig_do(rig, "give cheat titanium_axe");
    forge(cheat, (Message){MESSAGE_SELECT, .items = {1}});
    assert_true(ticks_for(cheat, forge(cheat, action_on(cheat, MESSAGE_DIG, AT(2, 4, 0)))) >= 60);

    /* Neither two at once, nor time spent on another block, nor a start with a better tool. */
    forge(cheat, action_on(cheat, MESSAGE_START_DIG, AT(2, 4, 1)));
    forge(cheat, action_on(cheat, MESSAGE_START_DIG, AT(2, 4, -1)));
    rig_ticks(rig, 70);
    assert_true(ticks_for(cheat, forge(cheat, action_on(cheat, MESSAGE_DIG, AT(2, 4, 1)))) >= 60);
    forge(cheat, (Message){MESSAGE_SELECT, .items = {0}});
    forge(cheat, action_on(cheat, MESSAGE_START_DIG, AT(2, 4, -1)));
    rig_ticks(rig, 10);
    forge(cheat, (Message){MESSAGE_SELECT, .items = {5}});
    assert_true(ticks_for(cheat, forge(cheat, action_on(cheat, MESSAGE_DIG, AT(2, 4, -1)))) >= 60);
    rig_finish(rig);
}

TEST(what_is_not_in_hand_can_be_neither_placed_nor_struck_with) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    rig_do(rig, "give cheat dirt");
    rig_do(rig, "fill 3 4 -1 5 6 1 coke_brick");
    assert_string_equal(actor_place(cheat, AT(0, 4, 2), "gold_ore"), "no_item");
    assert_string_equal(actor_hammer(cheat, AT(3, 5, 0), FACE_WEST), "no_item");
    assert_string_equal(actor_await(cheat, hamlet_craft(cheat->client, "planks", 999)), "no_item");
    rig_finish(rig);
}

static const char *take_from_window(Actor *actor) {
    return actor_await(actor,
                       forge(actor, (Message){MESSAGE_MOVE, .items = {INVENTORY_SLOTS, 5, 1}}));
}

static void open_chest(Actor *actor) {
    actor_stand(actor, AT(0, 4, 0));
    assert_string_equal(
        actor_await(actor, forge(actor, action_on(actor, MESSAGE_USE, AT(4, 4, 0)))), "");
}

TEST(a_chest_is_shown_to_its_opener_alone_and_never_from_afar_or_through_a_wall) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *cheat = rig_join(rig, "cheat"), *onlooker = rig_join(rig, "bo");
    rig_do(rig, "setblock 4 4 0 chest");
    rig_do(rig, "give cheat gold_ingot 9");
    assert_string_equal(take_from_window(cheat), "no_window");
    hamlet_select(cheat->client, 8); /* what is in hand is seen */
    rig_ticks(rig, 10);
    int64_t bytes = onlooker->client->link.bytes_received;
    rig_ticks(rig, 2);
    int64_t idle_bytes = onlooker->client->link.bytes_received - bytes;
    open_chest(cheat);
    bytes = onlooker->client->link.bytes_received;
    hamlet_move(cheat->client, 0, -1, 0);
    rig_ticks(rig, 2);
    assert_int_equal(onlooker->client->link.bytes_received - bytes, idle_bytes);
    assert_string_equal(take_from_window(onlooker), "no_window");
    assert_string_equal(take_from_window(cheat), "");

    for (int tick = 0; tick < 70; tick++) {
        forge_inputs(cheat, 1, BUTTON_BACK, 1);
        rig_ticks(rig, 1);
    }
    assert_string_equal(take_from_window(cheat), "no_window");
    open_chest(cheat);
    rig_do(rig, "fill 2 4 -9 2 9 9 glass");
    assert_string_equal(take_from_window(cheat), "no_window");
    assert_string_equal(
        actor_await(cheat, forge(cheat, action_on(cheat, MESSAGE_USE, AT(4, 4, 0)))),
        "not_visible");
    assert_contains(rig_ask(rig, "contents 4 4 0"), "\"gold_ingot\":8");
    rig_finish(rig);
}

TEST(an_old_inputs_place_cannot_be_acted_from) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    Message dig = action_on(cheat, MESSAGE_DIG, AT(-3, 3, 0));
    dig.input = 1;
    for (int tick = 0; tick < 50; tick++) {
        forge_inputs(cheat, 1, BUTTON_FORWARD, 1);
        rig_ticks(rig, 1);
    }
    assert_string_equal(actor_await(cheat, forge(cheat, dig)), "out_of_reach");
    dig.input = 50;
    rig_do(rig, "tp cheat 500 4 0");
    forge_inputs(cheat, 2, 0, 1);
    assert_string_equal(actor_await(cheat, forge(cheat, dig)), "out_of_reach");
    rig_finish(rig);
}

static bool is_ore(const Rig *rig, BlockId id) {
    return block_has_tag(&rig->sim->content->blocks.items[id], "ore");
}

static bool is_exposed(const Rig *rig, BlockPos block) {
    bool exposed = false;
    for (Face face = 0; face < FACE_COUNT; face++) {
        const Block *next = space_block(&rig->sim->space, block_plus(block, face_steps[face]));
        exposed |= next && !next->hides;
    }
    return exposed;
}

TEST(a_client_holds_exactly_the_ore_that_is_exposed_and_no_palette_tells_of_more) {
    Rig *rig = rig_start("--seed 7", NULL);
    Actor *cheat = rig_join(rig, "cheat");
    actor_view(cheat, 2, 0);
    int counts[2] = {0};
    for (int i = 0; i < 25; i++) {
        ChunkPos anchor = cheat->session->player->entity.chunk,
                 at = {anchor.x - 2 + i % 5, anchor.z - 2 + i / 5};
        const Chunk *held = replica_chunk(&cheat->client->replica, at),
                    *real = world_chunk(rig->sim->world, at);
        bool shows_ore[CHUNK_SECTIONS] = {false};
        for (int cell = 0; cell < CHUNK_CELLS; cell++) {
            BlockId id = chunk_get(real, cell);
            if (rig->setup.ore_mask.is_ore[id]) {
                bool exposed = is_exposed(rig, block_of_cell(at, cell));
                counts[exposed]++;
                shows_ore[cell / SECTION_CELLS] |= exposed;
                id = exposed ? id : block_id("stone");
            }
            assert_true(chunk_get(held, cell) == id);
        }
        for (int s = 0; s < CHUNK_SECTIONS; s++) {
            for (int entry = 0; entry < held->sections[s].palette_size; entry++) {
                assert_true(shows_ore[s] || !is_ore(rig, held->sections[s].palette[entry]));
            }
        }
    }
    assert_true(counts[true] > 50 && counts[false] > 5 * counts[true]);
    rig_finish(rig);
}

TEST(ore_shows_when_it_is_uncovered_from_the_next_chunk_and_no_verdict_tells_before) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *cheat = rig_join(rig, "cheat");
    actor_stand(cheat, AT(0, 4, 0));
    rig_do(rig, "setblock -1 2 2 gold_ore");
    assert_string_equal(actor_block(cheat, AT(-1, 2, 2)), "stone");
    assert_string_equal(actor_dig(cheat, AT(-1, 2, 2)), "not_visible");
    assert_int_equal(cheat->verdict.block, block_id("stone"));
    rig_do(rig, "setblock 0 2 2 glass");
    assert_string_equal(actor_block(cheat, AT(-1, 2, 2)), "gold_ore");
    rig_do(rig, "setblock 0 2 2 dirt");
    assert_string_equal(actor_block(cheat, AT(-1, 2, 2)), "stone");
    rig_finish(rig);
}

TEST(the_seed_of_a_default_world_gives_its_land_but_not_its_ores) {
    Rig *secret = rig_start("", NULL);
    char flags[64];
    text_print(flags, sizeof flags, "--seed %lld", (long long)secret->setup.profile.seed);
    Rig *guess = rig_start(flags, NULL);
    rig_do(secret, "getblock 0 0 0");
    rig_do(guess, "getblock 0 0 0");
    int ores = 0, found = 0;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        BlockPos block = block_of_cell((ChunkPos){0, 0}, cell);
        BlockId real = sim_block(secret->sim, block), guessed = sim_block(guess->sim, block);
        assert_true(real == guessed || is_ore(secret, real) || is_ore(secret, guessed));
        ores += real != guessed && is_ore(secret, real);
        found += real == guessed && real == block_id("iron_ore");
    }
    assert_true(ores > 20 && found < ores / 2);
    rig_finish(secret);
    rig_finish(guess);
}

TEST(whoever_goes_on_past_a_limit_is_told_why_and_dropped) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *honest = rig_join(rig, "ada"), *chatter = rig_join(rig, "chatter");
    Actor *fidget = rig_join(rig, "fidget"), *flooder = rig_join(rig, "flooder");
    for (int tick = 0; tick < 80; tick++) {
        hamlet_say(chatter->client, "spam");
        hamlet_set_view(fidget->client, 1 + tick % 2, 0);
        for (int i = 0; i < 40; i++) {
            outbox_send(&flooder->client->link.outbox, &(Message){MESSAGE_INPUTS});
        }
        rig_ticks(rig, 1);
    }
    assert_contains(hamlet_error_text(chatter->client), "say is limited to 20 at once");
    assert_contains(hamlet_error_text(fidget->client), "view is limited to 30 at once");
    assert_contains(hamlet_error_text(flooder->client), "200 messages");
    assert_int_equal(players_online(rig->sim)->count, 1);
    assert_string_equal(actor_dig(honest, AT(1, 3, 1)), "");
    rig_finish(rig);
}

TEST(one_address_cannot_make_up_players_without_end) {
    Rig *rig = rig_start(FLAT "--max-per-address 1", NULL);
    for (int i = 0; i < 18; i++) {
        char name[16];
        text_print(name, sizeof name, "p%d", i % 17);
        Actor *actor = rig_connect(rig, name, name);
        assert_string_equal(actor_await(actor, HAMLET_JOIN_REQUEST), i == 16 ? "too_fast" : "");
        actor_leave(actor);
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speed_cheat_gains_two_seconds_at_most_however_long_it_runs),
        cmocka_unit_test(rejoining_earns_no_steps),
        cmocka_unit_test(a_survival_player_cannot_fly),
        cmocka_unit_test(inputs_that_wait_for_ever_do_not_hold_a_player_in_the_air),
        cmocka_unit_test(a_client_that_ignores_a_wall_is_stopped_by_it_and_corrected),
        cmocka_unit_test(digging_takes_its_time_whatever_the_client_sends),
        cmocka_unit_test(what_is_not_in_hand_can_be_neither_placed_nor_struck_with),
        cmocka_unit_test(
            a_chest_is_shown_to_its_opener_alone_and_never_from_afar_or_through_a_wall),
        cmocka_unit_test(an_old_inputs_place_cannot_be_acted_from),
        cmocka_unit_test(
            a_client_holds_exactly_the_ore_that_is_exposed_and_no_palette_tells_of_more),
        cmocka_unit_test(
            ore_shows_when_it_is_uncovered_from_the_next_chunk_and_no_verdict_tells_before),
        cmocka_unit_test(the_seed_of_a_default_world_gives_its_land_but_not_its_ores),
        cmocka_unit_test(whoever_goes_on_past_a_limit_is_told_why_and_dropped),
        cmocka_unit_test(one_address_cannot_make_up_players_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
