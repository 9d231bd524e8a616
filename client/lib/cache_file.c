#include "client/lib/cache_file.h"

#include <string.h>

#include "base/numbers.h"
#include "protocol/wire/content_hash.h"

static const char magic[] = "hamlet cache 1\n";

enum {
    /* The header is the magic, the size in MiB, and the `at` of the next entry. */
    MIB_OFFSET = sizeof magic,
    HEAD_OFFSET = MIB_OFFSET + 8,
    TABLE_OFFSET = HEAD_OFFSET + 8,
    ENTRY_BYTES = 32,
    BUCKET_ENTRIES = 8,
    BUCKET_BYTES = BUCKET_ENTRIES * ENTRY_BYTES,
    FILE_BYTES_PER_BUCKET = 4096,
    KEPT_BYTES_MAX = 8 << 20,
};

/* What cannot be read is zeros. Returns how many bytes were there. */
static size_t read_at(CacheFile *file, uint64_t offset, void *out, size_t size) {
    size_t got =
        fseek(file->stream, (long)offset, SEEK_SET) == 0 ? fread(out, 1, size, file->stream) : 0;
    memset((uint8_t *)out + got, 0, size - got);
    return got;
}

static bool write_at(CacheFile *file, uint64_t offset, Bytes bytes) {
    return fseek(file->stream, (long)offset, SEEK_SET) == 0 &&
           fwrite(bytes.data, 1, bytes.size, file->stream) == bytes.size;
}

static uint64_t number_at(CacheFile *file, uint64_t offset) {
    uint8_t bytes[8];
    read_at(file, offset, bytes, sizeof bytes);
    return read_number(&(Reader){{bytes, sizeof bytes}}, sizeof bytes);
}

static bool write_numbers(CacheFile *file, uint64_t offset, const uint64_t *numbers, int count) {
    Buffer bytes = {0};
    for (int i = 0; i < count; i++) {
        buffer_number(&bytes, numbers[i], 8);
    }
    bool written = write_at(file, offset, buffer_bytes(&bytes));
    buffer_free(&bytes);
    return written;
}

/* Unbuffered, so that processes see each other's entries. */
static bool reopen(CacheFile *file, const char *path, const char *mode) {
    cache_file_close(file);
    file->stream = fopen(path, mode);
    return file->stream && setvbuf(file->stream, NULL, _IONBF, 0) == 0;
}

static bool starts_as_a_cache(CacheFile *file) {
    char start[sizeof magic];
    size_t size = read_at(file, 0, start, sizeof start);
    return memcmp(start, magic, size) == 0;
}

bool cache_file_open(CacheFile *file, const char *path, int mib) {
    /* Appending is ISO C's way to create a file without emptying one that exists. */
    bool usable = mib >= CACHE_FILE_MIN_MIB && mib <= CACHE_FILE_MAX_MIB &&
                  reopen(file, path, "ab") && reopen(file, path, "r+b") && starts_as_a_cache(file);
    uint64_t wanted = (uint64_t)mib;
    if (usable && number_at(file, MIB_OFFSET) != wanted) {
        usable = reopen(file, path, "w+b") &&
                 write_at(file, 0, (Bytes){(const uint8_t *)magic, sizeof magic}) &&
                 write_numbers(file, MIB_OFFSET, &wanted, 1);
    }
    if (!usable) {
        cache_file_close(file);
        return false;
    }
    file->bucket_count = (wanted << 20) / FILE_BYTES_PER_BUCKET;
    file->ring_start = TABLE_OFFSET + file->bucket_count * BUCKET_BYTES;
    file->ring_size = (wanted << 20) - file->ring_start;
    return true;
}

void cache_file_close(CacheFile *file) {
    if (file->stream) {
        (void)fclose(file->stream); /* nothing is buffered */
    }
    *file = (CacheFile){0};
}

/* Returns the bucket's offset. */
static uint64_t read_bucket(CacheFile *file, uint64_t key, CacheEntry entries[BUCKET_ENTRIES]) {
    uint8_t bytes[BUCKET_BYTES];
    uint64_t offset = TABLE_OFFSET + mix_bits(key) % file->bucket_count * BUCKET_BYTES;
    read_at(file, offset, bytes, sizeof bytes);
    Reader reader = {{bytes, sizeof bytes}};
    for (CacheEntry *entry = entries; entry < entries + BUCKET_ENTRIES; entry++) {
        entry->key = read_number(&reader, 8);
        entry->hash = read_number(&reader, 8);
        entry->at = read_number(&reader, 8);
        entry->size = read_number(&reader, 8);
    }
    return offset;
}

static bool may_keep(const CacheFile *file, uint64_t size) {
    return size > 0 && size <= MIN_OF(file->ring_size / 2, KEPT_BYTES_MAX);
}

bool cache_file_find(CacheFile *file, uint64_t key, CacheEntry *entry) {
    CacheEntry entries[BUCKET_ENTRIES];
    read_bucket(file, key, entries);
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        if (entries[i].key == key && may_keep(file, entries[i].size)) {
            *entry = entries[i];
            return true;
        }
    }
    return false;
}

bool cache_file_read(CacheFile *file, const CacheEntry *entry, Buffer *out) {
    out->size = 0;
    read_at(file, file->ring_start + entry->at % file->ring_size,
            buffer_extend(out, (size_t)entry->size), (size_t)entry->size);
    return content_hash(buffer_bytes(out)) == entry->hash;
}

/* The offset of the key's own entry, or else of an empty one or the oldest in its bucket. */
static uint64_t place_for(CacheFile *file, uint64_t key, uint64_t head) {
    CacheEntry entries[BUCKET_ENTRIES];
    uint64_t offset = read_bucket(file, key, entries), best = 0, best_age = 0;
    for (uint64_t i = 0; i < BUCKET_ENTRIES; i++) {
        if (entries[i].key == key) {
            return offset + i * ENTRY_BYTES;
        }
        uint64_t age = entries[i].size ? head - entries[i].at : UINT64_MAX;
        if (age > best_age) {
            best = i;
            best_age = age;
        }
    }
    return offset + best * ENTRY_BYTES;
}

bool cache_file_put(CacheFile *file, uint64_t key, Bytes bytes) {
    if (!may_keep(file, bytes.size)) {
        return false;
    }
    /* Without its top bit, even a damaged number cannot wrap. */
    uint64_t at = number_at(file, HEAD_OFFSET) & INT64_MAX;
    uint64_t left_in_lap = file->ring_size - at % file->ring_size;
    at += bytes.size > left_in_lap ? left_in_lap : 0;
    const uint64_t head = at + bytes.size, entry[] = {key, content_hash(bytes), at, bytes.size};
    return write_numbers(file, HEAD_OFFSET, &head, 1) &&
           write_at(file, file->ring_start + at % file->ring_size, bytes) &&
           write_numbers(file, place_for(file, key, head), entry, ENTRY_BYTES / 8);
}
