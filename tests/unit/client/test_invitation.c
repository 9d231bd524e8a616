#include <string.h>

#include "base/memory.h"
#include "client/play/game/trouble.h"
#include "client/play/kept/invitation.h"
#include "tests/unit/client/client_testing.h"

TEST(addresses_and_links_are_read) {
    static const char *const cases[][4] = {
        {"example.org", "example.org:28450", "", ""},
        {"\xEF\xBB\xBF Example.ORG:7 \r\n", "example.org:7", "", ""},
        {"http://example.org:28451/?name=ada#claim=ab-cd", "example.org:28451", "ada", "ab-cd"},
        {"HTTPS://example.org/valley/#claim=ab%2Dcd", "example.org:28450", "", "ab-cd"},
        {"10.0.0.2:9?surname=x&name=b%5Fo&more=1", "10.0.0.2:9", "b_o", ""},
        {"http://a/?name=%00%1b+%zz%4", "a:28450", "?? %zz%4", ""},
        {"http:80", "http:80", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Invitation invitation;
        Error error;
        assert_true(invitation_parse(cases[i][0], &invitation, &error));
        assert_string_equal(invitation.address, cases[i][1]);
        assert_string_equal(invitation.name, cases[i][2]);
        assert_string_equal(invitation.claim, cases[i][3]);
    }
}

TEST(what_is_no_address_is_refused_without_repeating_its_code) {
    static const char *const texts[] = {"",
                                        "http://",
                                        "/?name=ada#claim=secret",
                                        "ftp://example.org/#claim=secret",
                                        "http://a:0/#claim=secret",
                                        "http://good.org@bad.org/#claim=secret",
                                        "two words"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Invitation invitation;
        Error error;
        assert_false(invitation_parse(texts[i], &invitation, &error));
        assert_string_equal(invitation.address, "");
        assert_string_equal(invitation.claim, strstr(texts[i], "secret") ? "secret" : "");
        assert_null(strstr(error.message, "secret"));
    }
}

TEST(a_long_field_is_cut) {
    char link[300] = "a/?name=";
    memset(link + strlen(link), 'x', 200);
    Invitation invitation;
    Error error;
    assert_true(invitation_parse(link, &invitation, &error));
    assert_int_equal(strlen(invitation.name), INVITATION_FIELD_SIZE - 1);
}

TEST(a_wrong_name_is_explained) {
    assert_null(name_fault("Ada_99-x"));
    assert_non_null(strstr(name_fault(""), "Type a name"));
    assert_non_null(strstr(name_fault("a b"), "spaces"));
    assert_non_null(strstr(name_fault("Jürgen"), "A to Z"));
    assert_non_null(strstr(name_fault("abcdefghijklmnopq"), "16"));
}

static Explanation explain(const char *code) {
    Trouble trouble;
    trouble_set(&trouble, code, "the cause");
    return trouble_explain(&trouble);
}

TEST(a_taken_name_has_three_ways_out) {
    Explanation taken = explain("name_taken");
    assert_int_equal(taken.remedy, REMEDY_OTHER_NAME);
    assert_non_null(strstr(taken.advice, "another name"));
    assert_non_null(strstr(taken.advice, "import"));
    assert_non_null(strstr(taken.advice, "claim code"));
}

TEST(only_the_first_servers_key_can_be_accepted) {
    assert_int_equal(explain("server_key_changed").remedy, REMEDY_ACCEPT_KEY);
    assert_int_equal(explain("world_key_changed").remedy, REMEDY_NONE);
}

TEST(a_servers_own_reason_is_shown) {
    assert_false(explain("kicked").hides_cause);
    assert_false(explain("banned").hides_cause);
    assert_false(explain("a_later_code").hides_cause);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_and_links_are_read),
        cmocka_unit_test(what_is_no_address_is_refused_without_repeating_its_code),
        cmocka_unit_test(a_long_field_is_cut),
        cmocka_unit_test(a_wrong_name_is_explained),
        cmocka_unit_test(a_taken_name_has_three_ways_out),
        cmocka_unit_test(only_the_first_servers_key_can_be_accepted),
        cmocka_unit_test(a_servers_own_reason_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
