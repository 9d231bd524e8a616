/* The small parsers: the client's cache file, status datagrams, ranges of addresses, languages, and
 * the heads of sound files. */
#include "base/os/ip_address.h"
#include "client/lib/cache_file.h"
#include "protocol/wire/content_hash.h"
#include "protocol/wire/language.h"
#include "protocol/wire/sounds.h"
#include "protocol/wire/status.h"
#include "tests/fuzz/fuzz.h"

enum { KIND_CACHE, KIND_STATUS, KIND_RANGE, KIND_LANGUAGE, KIND_SOUND, KIND_COUNT };
enum { CACHE_KEYS = 3, CACHE_HEADER_BYTES = 32, CACHE_BUCKET_BYTES = 256, TOKEN = 7 };

/* The input is the file's header and a bucket, which is repeated wherever a key might look. The
 * ring starts with `kept`. Damage may lose an entry, but what is put is found again. */
static const char kept[] = "a chunk";

static bool try_cache(Bytes bytes) {
    Reader reader = {bytes};
    Buffer image = {0}, found = {0};
    Bytes header = read_bytes(&reader, MIN_OF(bytes.size, CACHE_HEADER_BYTES));
    buffer_append(&image, header.data, header.size);
    for (int i = 0; i < 256 && reader.rest.size; i++) {
        buffer_append(&image, reader.rest.data, MIN_OF(reader.rest.size, CACHE_BUCKET_BYTES));
    }
    buffer_append_text(&image, kept);
    CacheFile file = {0};
    CacheEntry entry;
    bool accepted = false;
    if (cache_file_open(&file, path_with(buffer_bytes(&image)), CACHE_FILE_MIN_MIB)) {
        for (uint64_t key = 0; key < CACHE_KEYS; key++) {
            accepted |=
                cache_file_find(&file, key, &entry) && cache_file_read(&file, &entry, &found);
            assert_true(cache_file_put(&file, key, buffer_bytes(&image)) &&
                        cache_file_find(&file, key, &entry) &&
                        cache_file_read(&file, &entry, &found) &&
                        bytes_same(buffer_bytes(&found), buffer_bytes(&image)));
        }
    }
    cache_file_close(&file);
    buffer_free(&found);
    buffer_free(&image);
    return accepted;
}

static bool try_status(Bytes bytes) {
    Status status;
    if (!status_read_reply(bytes, TOKEN, &status)) {
        return status_read_request(bytes, &(uint64_t){0});
    }
    assert_true(text_is_printable(status.name, strlen(status.name)) &&
                text_is_printable(status.version, strlen(status.version)));
    return true;
}

static bool try_range(const char *text) {
    IpRange range, again;
    if (!ip_range_parse(text, &range)) {
        return false;
    }
    assert_true(ip_range_contains(range, range.first));
    assert_true(ip_range_parse(ip_range_text(range).text, &again));
    assert_memory_equal(&range, &again, sizeof range);
    return true;
}

static bool try_language(const char *text) {
    Language language, again;
    if (!language_parse(text, &language)) {
        return false;
    }
    assert_true(language_parse(language.text, &again));
    assert_string_equal(again.text, language.text);
    assert_true(text_starts_with(language.text, language_base(language).text));
    return true;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1) % KIND_COUNT;
    Bytes rest = reader.rest;
    char *text = text_copy_part(rest.size ? (const char *)rest.data : "", rest.size);
    Error error = {""};
    bool accepted = kind == KIND_CACHE      ? try_cache(rest)
                    : kind == KIND_STATUS   ? try_status(rest)
                    : kind == KIND_RANGE    ? try_range(text)
                    : kind == KIND_LANGUAGE ? try_language(text)
                                            : explained(sound_file_check(rest, &error), &error);
    free(text);
    return accepted;
}

static void add_and_clear(Seeds *seeds, int kind, Buffer *bytes) {
    seeds_add(seeds, kind, buffer_bytes(bytes));
    buffer_free(bytes);
}

void fuzz_seeds(Seeds *seeds) {
    Buffer bytes = {0};
    buffer_append(&bytes, "hamlet cache 1\n", 16);
    const uint64_t numbers[(16 + CACHE_BUCKET_BYTES) / 8] = {
        CACHE_FILE_MIN_MIB, strlen(kept), 0, content_hash(bytes_of_text(kept)), 0, strlen(kept)};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_number(&bytes, numbers[i], 8);
    }
    add_and_clear(seeds, KIND_CACHE, &bytes);
    status_write_request(TOKEN, &bytes);
    add_and_clear(seeds, KIND_STATUS, &bytes);
    status_write_reply(&(Status){1, 2, 3, "0.2.0", "Hamlet"}, TOKEN, &bytes);
    add_and_clear(seeds, KIND_STATUS, &bytes);
    seeds_add(seeds, KIND_RANGE, bytes_of_text("203.0.113.0/24"));
    seeds_add(seeds, KIND_RANGE, bytes_of_text("2001:db8::/48"));
    seeds_add(seeds, KIND_LANGUAGE, bytes_of_text("de_DE.UTF-8"));
    seeds_add(seeds, KIND_LANGUAGE, bytes_of_text("zh-hant"));
    seeds_add(seeds, KIND_SOUND,
              buffer_bytes(&sources_find(default_sources(), "sounds/sand_step.ogg")->text));
}
