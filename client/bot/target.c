#include "client/bot/target.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sodium.h>
#include <unistd.h>
#include <wslay/wslay.h>

#include "base/text.h"
#include "client/bot/bot.h"
#include "client/lib/platform.h"
#include "protocol/wire/cipher.h"
#include "protocol/wire/mailbox.h"

enum { CONNECT_MS = 7000, SILENCE_MS = 20000, READ_SIZE = 64 << 10, OUTPUT_MAX = 1 << 20 };

typedef struct {
    int socket;
    wslay_event_context_ptr frames;
    bool is_open, is_over;
    uint32_t refusal;
    uint64_t heard_ms, mask_seed;
    Buffer input, output, scratch;
    Buffer packets; /* each after 2 bytes of size, with its channel */
    size_t input_taken, packets_taken;
} WebSocket;

static ssize_t give_input(wslay_event_context_ptr frames, uint8_t *out, size_t capacity, int flags,
                          void *context) {
    (void)flags;
    WebSocket *ws = context;
    size_t size = MIN_OF(capacity, ws->input.size - ws->input_taken);
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(out, ws->input.data + ws->input_taken, size);
    ws->input_taken += size;
    return (ssize_t)size;
}

static ssize_t take_output(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                           int flags, void *ws) {
    (void)frames, (void)flags;
    buffer_append(&((WebSocket *)ws)->output, data, size);
    return (ssize_t)size;
}

/* What it hides is ciphertext, which nobody else chooses. */
static int make_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *ws) {
    (void)frames;
    uint64_t bits = next_random(&((WebSocket *)ws)->mask_seed);
    memcpy(mask, &bits, MIN_OF(size, sizeof bits));
    return 0;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    WebSocket *ws = context;
    if (message->opcode == WSLAY_CONNECTION_CLOSE) {
        ws->refusal = (uint32_t)MAX_OF(message->status_code - WEBSOCKET_REFUSAL, 0);
    } else if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length &&
               message->msg[0] < CHANNEL_COUNT) {
        buffer_number(&ws->packets, message->msg_length, 2);
        buffer_append(&ws->packets, message->msg, message->msg_length);
    }
}

/* The server's own port is IPv4's first. Returns -1 on failure. */
static int start_connecting(const char *host, int port) {
    struct addrinfo *found;
    char service[8];
    text_print(service, sizeof service, "%d", port);
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    if (getaddrinfo(host, service, &wanted, &found) != 0 &&
        (wanted.ai_family = AF_INET6, getaddrinfo(host, service, &wanted, &found) != 0)) {
        return -1;
    }
    int end = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (end >= 0) { /* the first only saves time, and a failure of the second shows in a read */
        (void)setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        (void)connect(end, found->ai_addr, found->ai_addrlen);
    }
    freeaddrinfo(found);
    return end;
}

static void ask_for_websocket(const Target *target, const char *host, int port, Buffer *out) {
    bool is_transfer = port != target->identity.port || strcmp(host, target->identity.host) != 0;
    const char *path = is_transfer ? "/" : page_url_path(&target->page);
    bool is_v6 = strchr(host, ':');
    uint8_t nonce[16];
    char key[32];
    randombytes_buf(nonce, sizeof nonce);
    buffer_append_format(
        out,
        "GET %splay/%d HTTP/1.1\r\nHost: %s%s%s:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
        path, PROTOCOL_VERSION, is_v6 ? "[" : "", host, is_v6 ? "]" : "", port,
        sodium_bin2base64(key, sizeof key, nonce, sizeof nonce, sodium_base64_VARIANT_ORIGINAL));
}

static void *open_websocket(void *target, const char *host, int port, RefusalWords *failure) {
    static const struct wslay_event_callbacks callbacks = {give_input, take_output, make_mask,
                                                           .on_msg_recv_callback = on_message};
    int end = start_connecting(host, port);
    if (end < 0) {
        *failure = (RefusalWords){"bad_address", "cannot find that host, or open a socket to it"};
        return NULL;
    }
    WebSocket *ws = NEW(WebSocket);
    *ws = (WebSocket){end, .heard_ms = now_ms(), randombytes_random()};
    memory_check_status(wslay_event_context_client_init(&ws->frames, &callbacks, ws));
    wslay_event_config_set_max_recv_msg_length(
        ws->frames, 1 + cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX));
    ask_for_websocket(target, host, port, &ws->output);
    return ws;
}

static void send_packet(void *peer, Channel channel, Bytes packet) {
    WebSocket *ws = peer;
    ws->scratch.size = 0;
    buffer_number(&ws->scratch, channel, 1);
    buffer_append(&ws->scratch, packet.data, packet.size);
    if (channel != CHANNEL_MOTION || !ws->output.size) { /* it is refused only after the close */
        (void)wslay_event_queue_msg(
            ws->frames,
            &(struct wslay_event_msg){WSLAY_BINARY_FRAME, ws->scratch.data, ws->scratch.size});
    }
}

/* A failure to send shows in a read, after the server's last words. */
static void flush(void *peer) {
    WebSocket *ws = peer;
    memory_check_status(wslay_event_send(ws->frames));
    if (ws->output.size) {
        ssize_t sent = send(ws->socket, ws->output.data, ws->output.size, MSG_NOSIGNAL);
        buffer_drop_front(&ws->output, (size_t)MAX_OF(sent, 0));
        ws->is_over |= ws->output.size > OUTPUT_MAX;
    }
}

/* Noise shows who has answered, so only the status is looked at. */
static void take_answer(WebSocket *ws) {
    static const char wanted[] = "HTTP/1.1 101";
    const uint8_t *end = memmem(ws->input.data, ws->input.size, "\r\n\r\n", 4);
    ws->input_taken = end ? (size_t)(end + 4 - ws->input.data) : 0;
    ws->is_open =
        ws->input_taken > sizeof wanted && !memcmp(ws->input.data, wanted, strlen(wanted));
    ws->is_over = !ws->is_open && (end || ws->input.size > READ_SIZE);
}

static void read_some(WebSocket *ws, uint32_t timeout_ms) {
    struct pollfd wanted = {ws->socket, (short)(POLLIN | (ws->output.size ? POLLOUT : 0))};
    if (timeout_ms) {
        (void)poll(&wanted, 1, (int)timeout_ms); /* the read tells */
    }
    uint8_t bytes[READ_SIZE];
    ssize_t size = recv(ws->socket, bytes, sizeof bytes, 0);
    if (size <= 0) {
        ws->is_over = size == 0 || (errno != EAGAIN && errno != EINTR) ||
                      now_ms() - ws->heard_ms > (ws->is_open ? SILENCE_MS : CONNECT_MS);
        return;
    }
    ws->heard_ms = now_ms();
    buffer_append(&ws->input, bytes, (size_t)size);
    if (!ws->is_open) {
        take_answer(ws);
    }
    while (ws->is_open && !ws->is_over && ws->input_taken < ws->input.size) {
        ws->is_over = wslay_event_recv(ws->frames) != 0 || !wslay_event_want_read(ws->frames);
    }
    buffer_drop_front(&ws->input, ws->input_taken);
    ws->input_taken = 0;
}

static TransportEvent receive(void *peer, bool reads, uint32_t timeout_ms) {
    WebSocket *ws = peer;
    if (ws->packets_taken == ws->packets.size && reads && !ws->is_over) {
        bool was_open = ws->is_open;
        ws->packets_taken = ws->packets.size = 0;
        read_some(ws, timeout_ms);
        flush(ws); /* pongs */
        if (ws->is_open != was_open) {
            return (TransportEvent){TRANSPORT_CONNECT};
        }
    }
    if (ws->packets_taken == ws->packets.size) {
        return (TransportEvent){ws->is_over ? TRANSPORT_DISCONNECT : TRANSPORT_NOTHING,
                                .refusal = ws->refusal};
    }
    Reader rest = {{ws->packets.data + ws->packets_taken, ws->packets.size - ws->packets_taken}};
    size_t size = (size_t)read_number(&rest, 2);
    Channel channel = (Channel)read_number(&rest, 1);
    ws->packets_taken += 2 + size;
    return (TransportEvent){TRANSPORT_PACKET, channel, read_bytes(&rest, size - 1)};
}

static void close_websocket(void *peer) {
    WebSocket *ws = peer;
    if (ws->is_open &&
        wslay_event_queue_close(ws->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0) == 0) {
        flush(ws);
    }
    (void)close(ws->socket); /* the server sees it either way */
    wslay_event_context_free(ws->frames);
    buffer_free(&ws->input);
    buffer_free(&ws->output);
    buffer_free(&ws->scratch);
    buffer_free(&ws->packets);
    free(ws);
}

static uint32_t round_trip_ms(const void *peer) {
    struct tcp_info info;
    return getsockopt(((const WebSocket *)peer)->socket, IPPROTO_TCP, TCP_INFO, &info,
                      &(socklen_t){sizeof info}) == 0
               ? info.tcpi_rtt / 1000
               : 0;
}

static int64_t descriptor(const void *peer) {
    return ((const WebSocket *)peer)->socket;
}

bool target_parse(Target *target, const char *address, Error *error) {
    Identity *identity = &target->identity;
    if (!strstr(address, "://")) {
        return identity_parse_address(identity, address, error);
    }
    char *url = text_format("http%s", text_starts_with(address, "ws://") ? address + 2 : "");
    bool is_valid = page_url_parse(url, &target->page, error);
    free(url);
    if (!is_valid) {
        return FAIL(error, "wanted HOST:PORT or ws://HOST:PORT, got \"%.80s\"", address);
    }
    const char *host = target->page.text + strlen("http://");
    bool is_v6 = *host == '[';
    size_t size = strcspn(host += is_v6, is_v6 ? "]" : ":/");
    const char *port = host + size + is_v6;
    text_print(identity->host, sizeof identity->host, "%.*s", (int)size, host);
    identity->port = *port == ':' ? (int)strtol(port + 1, NULL, 10) : 80;
    return true;
}

HamletClient *target_connect(Target *target, const char *name, const uint8_t *secret) {
    static const ClientTransport transport = {open_websocket,  send_packet,   flush,     receive,
                                              close_websocket, round_trip_ms, descriptor};
    const Identity *identity = &target->identity;
    return client_connect(
        target->page.text[0] ? (Platform){&transport, default_platform.now_ms, target}
                             : default_platform,
        identity->host, identity->port, name, secret, identity->pinned ? identity->pin : NULL);
}
