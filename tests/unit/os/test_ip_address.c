#include "base/os/ip_address.h"
#include "tests/support/testing.h"

static IpAddress address(const char *text) {
    IpAddress parsed;
    assert_true(ip_parse(text, &parsed));
    return parsed;
}

static IpRange range(const char *text) {
    IpRange parsed;
    assert_true(ip_range_parse(text, &parsed));
    return parsed;
}

static bool count_as_one(const char *a, const char *b) {
    return ip_limit_key(address(a)) == ip_limit_key(address(b));
}

TEST(an_address_has_one_spelling_and_a_mapped_one_is_ipv4) {
    assert_string_equal(ip_text(IP_LOOPBACK).text, "127.0.0.1");
    assert_string_equal(ip_text(address("2001:0DB8:0:0::0001")).text, "2001:db8::1");
    assert_string_equal(ip_text(address("::ffff:cb00:7107")).text, "203.0.113.7");
    assert_string_equal(ip_text(ip_from_v4(ip_to_v4(address("203.0.113.7")))).text, "203.0.113.7");
    assert_false(ip_is_v4(address("::1")));
}

TEST(an_ipv6_network_counts_as_one_address) {
    assert_true(count_as_one("2001:db8:1:2::1", "2001:db8:1:2:ffff:ffff:ffff:ffff"));
    assert_false(count_as_one("2001:db8:1:2::1", "2001:db8:1:3::1"));
    assert_true(count_as_one("203.0.113.7", "::ffff:203.0.113.7"));
    assert_false(count_as_one("::ffff:203.0.113.7", "::ffff:203.0.113.8"));
    assert_false(count_as_one("0.0.0.0", "::1"));
    assert_false(count_as_one("203.0.113.7", "cb00:7107::"));
    assert_false(count_as_one("203.0.113.7", "0:0:cb00:7107::"));
}

TEST(a_range_has_one_spelling) {
    static const char *const spellings[][2] = {
        {"203.0.113.7/32", "203.0.113.7"},
        {"203.0.113.77/26", "203.0.113.64/26"},
        {"::ffff:203.0.113.7", "203.0.113.7"},
        {"::ffff:203.0.113.7/120", "203.0.113.0/24"},
        {"2001:DB8:1:2:3::4", "2001:db8:1:2::/64"},
        {"2001:db8:ffff::/35", "2001:db8:e000::/35"},
        {"1111:2222:3333:4444:5555:6666:123.123.123.123/128",
         "1111:2222:3333:4444:5555:6666:7b7b:7b7b/128"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_string_equal(ip_range_text(range(spellings[i][0])).text, spellings[i][1]);
    }
}

TEST(a_range_ends_at_its_bit_and_keeps_to_its_family) {
    assert_true(ip_range_contains(range("203.0.113.64/26"), address("::ffff:203.0.113.127")));
    assert_false(ip_range_contains(range("203.0.113.64/26"), address("203.0.113.128")));
    assert_false(ip_range_contains(range("203.0.113.64/26"), address("203.0.113.63")));
    assert_true(ip_range_contains(range("2001:db8:e000::/35"), address("2001:db8:ffff::1")));
    assert_false(ip_range_contains(range("2001:db8:e000::/35"), address("2001:db8:dfff::1")));
    assert_false(ip_range_contains(range("2001:db8::1/128"), address("2001:db8::2")));
    assert_true(ip_range_contains(range("::1"), address("::2")));
    assert_false(ip_range_contains(range("::1"), IP_LOOPBACK));
}

TEST(what_is_no_range_or_too_wide_is_refused) {
    static const char *const bad[] = {"",
                                      "/24",
                                      "ada",
                                      "1.2.3",
                                      "1.2.3.4/",
                                      "1.2.3.4/7",
                                      "1.2.3.4/33",
                                      "1.2.3.4/24/1",
                                      "1.2.3.4:80",
                                      "::/0",
                                      "2001::/15",
                                      "2001::/129",
                                      "::ffff:1.2.3.4/96",
                                      "[::1]",
                                      "fe80::1%eth0",
                                      "1111:2222:3333:4444:5555:6666:123.123.123.123123123123123"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(ip_range_parse(bad[i], &(IpRange){0}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_has_one_spelling_and_a_mapped_one_is_ipv4),
        cmocka_unit_test(an_ipv6_network_counts_as_one_address),
        cmocka_unit_test(a_range_has_one_spelling),
        cmocka_unit_test(a_range_ends_at_its_bit_and_keeps_to_its_family),
        cmocka_unit_test(what_is_no_range_or_too_wide_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
