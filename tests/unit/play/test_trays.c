/* The letters between the loop thread and the network thread. */
#include "server/net/tray.h"
#include "tests/support/testing.h"

enum { LETTERS = 20000 };

static const uint8_t filler[300];

static void check_next(void *context, const Letter *letter, Bytes contents) {
    uint32_t *count = context;
    assert_int_equal(letter->number, *count);
    assert_int_equal(contents.size, *count % sizeof filler);
    ++*count;
}

static void write_next(Tray *tray, uint32_t number) {
    tray_write(tray, (Letter){.number = number}, (Bytes){filler, number % sizeof filler});
}

static void write_all(void *tray) {
    for (uint32_t number = 0; number < LETTERS; number++) {
        write_next(tray, number);
        if (number % 7 == 0) {
            tray_post(tray);
        }
    }
    tray_post(tray);
}

TEST(letters_cross_threads_whole_and_in_order) {
    Tray tray;
    tray_init(&tray, (Wake){0});
    uv_thread_t writer;
    assert_int_equal(uv_thread_create(&writer, write_all, &tray), 0);
    for (uint32_t count = 0; count < LETTERS;) {
        tray_read(&tray, check_next, &count);
    }
    assert_int_equal(uv_thread_join(&writer), 0);
    tray_free(&tray);
}

TEST(a_tray_is_full_from_a_mebibyte_until_it_is_read) {
    Tray tray;
    tray_init(&tray, (Wake){0});
    uint32_t written = 0, count = 0;
    while (!tray_is_full(&tray)) {
        write_next(&tray, written++);
        tray_post(&tray);
    }
    assert_in_range(tray.posted.size, 1 << 20, (1 << 20) + sizeof(Letter) + sizeof filler);
    write_next(&tray, written); /* not posted */
    tray_read(&tray, check_next, &count);
    assert_int_equal(count, written);
    assert_false(tray_is_full(&tray));
    tray_free(&tray);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_cross_threads_whole_and_in_order),
        cmocka_unit_test(a_tray_is_full_from_a_mebibyte_until_it_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
