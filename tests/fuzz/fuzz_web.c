/* The web port: a request's target and headers, a WebSocket's bytes, and a page's address. */
#include "protocol/wire/mailbox.h"
#include "server/net/web/routes.h"
#include "server/net/web/websocket.h"
#include "tests/fuzz/fuzz.h"

enum { KIND_REQUEST, KIND_FRAMES, KIND_URL, KIND_COUNT };

/* Its lines are the method, the target, and the headers in their order. */
static bool try_request(char *text, bool has_https) {
    WebFile file = {"index.html", "text/html", .is_gzipped = true};
    Site site = {.files = {&file, 1}, "Hamlet", has_https, .has_map = true};
    Error error;
    ASSERT_OK(
        trust_read(&(Settings){.web_proxy = has_https ? NULL : "127.0.0.1"}, &site.trust, &error),
        &error);
    Request request = {strsep(&text, "\n"), .peer = IP_LOOPBACK};
    request.target = text ? strsep(&text, "\n") : "";
    for (HttpHeader i = 0; i < HEADER_COUNT; i++) {
        const char *line = strsep(&text, "\n");
        request.headers[i] = line && *line ? line : NULL;
    }
    Response response = site_answer(&site, &request);
    if (response.redirects) {
        assert_null(strpbrk((const char *)response.body.data, "\r\n "));
    }
    assert_true(response.status < 400 || response.body.size > 0);
    buffer_free(&response.made);
    trust_free(&site.trust);
    return response.status < 400;
}

static void send_back(WebSocket *socket, Channel channel, Bytes packet) {
    assert_true(channel < CHANNEL_COUNT && packet.size <= PACKET_PLAIN_MAX + 32);
    uint8_t *out = websocket_send(socket, channel, packet.size, channel != CHANNEL_MOTION, 0);
    if (out && packet.size) {
        memcpy(out, packet.data, packet.size);
    }
}

static void never_delivered(WebSocket *socket, size_t size, uint32_t round_trip_ms) {
    (void)socket, (void)size, (void)round_trip_ms;
    fail_msg("a token was guessed");
}

static bool try_frames(Reader reader, size_t piece) {
    WebSocket socket = {send_back, never_delivered};
    websocket_open(&socket, "", 0);
    while (reader.rest.size) {
        size_t before = socket.output.size;
        bool was_closing = socket.is_closing;
        websocket_receive(&socket, read_bytes(&reader, MIN_OF(piece, reader.rest.size)), 0);
        websocket_ask_receipt(&socket, 0);
        assert_true(!was_closing || socket.output.size == before);
    }
    assert_true(!socket.fault || socket.is_closing);
    websocket_free(&socket);
    return !socket.fault;
}

static bool try_url(const char *text) {
    PageUrl url, again;
    Error error;
    if (!explained(page_url_parse(text, &url, &error), &error)) {
        return false;
    }
    ASSERT_OK(page_url_parse(url.text, &again, &error), &error);
    assert_string_equal(again.text, url.text);
    return true;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    size_t first = read_number(&reader, 1), kind = first % KIND_COUNT, variant = first / KIND_COUNT;
    char *text =
        text_copy_part(reader.rest.size ? (const char *)reader.rest.data : "", reader.rest.size);
    bool accepted = kind == KIND_REQUEST  ? try_request(text, variant % 2)
                    : kind == KIND_FRAMES ? try_frames(reader, variant ? variant : SIZE_MAX)
                                          : try_url(text);
    free(text);
    return accepted;
}

void fuzz_seeds(Seeds *seeds) {
    static const char *const requests[] = {
        "GET\n/?name=ada\n[::1]:80\n\n192.0.2.1:1, 127.0.0.1\ngzip;q=0.5\nW/\"0\"",
        "GET\n/map/land/3/-1/20.png\n127.0.0.1\n\n\n\n\"0a\"",
        "HEAD\n/status.json\nstudy.local",
        "GET\n/map/areas/0/-1.json\n127.0.0.1",
        "GET\n/play/1\na.test\nhttp://a.test\n\n\n\nwebsocket\ndGhlIHNhbXBsZSBub25jZQ==\n13\n0",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(requests); i++) {
        seeds_add(seeds, KIND_REQUEST + (int)(i % 2) * KIND_COUNT, bytes_of_text(requests[i / 2]));
    }
    /* A packet in two frames with a ping between, an echo, a pong and a close. */
    static const char frames[] = "\x02\x82\0\0\0\0\2a\x89\x81\0\0\0\0p\x80\x81\0\0\0\0b"
                                 "\x82\x82\0\0\0\0\3e\x8a\x80\0\0\0\0\x88\x82\0\0\0\0\3\xe8";
    for (int piece = 0; piece < 4; piece++) {
        seeds_add(seeds, KIND_FRAMES + piece * KIND_COUNT,
                  (Bytes){(const uint8_t *)frames, sizeof frames - 1});
    }
    seeds_add(seeds, KIND_URL, bytes_of_text("https://[FD00::1]:8443/valley"));
}
