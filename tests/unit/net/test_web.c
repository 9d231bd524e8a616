/* Whom the web port believes, and how it learns what has arrived. */
#include "server/net/web/receipts.h"
#include "server/net/web/trust.h"
#include "tests/support/testing.h"

static IpAddress ip(const char *text) {
    IpAddress address;
    assert_true(ip_parse(text, &address));
    return address;
}

static Trust trust_of(const char *url, const char *proxies) {
    Trust trust;
    Error error;
    ASSERT_OK(trust_read(&(Settings){.web_url = url, .web_proxy = proxies}, &trust, &error),
              &error);
    return trust;
}

TEST(a_pages_address_is_spelt_one_way_or_refused) {
    static const char *const cases[][2] = {
        {"https://Example.ORG", "https://example.org/"},
        {"https://example.org:443/Valley", "https://example.org/Valley/"},
        {"http://example.org:443/a/", "http://example.org:443/a/"},
        {"http://[FD00::1]:080", "http://[fd00::1]/"},
        {""},
        {"example.org"},
        {"ws://example.org"},
        {"http://"},
        {"http://a:"},
        {"http://a:0"},
        {"http://a:65536"},
        {"http://ada@a"},
        {"http://a/?b"},
        {"http://a/#b"},
        {"http://a/\"b"},
        {"http://[::1"},
        {"http://[]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PageUrl url;
        Error error;
        assert_int_equal(page_url_parse(cases[i][0], &url, &error), cases[i][1] != NULL);
        if (cases[i][1]) {
            assert_string_equal(url.text, cases[i][1]);
        }
    }
}

TEST(the_client_is_the_last_stranger_before_the_proxies) {
    static const char *const cases[][3] = {
        {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
        {"::2", "198.51.100.1", "::2"},
        {"::1", NULL, "::1"},
        {"::1", "rubbish, 198.51.100.1", "198.51.100.1"},
        {"::ffff:10.0.0.1", "192.0.2.1,198.51.100.1:80 , 10.2.3.4", "198.51.100.1"},
        {"::1", "[2001:db8::1]", "2001:db8::1"},
        {"::1", "198.51.100.1, unknown"},
        {"::1", "198.51.100.1,"},
    };
    Trust trust = trust_of(NULL, "::1\n10.0.0.0/8");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        IpAddress client;
        assert_int_equal(trust_find_client(&trust, ip(cases[i][0]), cases[i][1], &client),
                         cases[i][2] != NULL);
        if (cases[i][2]) {
            assert_string_equal(ip_text(client).text, cases[i][2]);
        }
    }
    trust_free(&trust);
}

TEST(an_insider_has_a_private_address_or_one_of_the_servers_network) {
    static const char *const insiders[] = {
        "127.0.0.1",   "10.9.9.9", "172.31.0.1", "192.168.1.1", "169.254.0.1",
        "100.127.0.1", "::1",      "fd00::1",    "fe80::1",     "2001:db8:1:2::9"};
    static const char *const outsiders[] = {"172.32.0.1", "100.128.0.1", "192.0.2.1",
                                            "2001:db8:2::1"};
    for (size_t i = 0; i < COUNT_OF(insiders); i++) {
        assert_true(trust_is_insider(ip(insiders[i]), ip("2001:db8:1::1")));
    }
    for (size_t i = 0; i < COUNT_OF(outsiders); i++) {
        assert_false(trust_is_insider(ip(outsiders[i]), ip("2001:db8:1::1")));
    }
}

TEST(a_name_is_the_servers_own_unless_a_stranger_could_have_pointed_it_there) {
    Trust unnamed = trust_of(NULL, NULL), named = trust_of("https://example.org/valley", NULL);
    assert_true(trust_knows_origin(&unnamed, "http://a.example:1", "A.example:1", false));
    assert_false(trust_knows_origin(&unnamed, "http://a.example:1", "a.example:1", true));
    assert_true(trust_knows_origin(&unnamed, "https://a.example", "a.example", true));
    assert_false(trust_knows_origin(&unnamed, "https://a.example", "b.example", false));
    assert_false(trust_knows_origin(&unnamed, "null", "", false));
    assert_false(trust_knows_host(&unnamed, "localhost.a.example", true));
    assert_false(trust_knows_host(&unnamed, "a.example.", true));

    assert_false(trust_knows_origin(&named, "http://a.example", "a.example", false));
    assert_true(trust_knows_origin(&named, "http://10.0.0.1:1", "10.0.0.1:1", true));
    assert_true(trust_knows_origin(&named, "https://example.org", "127.0.0.1:1", true));
    assert_false(trust_knows_origin(&named, "https://example.or", "127.0.0.1:1", true));
    assert_false(trust_knows_origin(&named, "https://example.org:1", "127.0.0.1:1", true));
    trust_free(&unnamed);
    trust_free(&named);
}

TEST(a_pong_confirms_all_that_went_before_its_ping_and_only_once) {
    Receipts receipts = {0};
    uint8_t tokens[RECEIPTS_MAX + 1][TOKEN_SIZE] = {0};
    for (uint64_t i = 0; i <= RECEIPTS_MAX; i++) {
        receipts.open.bytes += 100;
        assert_int_equal(receipts_ping(&receipts, 10 * i, tokens[i]), i < RECEIPTS_MAX);
    }
    size_t bytes;
    uint32_t round_trip_ms;
    Bytes third = {tokens[2], TOKEN_SIZE}, guess = {tokens[RECEIPTS_MAX], TOKEN_SIZE};
    assert_false(receipts_take_pong(&receipts, guess, 400, &bytes, &round_trip_ms));
    assert_true(receipts_take_pong(&receipts, third, 400, &bytes, &round_trip_ms));
    assert_int_equal(bytes, 300);
    assert_int_equal(round_trip_ms, 380);
    assert_false(receipts_take_pong(&receipts, third, 400, &bytes, &round_trip_ms));
    assert_int_equal(receipts_silence_ms(&receipts, 400), 370);
    assert_true(receipts_ping(&receipts, 400, tokens[0])); /* for what had found no room */
}

/* A packet each tick for 20 s, of which the last `outage_ms` bring no pong. Returns those dropped.
 */
static int motions_dropped(uint64_t round_trip_ms, uint64_t outage_ms) {
    Receipts receipts = {0};
    int dropped = 0;
    for (uint64_t now = 0; now < 20000; now += 50) {
        if (now < 20000 - outage_ms && receipts_silence_ms(&receipts, now) >= round_trip_ms) {
            uint64_t token = receipts.awaited[0].token;
            assert_true(receipts_take_pong(&receipts, (Bytes){(const uint8_t *)&token, TOKEN_SIZE},
                                           now, &(size_t){0}, &(uint32_t){0}));
        }
        bool is_sent = receipts_admit_motion(&receipts);
        receipts.open.motions += is_sent;
        dropped += !is_sent && now > 2000;
        receipts_ping(&receipts, now, (uint8_t[TOKEN_SIZE]){0});
    }
    return dropped;
}

TEST(motion_is_dropped_in_an_outage_but_not_for_a_long_path) {
    assert_int_equal(motions_dropped(50, 0), 0);
    assert_int_equal(motions_dropped(800, 0), 0);
    assert_in_range(motions_dropped(50, 10000), 200 - 14, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pages_address_is_spelt_one_way_or_refused),
        cmocka_unit_test(the_client_is_the_last_stranger_before_the_proxies),
        cmocka_unit_test(an_insider_has_a_private_address_or_one_of_the_servers_network),
        cmocka_unit_test(a_name_is_the_servers_own_unless_a_stranger_could_have_pointed_it_there),
        cmocka_unit_test(a_pong_confirms_all_that_went_before_its_ping_and_only_once),
        cmocka_unit_test(motion_is_dropped_in_an_outage_but_not_for_a_long_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
