/* Limits and bans, for players who come from IPv4 and IPv6 addresses. */
#include "tests/unit/play/rig.h"

static Actor *connect_from(Rig *rig, const char *address, const char *name) {
    Actor *actor = rig_connect(rig, name, name);
    assert_true(ip_parse(address, &actor->session->address));
    return actor;
}

static const char *join_from(Rig *rig, const char *address, const char *name) {
    return actor_await(connect_from(rig, address, name), HAMLET_JOIN_REQUEST);
}

static void assert_visit(Rig *rig, const char *address, const char *name, const char *outcome) {
    Actor *actor = connect_from(rig, address, name);
    assert_string_equal(actor_await(actor, HAMLET_JOIN_REQUEST), outcome);
    actor_leave(actor);
}

TEST(an_ipv6_network_is_one_address_and_a_mapped_address_is_ipv4) {
    Rig *rig = rig_start(FLAT "--max-per-address 1", NULL);
    assert_string_equal(join_from(rig, "2001:db8:0:1::1", "ada"), "");
    assert_visit(rig, "2001:db8:0:1:8000::2", "bob", "too_many_connections");
    assert_visit(rig, "2001:db8:0:2::1", "bob", "");
    assert_string_equal(join_from(rig, "::ffff:203.0.113.7", "cy"), "");
    assert_visit(rig, "203.0.113.7", "bob", "too_many_connections");
    assert_visit(rig, "::ffff:203.0.113.8", "bob", "");
    assert_contains(rig_ask(rig, "players"), "\"address\":\"2001:db8:0:1::1\"");
    assert_contains(rig_ask(rig, "players"), "\"address\":\"203.0.113.7\"");
    rig_finish(rig);
}

TEST(new_names_are_counted_by_network) {
    Rig *rig = rig_start(FLAT "--max-per-address 1", NULL);
    for (int i = 0; i <= 16; i++) {
        char address[32], name[8];
        text_print(address, sizeof address, "2001:db8::%d", i);
        text_print(name, sizeof name, "p%d", i);
        assert_visit(rig, address, name, i < 16 ? "" : "too_fast");
    }
    assert_visit(rig, "2001:db8:0:1::", "ada", "");
    rig_finish(rig);
}

TEST(bans_of_both_families_hold_over_a_restart_and_end_by_any_spelling) {
    Rig *rig = rig_start(FLAT, NULL);
    assert_string_equal(join_from(rig, "2001:db8:0:1::9", "ada"), "");
    assert_contains(rig_ask(rig, "ban 2001:DB8:0:1::1"), "\"kicked\":1");
    rig_do(rig, "ban 3fff:1::/32");
    rig_do(rig, "ban 2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff/128");
    rig_do(rig, "ban 203.0.113.77/24");
    rig_do(rig, "ban ::ffff:192.0.2.1");
    assert_contains(rig_ask(rig, "ban ::/0"), "from /16 to /128");
    rig_restart(rig);

    assert_contains(rig_ask(rig, "bans"), "\"2001:db8:0:1::/64\"");
    static const char *const banned[] = {"2001:db8:0:1:ffff::", "3fff:1:2::3",
                                         "2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff",
                                         "::ffff:203.0.113.1", "192.0.2.1"};
    static const char *const admitted[] = {
        "2001:db8:0:2::1", "3fff:2::", "2001:db8:aaaa:bbbb::", "203.0.114.1", "192.0.2.2"};
    for (size_t i = 0; i < COUNT_OF(banned); i++) {
        assert_visit(rig, banned[i], "ada", "banned");
        assert_visit(rig, admitted[i], "ada", "");
    }
    rig_do(rig, "unban 2001:0db8:0:1::5");
    rig_do(rig, "unban 203.0.113.77/24");
    rig_do(rig, "unban 192.0.2.1");
    assert_visit(rig, "2001:db8:0:1::9", "ada", "");
    assert_visit(rig, "203.0.113.1", "ada", "");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ipv6_network_is_one_address_and_a_mapped_address_is_ipv4),
        cmocka_unit_test(new_names_are_counted_by_network),
        cmocka_unit_test(bans_of_both_families_hold_over_a_restart_and_end_by_any_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
