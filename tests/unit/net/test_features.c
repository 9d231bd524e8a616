/* The client library before a server that lacks a feature. tests/e2e has the other direction. */
#include "tests/unit/play/rig.h"

static bool receive_without_guide(void *client, const Message *message, Error *error) {
    Message changed = *message;
    if (changed.type == MESSAGE_WELCOME) {
        assert_int_equal(changed.welcome.features, FEATURES_KNOWN);
        changed.welcome.features &= ~FEATURE_GUIDE;
    }
    return client_receive(client, &changed, error);
}

TEST(a_request_that_the_server_would_not_understand_is_not_sent) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_connect(rig, "ada", "ada");
    ada->client->link.inbox.receive = receive_without_guide;
    assert_string_equal(actor_await(ada, HAMLET_JOIN_REQUEST), "");
    assert_int_equal(hamlet_ask(ada->client, "index", ""), 0);
    assert_int_equal(outbox_backlog(&ada->client->link.outbox, CHANNEL_CONTROL), 0);
    assert_string_equal(actor_await(ada, hamlet_say(ada->client, "hello")), "");
    Actor *bob = rig_join(rig, "bob");
    assert_string_equal(actor_await(bob, hamlet_ask(bob->client, "index", "")), "");
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_that_the_server_would_not_understand_is_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
