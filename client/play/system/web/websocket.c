/* The client library's platform in a browser: a WebSocket, and the page's clock. */
#include <string.h>

#include "base/memory.h"
#include "client/lib/platform.h"
#include "client/play/system/web/page.h"
#include "protocol/wire/mailbox.h"

enum { ECHO_PERIOD_MS = 1000, SILENCE_MS = 15000, MOTION_WAITING_MAX = 2048 };
enum { MESSAGE_MAX = PACKET_PLAIN_MAX + 64 };

typedef struct {
    int socket;
    bool is_open;
    uint32_t echoed_ms;  /* when the last echo was sent */
    bool awaits;         /* something has been asked, and nothing heard since */
    uint32_t awaited_ms; /* from when */
    uint32_t round_trip_ms;
    uint8_t received[MESSAGE_MAX];
} WebSocket;

static uint32_t now_ms(void *context) {
    (void)context;
    return (uint32_t)(uint64_t)page_now_ms();
}

static void *open_socket(void *context, const char *host, int port, RefusalWords *failure) {
    int socket = page_socket_open(host, port, PROTOCOL_VERSION);
    if (!socket) {
        *failure = (RefusalWords){"bad_address", "the browser may not connect to that address"};
        return NULL;
    }
    WebSocket *peer = NEW(WebSocket);
    *peer = (WebSocket){socket, .awaits = true, .awaited_ms = now_ms(context)};
    return peer;
}

static void send_on(const WebSocket *peer, uint8_t channel, Bytes packet) {
    static uint8_t message[MESSAGE_MAX];
    message[0] = channel;
    memcpy(message + 1, packet.data, packet.size);
    page_socket_send(peer->socket, message, (int)packet.size + 1);
}

/* Inputs are repeated until they are answered, so those that would only wait are left out. */
static void send_packet(void *peer, Channel channel, Bytes packet) {
    const WebSocket *websocket = peer;
    if (channel != CHANNEL_MOTION || page_socket_waiting(websocket->socket) < MOTION_WAITING_MAX) {
        send_on(websocket, (uint8_t)channel, packet);
    }
}

static void flush(void *peer) {
    (void)peer;
}

/* Silence counts from a question, not from the last answer, as a page may sleep for minutes. */
static TransportEvent keep_alive(WebSocket *peer) {
    uint32_t now = now_ms(NULL);
    if (peer->awaits && now - peer->awaited_ms > SILENCE_MS) {
        return (TransportEvent){TRANSPORT_DISCONNECT};
    }
    if (peer->is_open && now - peer->echoed_ms >= ECHO_PERIOD_MS) {
        send_on(peer, WEBSOCKET_ECHO, (Bytes){(const uint8_t *)&now, sizeof now});
        peer->echoed_ms = now;
        peer->awaited_ms = peer->awaits ? peer->awaited_ms : now;
        peer->awaits = true;
    }
    return (TransportEvent){TRANSPORT_NOTHING};
}

static TransportEvent receive(void *peer, bool reads, uint32_t timeout_ms) {
    (void)reads, (void)timeout_ms; /* a page cannot wait */
    WebSocket *websocket = peer;
    const uint8_t *message = websocket->received;
    for (;;) {
        int size = page_socket_receive(websocket->socket, websocket->received, MESSAGE_MAX);
        if (size == SOCKET_NOTHING) {
            return keep_alive(websocket);
        }
        websocket->awaits = false;
        if (size == SOCKET_OPENED) {
            websocket->is_open = true;
            websocket->echoed_ms = now_ms(NULL);
            return (TransportEvent){TRANSPORT_CONNECT};
        }
        if (size <= 0 || size > MESSAGE_MAX) {
            return (TransportEvent){TRANSPORT_DISCONNECT,
                                    .refusal = (uint32_t)(-size - WEBSOCKET_REFUSAL)};
        }
        if (message[0] < CHANNEL_COUNT) {
            return (TransportEvent){TRANSPORT_PACKET, message[0], {message + 1, (size_t)size - 1}};
        }
        uint32_t sent_ms;
        if (message[0] == WEBSOCKET_ECHO && size == 1 + sizeof sent_ms) {
            memcpy(&sent_ms, message + 1, sizeof sent_ms);
            websocket->round_trip_ms = now_ms(NULL) - sent_ms;
        }
    }
}

static void close_socket(void *peer) {
    WebSocket *websocket = peer;
    page_socket_close(websocket->socket);
    free(websocket);
}

static uint32_t round_trip_ms(const void *peer) {
    const WebSocket *websocket = peer;
    return websocket->round_trip_ms;
}

static int64_t descriptor(const void *peer) {
    (void)peer;
    return -1;
}

static const ClientTransport transport = {open_socket, send_packet,        flush,
                                          receive,     close_socket,       round_trip_ms,
                                          descriptor,  .takes_pages = true};

const Platform default_platform = {&transport, now_ms};
