/* One WebSocket: bytes in, packets out, and the reverse. It knows no socket.
 * docs/protocol.md has the framing. */
#pragma once

#include "base/allowance.h"
#include "protocol/wire/messages.h"
#include "protocol/wire/refusal.h"
#include "server/net/web/receipts.h"

/* Set the callbacks in a zeroed one. They may call websocket_send and websocket_close. It must not
 * move. */
typedef struct WebSocket {
    void (*received)(struct WebSocket *socket, Channel channel, Bytes packet);
    void (*delivered)(struct WebSocket *socket, size_t size, uint32_t round_trip_ms);

    Buffer output;     /* the caller drops what it has written */
    bool is_closing;   /* `output` gets no more */
    const char *fault; /* how the client broke the rules, if it did */
    Receipts receipts;

    struct wslay_event_context *frames;
    Bytes input;
    Allowance frames_left;
    uint64_t now_ms;
} WebSocket;

/* Puts the answer to the client's request in `output`. */
void websocket_open(WebSocket *socket, const char *accept, uint64_t now_ms);
void websocket_free(WebSocket *socket);

void websocket_receive(WebSocket *socket, Bytes input, uint64_t now_ms);
/* As a Transport's `send`. */
uint8_t *websocket_send(WebSocket *socket, Channel channel, size_t size, bool tracked,
                        uint64_t now_ms);
/* Adds a ping if one is due. Call before `output` is written, and now and then. */
void websocket_ask_receipt(WebSocket *socket, uint64_t now_ms);
void websocket_close(WebSocket *socket, Refusal refusal);
