/* Nobody is told of a place that they cannot see. */
#include "server/game/players/movement.h"
#include "tests/unit/play/rig.h"

/* So many that a viewer's neighbours are not ranked anew in each tick. */
enum { CROWD_SIZE = 200, RANKING_TICKS = 4, FAR = 9000 };

typedef struct {
    Rig *rig;
    Actor *spy, *ada;
    Session *others[CROWD_SIZE];
} Crowd;

static Crowd gather(void) {
    Crowd crowd = {rig_start(FLAT "--max-players 300 --max-per-address 300", NULL)};
    crowd.spy = rig_join(crowd.rig, "spy");
    crowd.ada = rig_join(crowd.rig, "ada");
    for (int i = 0; i < CROWD_SIZE; i++) {
        char name[PLAYER_KEY_SIZE] = {0};
        text_print(name, sizeof name, "p%d", i);
        HamletClient *client = client_create(default_platform, name);
        crowd.others[i] = session_create(&crowd.rig->frame.hub, (const uint8_t *)name, IP_LOOPBACK);
        session_receive(crowd.others[i], CHANNEL_CONTROL,
                        outbox_take(&client->link.outbox, CHANNEL_CONTROL, SIZE_MAX));
        hamlet_close(client);
    }
    rig_do(crowd.rig, "forceload add %d 0", FAR); /* so that nobody is held there */
    rig_ticks(crowd.rig, 2 * RANKING_TICKS);
    return crowd;
}

static void disperse(Crowd *crowd) {
    for (int i = 0; i < CROWD_SIZE; i++) {
        session_destroy(crowd->others[i]);
    }
    rig_finish(crowd->rig);
}

/* Where the viewer last heard of them. */
static double x_seen(const Actor *viewer, const char *name) {
    static HamletEntity seen[CROWD_SIZE + 2];
    int32_t count = hamlet_entities(viewer->client, seen, COUNT_OF(seen));
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(seen[i].name, name) == 0) {
            return seen[i].feet[0];
        }
    }
    return 0; /* a slow machine has let the client forget */
}

static void teleport(const Actor *actor, double x) {
    movement_teleport(actor->rig->sim, actor->session->player->account,
                      (Vector){{(int64_t)(x * UNIT), 4 * UNIT, UNIT / 2}});
}

TEST(a_teleport_ends_the_news_both_ways_at_once) {
    Crowd crowd = gather();
    for (int round = 0; round < RANKING_TICKS; round++) {
        teleport(crowd.ada, 0.5);
        teleport(crowd.spy, 0.5);
        rig_ticks(crowd.rig, 2 * RANKING_TICKS + round);
        assert_true(x_seen(crowd.spy, "ada") == 0.5 && x_seen(crowd.ada, "spy") == 0.5);
        teleport(crowd.ada, FAR);
        teleport(crowd.spy, 7);
        for (int tick = 0; tick < RANKING_TICKS; tick++) {
            rig_ticks(crowd.rig, 1);
            assert_true(x_seen(crowd.spy, "ada") < 1 && x_seen(crowd.ada, "spy") < 1);
        }
    }
    disperse(&crowd);
}

TEST(players_are_not_seen_past_the_widest_view_that_the_host_allows) {
    Rig *rig = rig_start(FLAT "--max-view 2", NULL);
    Actor *spy = rig_join(rig, "spy"), *ada = rig_join(rig, "ada");
    actor_stand(ada, AT(47, 4, 0));
    rig_ticks(rig, 2);
    assert_true(x_seen(spy, "ada") == 47.5);
    actor_stand(ada, AT(48, 4, 0));
    rig_ticks(rig, 2);
    assert_true(x_seen(spy, "ada") < 48);
    rig_finish(rig);
}

TEST(no_verdict_tells_of_a_block_out_of_reach) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *spy = rig_join(rig, "spy");
    actor_stand(rig_join(rig, "ada"), AT(FAR, 4, 0));
    rig_do(rig, "setblock %d 4 2 chest", FAR);
    assert_string_equal(actor_dig(spy, AT(FAR, 4, 2)), "out_of_reach");
    assert_int_equal(spy->verdict.block, -1);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_teleport_ends_the_news_both_ways_at_once),
        cmocka_unit_test(players_are_not_seen_past_the_widest_view_that_the_host_allows),
        cmocka_unit_test(no_verdict_tells_of_a_block_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
