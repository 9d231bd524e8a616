#include <sodium.h>

#include "protocol/wire/handshake.h"
#include "protocol/wire/mailbox.h"
#include "tests/support/testing.h"

#define BYTES(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

typedef struct {
    int count;
    Message last;
} Received;

static bool note(void *context, const Message *message, Error *error) {
    (void)error;
    Received *received = context;
    received->count++;
    received->last = *message;
    return true;
}

static bool deliver(Phase phase, Channel channel, Bytes bytes, Received *received, Error *error) {
    Inbox inbox = {phase, 1024, note, received};
    bool accepted = inbox_receive(&inbox, channel, bytes, error);
    inbox_free(&inbox);
    return accepted;
}

static void assert_refused(Bytes bytes, const char *cause) {
    Received received = {0};
    Error error;
    assert_false(deliver(SERVER_PLAYING, CHANNEL_CONTROL, bytes, &received, &error));
    assert_contains(error.message, cause);
    assert_int_equal(received.count, 0);
}

TEST(a_stream_may_be_cut_anywhere) {
    Outbox outbox = {0};
    Received received = {0};
    Inbox inbox = {SERVER_PLAYING, 1024, note, &received};
    outbox_send(&outbox, &(Message){MESSAGE_SAY, 1, .chat = {.text = "h\xC3\xA9llo"}});
    outbox_send(&outbox, &(Message){MESSAGE_DIG, 2, 70000, .action = {65535, -300, -WORLD_EDGE}});
    Error error;
    for (Bytes byte; (byte = outbox_take(&outbox, CHANNEL_CONTROL, 1)).size;) {
        ASSERT_OK(inbox_receive(&inbox, CHANNEL_CONTROL, byte, &error), &error);
    }
    assert_int_equal(received.count, 2);
    assert_true(received.last.input == 70000 && received.last.action.x == -WORLD_EDGE);
    inbox_free(&inbox);
    outbox_free(&outbox);
}

TEST(the_gate_names_what_is_wrong) {
    assert_refused(BYTES("\xDD\x0F\xFF\xFF\xFF"), "1 to 32 items");
    assert_refused(BYTES("\x93\x03\xDD\x0F\xFF\xFF\xFF"), "must not hold arrays or maps");
    assert_refused(BYTES("\x90"), "1 to 32 items");
    assert_refused(BYTES("\x01"), "must be a MessagePack array");
    assert_refused(BYTES("\x92\x03\xC1"), "valid MessagePack");
    assert_refused(BYTES("\x91\xA1x"), "start with its type");
    assert_refused(BYTES("\x91\x3F"), "no message of type 63");
    assert_refused(BYTES("\x92\x03\x01"), "sync: input must be an integer");
    assert_refused(BYTES("\x93\x03\xFF\x00"), "sync: request must be 0 to");
    assert_refused(BYTES("\x93\x03\xCF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x00"), "must be an integer");
    assert_refused(BYTES("\x93\x08\x01\xA2\xC3\x28"), "say: text must be UTF-8");
    assert_refused(BYTES("\x93\x08\x01\xA3\x61\x00\x62"), "without control characters");
    assert_refused(BYTES("\x93\x01\x01\xA1x"), "hello may not be sent");
    assert_refused(BYTES("\x93\x04\x01\xC4\x00"), "inputs belongs on channel 2");
    static const uint8_t endless[1100] = {0x93, 0x08, 0x01, 0xDB, 0x7F};
    assert_refused((Bytes){endless, sizeof endless}, "at most 1024 bytes");
}

TEST(extra_fields_are_skipped_and_a_client_skips_unknown_messages) {
    Received received = {0};
    Error error;
    assert_true(deliver(CLIENT_PLAYING, CHANNEL_WORLD, BYTES("\x92\x7F\x01\x94\x43\x09\xA1x\xC0"),
                        &received, &error));
    assert_int_equal(received.count, 1);
    assert_int_equal(received.last.request, 9);
    /* Types 128 and 256, which take more than a byte. */
    assert_true(deliver(CLIENT_PLAYING, CHANNEL_WORLD,
                        BYTES("\x91\xCC\x80\x91\xCD\x01\x00\x92\x43\x0A"), &received, &error));
    assert_int_equal(received.last.request, 10);
}

TEST(an_optional_field_may_be_left_out_but_not_be_wrong) {
    Received received = {0};
    Error error;
    assert_true(
        deliver(SERVER_GREETING, CHANNEL_CONTROL, BYTES("\x93\x01\x01\xA1x"), &received, &error));
    assert_int_equal(received.last.hello.features, 7);
    assert_true(deliver(SERVER_GREETING, CHANNEL_CONTROL, BYTES("\x96\x01\x01\xA1x\x00\xA0\xC3"),
                        &received, &error));
    assert_int_equal(received.last.hello.features, 0);
    assert_int_equal(received.count, 2);
    assert_refused(BYTES("\x94\x01\x01\xA1x\xC0"), "hello: features must be an integer");
    assert_refused(BYTES("\x94\x01\x01\xA1x\xFF"), "hello: features must be 0 to");
    assert_refused(BYTES("\x92\x01\x01"), "hello: name must be a string");
}

/* Of each message that every end knows, how many fields every end sends. This never changes. */
static const int first_requests[] = {2, 3, 2, 2, 8, 9, 8, 2, 8, 8, 1, 2, 4, 3, 3, 3, 3, 2, 3};
static const int first_replies[] = {11, 2, 9, 1, 2, 2, 2, 1,  10, 2, 5, 4,
                                    4,  6, 0, 4, 1, 4, 3, 12, 2,  5, 1, 5};

TEST(the_table_grows_only_by_optional_fields_and_by_messages_of_new_features) {
    for (int type = 1; type < MESSAGE_TYPE_LIMIT; type++) {
        const MessageSpec *spec = message_spec(type);
        bool is_request = type < MESSAGE_WELCOME;
        size_t at = (size_t)(type - (is_request ? MESSAGE_HELLO : MESSAGE_WELCOME));
        bool is_first = at < (is_request ? COUNT_OF(first_requests) : COUNT_OF(first_replies));
        if (!spec) {
            assert_false(is_first);
            continue;
        }
        int required = 0;
        for (const MessageField *field = spec->fields; field->name; field++) {
            assert_true(field->optional || field == spec->fields + required++);
        }
        assert_int_equal(spec->feature & ~(is_first ? FEATURES_ASSUMED : FEATURES_KNOWN), 0);
        if (is_first) {
            assert_int_equal(required, (is_request ? first_requests : first_replies)[at]);
        } else {
            assert_int_not_equal(spec->feature & ~FEATURES_ASSUMED, 0);
        }
    }
}

TEST(a_message_of_a_feature_that_the_receiver_lacks_is_left_out) {
    Outbox outbox = {0};
    assert_true(outbox_accepts(&outbox, MESSAGE_GUIDE));
    outbox_set_features(&outbox, FEATURE_ENTITIES);
    outbox_send(&outbox, &(Message){MESSAGE_GUIDE, 1});
    outbox_send(&outbox, &(Message){MESSAGE_ENTITIES});
    outbox_send(&outbox, &(Message){MESSAGE_SAVED, 1});
    assert_int_equal(outbox_backlog(&outbox, CHANNEL_CONTROL), 0);
    assert_int_not_equal(outbox_backlog(&outbox, CHANNEL_MOTION), 0);
    assert_int_not_equal(outbox_backlog(&outbox, CHANNEL_WORLD), 0);
    assert_false(outbox.overflowed);
    outbox_free(&outbox);
}

TEST(whatever_random_bytes_get_through_is_within_its_ranges) {
    uint64_t random = 1;
    Buffer bytes = {0};
    int passed = 0;
    for (int round = 0; round < 20000; round++) {
        bytes.size = 0;
        message_encode(&(Message){MESSAGE_PLACE, 1, 2, .action = {300, -300, 70000}}, &bytes);
        for (int flips = 1 + round % 3; flips > 0; flips--) {
            bytes.data[random_below(&random, (int)bytes.size)] =
                (uint8_t)random_below(&random, 256);
        }
        Received received = {0};
        Error error;
        if (deliver(SERVER_PLAYING, CHANNEL_CONTROL, buffer_bytes(&bytes), &received, &error) &&
            received.count) {
            ASSERT_OK(message_check(&received.last, &error), &error);
            passed++;
        }
    }
    assert_in_range(passed, 100, 19000);
    buffer_free(&bytes);
}

TEST(a_full_outbox_says_so_and_stops_growing) {
    Outbox outbox = {0};
    for (int i = 0; i < CONTROL_BACKLOG_MAX / 4; i++) {
        outbox_send(&outbox, &(Message){MESSAGE_CHAT, .chat = {"ada", "hello"}});
    }
    assert_true(outbox.overflowed);
    assert_true(outbox_backlog(&outbox, CHANNEL_CONTROL) <= CONTROL_BACKLOG_MAX);
    outbox_free(&outbox);
}

/* With `spoilt` from 0 to 2, a bit of that message is flipped on its way. */
static bool shake_hands(Cipher ciphers[2], int spoilt) {
    assert_true(sodium_init() >= 0);
    KeyPair keys[2] = {key_pair_generate(), key_pair_generate()};
    Handshake ends[2];
    handshake_start(&ends[0], true, &keys[0]);
    handshake_start(&ends[1], false, &keys[1]);
    for (int i = 0; i < 3; i++) {
        Buffer message = {0};
        assert_true(handshake_write(&ends[i % 2], &message));
        message.data[20] ^= i == spoilt;
        bool read = handshake_read(&ends[1 - i % 2], buffer_bytes(&message));
        buffer_free(&message);
        if (!read) {
            return false;
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_memory_equal(ends[i].remote, keys[1 - i].public_key, KEY_SIZE);
        ciphers[i] = handshake_split(&ends[i]);
    }
    return true;
}

TEST(a_handshake_that_is_tampered_with_fails) {
    Cipher ciphers[2];
    for (int spoilt = 0; spoilt < 3; spoilt++) {
        assert_false(shake_hands(ciphers, spoilt));
    }
}

TEST(reliable_packets_open_in_order_only_and_motion_may_skip) {
    Cipher ciphers[2];
    assert_true(shake_hands(ciphers, -1));
    Buffer plain = {0};
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        uint8_t packets[2][64];
        Bytes first = {packets[0], cipher_packet_size(channel, 3)},
              second = {packets[1], first.size};
        cipher_seal(&ciphers[0], channel, BYTES("one"), packets[0]);
        cipher_seal(&ciphers[0], channel, BYTES("two"), packets[1]);
        assert_false(cipher_open(&ciphers[0], channel, first, &plain));
        assert_false(cipher_open(&ciphers[1], (channel + 1) % CHANNEL_COUNT, first, &plain));
        assert_false(cipher_open(&ciphers[1], channel, (Bytes){packets[0], 5}, &plain));
        if (channel != CHANNEL_MOTION) {
            assert_false(cipher_open(&ciphers[1], channel, second, &plain));
            assert_true(cipher_open(&ciphers[1], channel, first, &plain));
        }
        assert_true(cipher_open(&ciphers[1], channel, second, &plain));
        assert_memory_equal(plain.data, "two", 3);
        assert_false(cipher_open(&ciphers[1], channel, second, &plain));
        assert_false(cipher_open(&ciphers[1], channel, first, &plain));
    }
    buffer_free(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_may_be_cut_anywhere),
        cmocka_unit_test(the_gate_names_what_is_wrong),
        cmocka_unit_test(extra_fields_are_skipped_and_a_client_skips_unknown_messages),
        cmocka_unit_test(an_optional_field_may_be_left_out_but_not_be_wrong),
        cmocka_unit_test(the_table_grows_only_by_optional_fields_and_by_messages_of_new_features),
        cmocka_unit_test(a_message_of_a_feature_that_the_receiver_lacks_is_left_out),
        cmocka_unit_test(whatever_random_bytes_get_through_is_within_its_ranges),
        cmocka_unit_test(a_full_outbox_says_so_and_stops_growing),
        cmocka_unit_test(a_handshake_that_is_tampered_with_fails),
        cmocka_unit_test(reliable_packets_open_in_order_only_and_motion_may_skip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
