#include "server/game/blocks/signs.h"
#include "tests/unit/play/handling.h"

static const BlockPos post = {2, 4, 0};

static int64_t send_text(Actor *actor, BlockPos cell, const char *text) {
    HamletAim aim = {XYZ(cell), HAMLET_ANY_FACE};
    hamlet_aim_at(actor->client, &aim, false);
    return hamlet_write_sign(actor->client, &aim, text);
}

static const char *write_on(Actor *actor, BlockPos cell, const char *text) {
    return actor_await(actor, send_text(actor, cell, text));
}

static const char *read_from(Actor *actor, BlockPos cell) {
    static HamletSign sign;
    actor_sync(actor);
    return hamlet_sign(actor->client, XYZ(cell), &sign) ? sign.text : "(no sign)";
}

static int texts_held(Actor *actor) {
    actor_sync(actor);
    return hamlet_signs(actor->client, 0, 0, NULL, 0);
}

static Actor *join_at_a_sign(Rig *rig) {
    Actor *ada = rig_join(rig, "ada");
    assert_done(actor_place(ada, post, "sign[facing=west]"));
    return ada;
}

TEST(any_script_reaches_viewers_and_latecomers_and_outlasts_a_restart) {
    static const char *const texts[] = {"Mühle\nМельница\nΜύλος\n水車小屋",
                                        "می\u200Cخواهم\u200F!",
                                        "क्\u200Dष",
                                        "👩\u200D🌾 ❤\uFE0F",
                                        "%s%n <b>\"'; --\\n",
                                        "\n\n\nlast"};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig), *bo = rig_join(rig, "bo");
    assert_string_equal(read_from(bo, post), "");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_done(write_on(ada, post, texts[i]));
        assert_true(ada->verdict.saving);
        assert_string_equal(read_from(bo, post), texts[i]);
    }
    assert_done(write_on(ada, post, "\n\n\nlast"));
    assert_false(ada->verdict.saving);
    actor_stand(bo, AT(500, 4, 0));
    assert_int_equal(texts_held(bo), 0);
    assert_done(write_on(ada, post, texts[0]));
    actor_stand(bo, AT(0, 4, 3));
    assert_string_equal(read_from(bo, post), texts[0]);
    rig_restart(rig);
    assert_string_equal(read_from(rig_join(rig, "cy"), post), texts[0]);
    rig_finish(rig);
}

TEST(a_text_that_breaks_the_rules_is_never_sent_or_stored) {
    char longest[SIGN_TEXT_MAX + 2] = "";
    memset(longest, 'a', SIGN_TEXT_MAX + 1);
    const char *const texts[] = {longest,   "1\n2\n3\n4\n", "a\tb",       "a\rb",
                                 "\x1b[2J", "\xff",         "\xd0\n\x9c", "a\u2028b"};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(send_text(ada, post, texts[i]), 0);
        assert_string_equal(sign_set_text(rig->sim, (Cause){BY_COMMAND}, post, texts[i]).error,
                            "bad_text");
    }
    assert_contains(rig_ask(rig, "sign 2 4 0 \"a\\u202Eb\""), "bad_text");
    assert_done(write_on(ada, post, longest + 1));
    Message raw = {MESSAGE_WRITE, 1000, .action = {.text = "1\n2\n3\n4\n5"}};
    outbox_send(&ada->client->link.outbox, &raw);
    rig_ticks(rig, 2);
    assert_string_equal(hamlet_error(ada->client), "bad_message");
    rig_finish(rig);
}

TEST(writing_needs_a_sign_in_reach_and_sight_and_the_right_to_build_and_speak) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig), *bo = rig_join(rig, "bo");
    assert_done(write_on(ada, post, "mine"));
    assert_string_equal(write_on(bo, AT(1, 3, 1), "x"), "no_sign");
    actor_stand(bo, AT(12, 4, 0));
    assert_string_equal(write_on(bo, post, "x"), "out_of_reach");
    actor_stand(bo, AT(6, 4, 0));
    rig_do(rig, "fill 4 4 -2 4 7 2 stone");
    actor_sync(bo);
    assert_string_equal(write_on(bo, post, "x"), "not_visible");
    actor_stand(bo, AT(0, 4, 1));
    rig_do(rig, "mute bo");
    assert_string_equal(write_on(bo, post, "x"), "muted");
    rig_do(rig, "unmute bo");
    rig_do(rig, "role bo guest");
    assert_string_equal(write_on(bo, post, "x"), "not_allowed");
    rig_do(rig, "role bo moderator");
    assert_done(actor_await(bo, hamlet_say(bo->client, "/spectate")));
    assert_string_equal(write_on(bo, post, "x"), "not_allowed");
    Actor *cy = rig_join(rig, "cy");
    rig_do(rig, "area add yard -8 -8 8 8 ada");
    assert_string_equal(write_on(cy, post, ""), "protected");
    assert_string_equal(read_from(cy, post), "mine");
    rig_finish(rig);
}

TEST(writing_has_a_rate) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig);
    int64_t last = 0;
    for (int i = 0; i < 24; i++) {
        last = send_text(ada, post, i % 2 ? "a" : "b");
    }
    assert_string_equal(actor_await(ada, last), "too_fast");
    rig_ticks(rig, TICKS_PER_SECOND);
    assert_done(write_on(ada, post, "c"));
    rig_finish(rig);
}

TEST(viewers_follow_a_text_whatever_changes_it) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig);
    assert_contains(rig_ask(rig, "sign 2 4 0 \"Mill\\nlane\""), "\"text\":\"Mill\\nlane\"");
    assert_contains(rig->words, "> Mill\n> lane");
    assert_string_equal(read_from(ada, post), "Mill\nlane");
    rig_do(rig, "sign 2 4 0 \"\"");
    assert_contains(rig->words, "The sign is blank.");
    assert_int_equal(texts_held(ada), 0);
    assert_contains(rig_ask(rig, "sign 2 3 0"), "no_sign");

    Change change = {rig->sim, {BY_ROLLBACK}};
    change_set_data(&change, post, bytes_of_text("back"));
    change_set_data(&change, AT(2, 3, 0), bytes_of_text("no sign's"));
    change_apply(&change);
    assert_string_equal(read_from(ada, post), "back");
    assert_int_equal(texts_held(ada), 1);
    assert_int_equal(texts_held(rig_join(rig, "bo")), 1);

    assert_done(actor_hammer(ada, post, FACE_WEST));
    assert_string_equal(read_from(ada, post), "back");
    rig_do(rig, "regenerate 0 0 15 15");
    assert_int_equal(texts_held(ada), 0);
    rig_do(rig, "undo");
    assert_string_equal(read_from(ada, post), "back");
    assert_done(actor_dig(ada, post));
    assert_int_equal(texts_held(ada), 0);
    assert_done(actor_place(ada, post, "sign"));
    assert_string_equal(read_from(ada, post), "");
    rig_finish(rig);
}

static size_t sign_bytes;

static bool count_sign_bytes(void *client, const Message *message, Error *error) {
    sign_bytes += message->type == MESSAGE_SIGNS ? message->chunk.data.size : 0;
    return client_receive(client, message, error);
}

TEST(a_chunks_signs_cost_a_viewer_a_bounded_amount_and_a_change_only_its_own_text) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = join_at_a_sign(rig);
    ada->client->link.inbox.receive = count_sign_bytes;
    rig_do(rig, "fill 0 9 0 15 9 15 stone");
    rig_do(rig, "fill 0 10 0 15 10 15 sign");
    char longest[SIGN_TEXT_MAX + 1] = "";
    memset(longest, 'a', SIGN_TEXT_MAX);
    for (int i = 0; i < CHUNK_SIGNS_MAX; i++) {
        assert_done(
            sign_set_text(rig->sim, (Cause){BY_COMMAND}, AT(i % 16, 10, i / 16), longest).error);
    }
    assert_int_equal(texts_held(ada), CHUNK_SIGNS_MAX);
    assert_int_equal(sign_bytes, 66304);
    assert_string_equal(write_on(ada, post, "one more"), "too_many_signs");
    sign_bytes = 0;
    rig_do(rig, "sign 0 10 0 short");
    rig_do(rig, "sign 1 10 0 \"\"");
    assert_done(write_on(ada, post, "one more"));
    assert_int_equal(sign_bytes, 3 * CELL_DATA_HEAD_BYTES + strlen("short") + strlen("one more"));

    outbox_set_features(&ada->session->outbox, FEATURES_ASSUMED);
    sign_bytes = 0;
    rig_do(rig, "sign 0 10 0 unseen");
    actor_view(ada, 0, 0);
    actor_view(ada, 1, 0);
    assert_string_equal(read_from(ada, post), "");
    assert_int_equal(sign_bytes, 0);
    rig_finish(rig);
}

TEST(the_library_refuses_damaged_signs) {
    static const Bytes damaged[] = {{(const uint8_t *)"\0\0\5\0abc", 7},
                                    {(const uint8_t *)"\0\0\1\0\x1b", 5},
                                    {(const uint8_t *)"\0", 1}};
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        Message message = {MESSAGE_SIGNS, .chunk.data = damaged[i]};
        assert_false(replica_apply(&ada->client->replica, &message));
    }
    assert_int_equal(texts_held(ada), 0);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_script_reaches_viewers_and_latecomers_and_outlasts_a_restart),
        cmocka_unit_test(a_text_that_breaks_the_rules_is_never_sent_or_stored),
        cmocka_unit_test(writing_needs_a_sign_in_reach_and_sight_and_the_right_to_build_and_speak),
        cmocka_unit_test(writing_has_a_rate),
        cmocka_unit_test(viewers_follow_a_text_whatever_changes_it),
        cmocka_unit_test(
            a_chunks_signs_cost_a_viewer_a_bounded_amount_and_a_change_only_its_own_text),
        cmocka_unit_test(the_library_refuses_damaged_signs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
