#include "client/lib/client.h"
#include "tests/support/testing.h"

TEST(the_client_handles_every_message_that_a_server_may_send_and_no_other) {
    for (MessageType type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        const MessageSpec *spec = message_spec(type);
        bool comes = spec && spec->phases & (CLIENT_WAITING | CLIENT_PLAYING);
        if (comes != client_handles(type)) {
            fail_msg("message %d %s a row in client/lib/receive.c", type,
                     comes ? "needs" : "must not have");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_client_handles_every_message_that_a_server_may_send_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
