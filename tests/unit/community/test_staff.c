/* Those who keep order can always come in. */
#include "tests/unit/play/rig.h"

static const char *greeting(Rig *rig, const char *name, const char *key) {
    return actor_await(rig_connect(rig, name, key), HAMLET_JOIN_REQUEST);
}

TEST(staff_join_from_an_address_whose_places_are_taken) {
    Rig *rig = rig_start(FLAT "--max-per-address 1", NULL);
    actor_leave(rig_join(rig, "ada"));
    actor_leave(rig_join(rig, "bo"));
    actor_leave(rig_join(rig, "cy"));
    rig_do(rig, "role ada admin");
    rig_do(rig, "role bo moderator");
    rig_join(rig, "di");
    assert_string_equal(greeting(rig, "cy", "cy"), "too_many_connections");
    assert_string_equal(greeting(rig, "ada", "eve"), "too_many_connections");
    assert_string_equal(greeting(rig, "ada", "ada"), "");
    assert_string_equal(greeting(rig, "bo", "bo"), "");
    assert_int_equal(players_online(rig->sim)->count, 3);
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(staff_join_from_an_address_whose_places_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
