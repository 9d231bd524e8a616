/* The packets between the loop thread and the network thread. */
#include "server/net/packet_queue.h"
#include "tests/support/testing.h"

enum { PACKETS = 20000 };

static const uint8_t filler[300];

static void check_published(PacketQueue *queue, uint32_t *count) {
    Packet packet;
    Bytes contents;
    for (Reader packets = packet_queue_take(queue); packets_next(&packets, &packet, &contents);) {
        assert_int_equal(packet.number, *count);
        assert_int_equal(contents.size, *count % sizeof filler);
        ++*count;
    }
}

static void write_next(PacketQueue *queue, uint32_t number) {
    packet_queue_push(queue, (Packet){.number = number}, (Bytes){filler, number % sizeof filler});
}

static void write_all(void *queue) {
    for (uint32_t number = 0; number < PACKETS; number++) {
        write_next(queue, number);
        if (number % 7 == 0) {
            packet_queue_publish(queue);
        }
    }
    packet_queue_publish(queue);
}

TEST(packets_cross_threads_whole_and_in_order) {
    PacketQueue queue;
    packet_queue_init(&queue, (Wake){0});
    uv_thread_t writer;
    assert_int_equal(uv_thread_create(&writer, write_all, &queue), 0);
    for (uint32_t count = 0; count < PACKETS;) {
        check_published(&queue, &count);
    }
    assert_int_equal(uv_thread_join(&writer), 0);
    packet_queue_free(&queue);
}

TEST(a_queue_is_full_from_a_mebibyte_until_it_is_read) {
    PacketQueue queue;
    packet_queue_init(&queue, (Wake){0});
    uint32_t written = 0, count = 0;
    while (!packet_queue_is_full(&queue)) {
        write_next(&queue, written++);
        packet_queue_publish(&queue);
    }
    assert_in_range(queue.published.size, 1 << 20, (1 << 20) + sizeof(Packet) + sizeof filler);
    write_next(&queue, written); /* not published */
    check_published(&queue, &count);
    assert_int_equal(count, written);
    assert_false(packet_queue_is_full(&queue));
    packet_queue_free(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packets_cross_threads_whole_and_in_order),
        cmocka_unit_test(a_queue_is_full_from_a_mebibyte_until_it_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
