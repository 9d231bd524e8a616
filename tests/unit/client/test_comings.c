#include "tests/unit/client/playing.h"

TEST(one_who_keeps_rejoining_does_not_drown_the_chat) {
    host_start("survival");
    Game *ada = play_join("ada", false);
    const Session *session = &ada->player.session;
    size_t before = session->logged;
    uint64_t began_ms = session->now_ms;
    for (int i = 0; i < 20; i++) {
        play_leave(play_join("bo", false));
    }
    assert_in_range(session->logged - before, 6, 7 + (session->now_ms - began_ms) / 5000);
    assert_true(session->logged - before < 30);
    play_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_who_keeps_rejoining_does_not_drown_the_chat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
