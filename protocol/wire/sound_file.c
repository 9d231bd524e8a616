/* The container is RFC 3533's, and the headers are those of Vorbis I. */
#include "protocol/wire/sounds.h"

enum {
    PAGE_CHECKSUM_AT = 22,
    PAGE_IS_LAST = 4,
    FULL_SEGMENT = 255, /* its packet goes on */
    HEADER_PACKETS = 3,
};

typedef struct {
    uint32_t crc_table[256];
    uint64_t serial, samples;
    int pages, packets;
    bool has_ended;
    Buffer headers[HEADER_PACKETS];
} Stream;

static void fill_crc_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc << 1 ^ (crc >> 31 ? 0x04C11DB7U : 0);
        }
        table[byte] = crc;
    }
}

static uint32_t checksum_of(const Stream *stream, const uint8_t *page, size_t size) {
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++) {
        bool is_own = i >= PAGE_CHECKSUM_AT && i < PAGE_CHECKSUM_AT + 4;
        crc = crc << 8 ^ stream->crc_table[crc >> 24 ^ (is_own ? 0 : page[i])];
    }
    return crc;
}

static bool read_page(Reader *reader, Stream *stream) {
    const Bytes page = reader->rest;
    bool is_page = bytes_same(read_bytes(reader, 5), (Bytes){(const uint8_t *)"OggS", 5});
    stream->has_ended = read_number(reader, 1) & PAGE_IS_LAST;
    stream->samples = read_number(reader, 8);
    uint64_t serial = read_number(reader, 4);
    stream->serial = stream->pages ? stream->serial : serial;
    bool is_next = read_number(reader, 4) == (uint64_t)stream->pages++ && serial == stream->serial;
    uint64_t checksum = read_number(reader, 4);
    Bytes sizes = read_bytes(reader, (size_t)read_number(reader, 1));
    for (size_t i = 0; i < sizes.size; i++) {
        Bytes segment = read_bytes(reader, sizes.data[i]);
        if (stream->packets < HEADER_PACKETS) {
            buffer_append(&stream->headers[stream->packets], segment.data, segment.size);
        }
        stream->packets += sizes.data[i] < FULL_SEGMENT;
    }
    return is_page && is_next && !reader->failed &&
           checksum == checksum_of(stream, page.data, page.size - reader->rest.size);
}

static Reader open_header(const Stream *stream, int index) {
    Reader reader = {buffer_bytes(&stream->headers[index])};
    bool is_header = read_number(&reader, 1) == 2 * (uint64_t)index + 1 &&
                     bytes_same(read_bytes(&reader, 6), bytes_of_text("vorbis"));
    reader.failed |= !is_header;
    return reader;
}

/* Decoders have been known to trust these lengths. */
static bool comments_are_whole(Reader reader) {
    read_bytes(&reader, (size_t)read_number(&reader, 4));
    for (uint64_t left = read_number(&reader, 4); left > 0 && !reader.failed; left--) {
        read_bytes(&reader, (size_t)read_number(&reader, 4));
    }
    return !reader.failed;
}

static bool check_stream(Bytes file, Stream *stream, Error *error) {
    Reader reader = {file};
    bool is_whole;
    while ((is_whole = read_page(&reader, stream)) && !stream->has_ended) {
    }
    Reader format = open_header(stream, 0);
    read_at_most(&format, 4, 0); /* the version */
    uint64_t channels = read_number(&format, 1), rate = read_number(&format, 4);
    if (format.failed) {
        return FAIL(error, "it is not Ogg Vorbis; oggenc makes that of a WAV file");
    }
    if (!is_whole || !reader_finished(&reader) || !comments_are_whole(open_header(stream, 1)) ||
        open_header(stream, 2).failed) {
        return FAIL(error, "it is damaged or cut short, or holds several streams");
    }
    if (channels < 1 || channels > 2) {
        return FAIL(error, "it has %d channels, and may have 1 or 2", (int)channels);
    }
    if (rate < SOUND_RATE_MIN || rate > SOUND_RATE_MAX) {
        return FAIL(error, "it has %lld samples a second, and may have %d to %d", (long long)rate,
                    SOUND_RATE_MIN, SOUND_RATE_MAX);
    }
    return (stream->samples > 0 && stream->samples <= rate * SOUND_SECONDS_MAX) ||
           FAIL(error, "it lasts %.1f s, and may last over 0 and up to %d",
                (double)stream->samples / (double)rate, SOUND_SECONDS_MAX);
}

bool sound_file_check(Bytes file, Error *error) {
    Stream stream = {0};
    fill_crc_table(stream.crc_table);
    bool is_sound = check_stream(file, &stream, error);
    for (int i = 0; i < HEADER_PACKETS; i++) {
        buffer_free(&stream.headers[i]);
    }
    return is_sound;
}
