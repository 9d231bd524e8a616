/* A change is checked whole and applied whole, and a plugin is asked once about each cell. */
#include "server/sim/change.h"
#include "tests/unit/play/handling.h"

/* Stands in for the plugins. */
typedef struct {
    Listener listener;
    Rig *rig;
    int asked;
    void (*meddle)(Rig *rig);
} Meddler;

static const char *hear(void *context, const Event *event) {
    Meddler *meddler = context;
    if (event->through) {
        return NULL;
    }
    meddler->asked++;
    if (meddler->meddle) {
        meddler->meddle(meddler->rig);
    }
    return NULL;
}

static void listen_to(Meddler *meddler, Rig *rig, EventType type, void (*meddle)(Rig *rig)) {
    *meddler = (Meddler){{1U << type, hear, meddler}, rig, .meddle = meddle};
    events_listen(rig->sim, &meddler->listener);
}

TEST(a_change_with_one_forbidden_cell_changes_nothing) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "area add yard 9 -3 14 3");
    Stack *slots = ada->session->player->account->inventory.slots, wanted = {1, 5};
    Change change = {rig->sim, by_hand_of(ada->session->player)};
    change_set_block(&change, AT(8, 4, 0), block_id("stone"));
    change_set_slots(&change, (SlotsOwner){change.cause.player}, slots, &wanted, 1);
    change_set_block(&change, AT(9, 4, 0), block_id("stone"));
    assert_int_equal(change_block(&change, AT(8, 4, 0)), block_id("stone"));
    Verdict refusal;
    assert_false(change_commit(&change, &refusal));
    assert_string_equal(refusal.error, "protected");
    assert_string_equal(rig_block(rig, AT(8, 4, 0)), "air");
    assert_int_equal(slots->count, 0);
    assert_contains(rig_ask(rig, "history 8 4 0"), "\"changes\":[]");
    rig_finish(rig);
}

static void block_the_upper_half(Rig *rig) {
    rig_set_block(rig, AT(2, 5, 0), block_id("stone"));
}

static void empty_the_hand(Rig *rig) {
    account_by_id(rig->sim, 1)->inventory.slots[0] = (Stack){0};
}

static void build_there_first(Rig *rig) {
    rig_set_block(rig, AT(2, 4, 0), block_id("tall_grass"));
}

TEST(a_door_is_placed_whole_or_not_at_all_whatever_a_plugin_does_meanwhile) {
    static const struct {
        void (*meddle)(Rig *rig);
        const char *error;
        int doors_left;
    } cases[] = {{NULL, "", 0},
                 {block_the_upper_half, "occupied", 1},
                 {build_there_first, "cancelled", 1},
                 {empty_the_hand, "no_item", 0}};
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    Stack *hand = ada->session->player->account->inventory.slots;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *hand = (Stack){0};
        rig_do(rig, "fill 2 4 0 2 5 0 air");
        actor_give(ada, "door", 1);
        Meddler meddler;
        listen_to(&meddler, rig, EVENT_PLACE, cases[i].meddle);
        assert_string_equal(actor_place(ada, AT(2, 4, 0), "door"), cases[i].error);
        assert_int_equal(meddler.asked, 1);
        assert_int_equal(hand->count, cases[i].doors_left);
        for (int y = 4; y <= 5; y++) {
            assert_int_equal(text_starts_with(rig_block(rig, AT(2, y, 0)), "door"),
                             !*cases[i].error);
        }
        list_remove(&meddler.listener.link);
    }
    rig_finish(rig);
}

static void take_a_brick(Rig *rig) {
    rig_set_block(rig, AT(8, 6, 7), BLOCK_AIR);
}

TEST(no_machine_forms_of_what_a_plugin_has_just_taken_apart) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "fill 7 4 6 9 6 8 coke_brick");
    actor_stand(ada, AT(8, 4, 11));
    Meddler meddler;
    listen_to(&meddler, rig, EVENT_FORM, take_a_brick);
    assert_string_equal(actor_hammer(ada, AT(8, 5, 8), FACE_SOUTH), "no_match");
    assert_int_equal(meddler.asked, 1);
    assert_null(sim_machine_at(rig->sim, AT(8, 5, 8)));
    list_remove(&meddler.listener.link);
    rig_finish(rig);
}

TEST(every_message_that_a_client_may_send_has_a_handler) {
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        const MessageSpec *spec = message_spec(type);
        bool is_for_server =
            spec && spec->phases & (SERVER_GREETING | SERVER_PLAYING | SERVER_CONSOLE);
        if (session_handles((MessageType)type) != is_for_server) {
            fail_msg("message %d needs a row in messages.c, and one in requests.c or gate.c", type);
        }
    }
}

static void clear_the_upper_half(Rig *rig) {
    rig_set_block(rig, AT(2, 5, 0), BLOCK_AIR);
}

TEST(what_a_plugin_clears_away_or_takes_counts_for_the_action) {
    Rig *rig = rig_start(SURVIVAL, NULL);
    Actor *ada = rig_join(rig, "ada");
    rig_do(rig, "setblock 2 5 0 tall_grass");
    rig_do(rig, "setblock 0 4 2 stone");
    Meddler placing, digging;
    listen_to(&placing, rig, EVENT_PLACE, clear_the_upper_half);
    listen_to(&digging, rig, EVENT_DIG, empty_the_hand);
    actor_give(ada, "door", 1);
    assert_done(actor_place(ada, AT(2, 4, 0), "door"));
    actor_give(ada, "steel_pickaxe", 1);
    assert_done(actor_dig(ada, AT(0, 4, 2)));
    assert_contains(rig_ask(rig, "player ada"), "\"items\":{}");
    list_remove(&placing.listener.link);
    list_remove(&digging.listener.link);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_with_one_forbidden_cell_changes_nothing),
        cmocka_unit_test(a_door_is_placed_whole_or_not_at_all_whatever_a_plugin_does_meanwhile),
        cmocka_unit_test(no_machine_forms_of_what_a_plugin_has_just_taken_apart),
        cmocka_unit_test(every_message_that_a_client_may_send_has_a_handler),
        cmocka_unit_test(what_a_plugin_clears_away_or_takes_counts_for_the_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
