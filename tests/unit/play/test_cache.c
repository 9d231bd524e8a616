/* The bounds of a client's cache, on disk and in memory. */
#include <sys/stat.h>
#include <unistd.h>

#include "client/lib/cache.h"
#include "server/stream/offered.h"
#include "tests/support/testing.h"

enum { ENTRY_SIZE = 3000 };

static Bytes contents_of(uint64_t key) {
    static uint8_t bytes[ENTRY_SIZE];
    memset(bytes, (int)key, sizeof bytes);
    memcpy(bytes, &key, sizeof key);
    return (Bytes){bytes, sizeof bytes};
}

static bool holds(CacheFile *file, uint64_t key) {
    CacheEntry entry;
    Buffer bytes = {0};
    bool found = cache_file_find(file, key, &entry) && cache_file_read(file, &entry, &bytes);
    if (found) {
        assert_int_equal(bytes.size, ENTRY_SIZE);
        assert_memory_equal(bytes.data, contents_of(key).data, ENTRY_SIZE);
    }
    buffer_free(&bytes);
    return found;
}

static off_t size_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

TEST(two_writers_keep_the_newest_within_the_files_size) {
    char path[] = "/tmp/hamlet-cache-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    CacheFile files[2] = {0};
    assert_true(cache_file_open(&files[0], path, 2) && cache_file_open(&files[1], path, 2));
    for (uint64_t key = 1; key <= 2000; key++) {
        assert_true(cache_file_put(&files[key % 2], key, contents_of(key)));
    }
    assert_in_range(size_of(path), 1 << 20, 2 << 20);
    for (uint64_t key = 1; key <= 500; key++) {
        assert_false(holds(&files[0], key));
        assert_true(holds(&files[0], 1500 + key));
    }
    assert_true(cache_file_open(&files[1], path, 1));
    assert_in_range(size_of(path), 0, 1 << 20);
    assert_false(holds(&files[0], 2000));
    assert_false(cache_file_open(&files[0], path, CACHE_FILE_MAX_MIB + 1));
    cache_file_close(&files[1]);
    assert_int_equal(unlink(path), 0);
}

/* Both ends of a connection's offers. */
typedef struct {
    Cache cache;
    Offered offered;
    Outbox up, down;
} Ends;

static bool at_server(void *context, const Message *message, Error *error) {
    Ends *ends = context;
    return offered_take(&ends->offered, &message->offer, &ends->down, error);
}

static bool at_client(void *context, const Message *message, Error *error) {
    Message copy = *message;
    return cache_receive(&((Ends *)context)->cache, &copy) || FAIL(error, "refused");
}

static void carry(Outbox *from, Channel channel, Inbox to) {
    Error error;
    ASSERT_OK(inbox_receive(&to, channel, outbox_take(from, channel, SIZE_MAX), &error), &error);
    inbox_free(&to);
    outbox_free(from);
}

static bool add(Offers *offers, uint64_t hash) {
    return offers_add(offers, hash, (Bytes){(const uint8_t *)&hash, sizeof hash});
}

TEST(offers_are_kept_until_the_server_confirms_their_withdrawal) {
    Ends ends = {0};
    Offers *offers = &ends.cache.offers;
    const int64_t last = (int64_t)2 * OFFERS_MAX;
    for (int64_t number = 1; number <= last; number++) {
        assert_true(add(offers, (uint64_t)number * 7));
    }
    assert_false(add(offers, 1));
    assert_false(offers_release(offers, 1));
    offers_send(offers, &ends.up);
    carry(&ends.up, CHANNEL_CONTROL, (Inbox){SERVER_PLAYING, 1024, at_server, &ends});
    assert_non_null(offers_get(offers, 1));
    carry(&ends.down, CHANNEL_WORLD, (Inbox){CLIENT_PLAYING, 1024, at_client, &ends});

    for (int64_t number = 1; number <= last; number++) {
        const Offer *offer = offers_get(offers, number);
        uint64_t hash = (uint64_t)number * 7;
        assert_int_equal(offered_find(&ends.offered, hash), number > OFFERS_MAX ? number : 0);
        assert_int_equal(offer ? offer->hash : 0, number > OFFERS_MAX ? hash : 0);
    }
    assert_true(add(offers, 1));
    offered_free(&ends.offered);
    cache_free(&ends.cache);
}

TEST(a_reference_to_nothing_or_to_no_chunk_is_refused) {
    char path[] = "/tmp/hamlet-cache-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    Cache cache = {0};
    assert_false(cache_receive(&cache, &(Message){MESSAGE_CACHED, .chunk = {.offer = 1}}));
    cache.greeted = cache_file_open(&cache.file, path, 1);
    assert_true(cache.greeted && add(&cache.offers, 5));
    assert_false(cache_receive(&cache, &(Message){MESSAGE_CACHED, .chunk = {.offer = 1}}));
    assert_false(cache_receive(&cache, &(Message){MESSAGE_CACHED, .chunk = {.offer = 2}}));
    assert_false(cache_receive(&cache, &(Message){MESSAGE_WELCOME, .welcome = {.atlas_offer = 2}}));
    cache_free(&cache);
    assert_int_equal(unlink(path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_writers_keep_the_newest_within_the_files_size),
        cmocka_unit_test(offers_are_kept_until_the_server_confirms_their_withdrawal),
        cmocka_unit_test(a_reference_to_nothing_or_to_no_chunk_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
