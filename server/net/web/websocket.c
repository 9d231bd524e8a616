#include "server/net/web/websocket.h"

#include <sodium.h>
#include <wslay/wslay.h>

#include "base/memory.h"
#include "protocol/wire/cipher.h"
#include "protocol/wire/mailbox.h"

enum {
    FINAL_FRAME = 0x80,
    TWO_BYTE_LENGTH = 126,
    BYTES_PER_RECEIPT = 2048, /* at least, so that a budget comes back in steps */
    OUTPUT_MAX = 1 << 20,     /* over a budget and the last words; only answers can reach it */
};

/* Twice what a session may send, as this is for frames that never get there. */
static const Rate frame_rate = {2000, 400, 1000};

/* The library would copy each packet twice, so frames that go out are begun here. */
static uint8_t *add_frame(WebSocket *socket, int opcode, size_t size) {
    uint8_t header[] = {(uint8_t)(FINAL_FRAME | opcode), (uint8_t)MIN_OF(size, TWO_BYTE_LENGTH),
                        (uint8_t)(size >> 8), (uint8_t)size};
    buffer_append(&socket->output, header, size < TWO_BYTE_LENGTH ? 2 : 4);
    return buffer_extend(&socket->output, size);
}

/* Adds what the library has to say: pongs, and the close. */
static void add_answers(WebSocket *socket) {
    if (wslay_event_want_write(socket->frames)) {
        memory_check_status(wslay_event_send(socket->frames));
    }
    socket->is_closing = wslay_event_get_close_sent(socket->frames);
}

static void close_with(WebSocket *socket, int code, const char *fault) {
    if (wslay_event_queue_close(socket->frames, (uint16_t)code, (const uint8_t *)fault,
                                fault ? strlen(fault) : 0) == 0) { /* else it is closed already */
        socket->fault = fault;
    }
    add_answers(socket);
}

void websocket_close(WebSocket *socket, Refusal refusal) {
    close_with(socket, refusal ? WEBSOCKET_REFUSAL + (int)refusal : WSLAY_CODE_NORMAL_CLOSURE,
               NULL);
}

static void count_frame(WebSocket *socket) {
    if (!allowance_spend(&socket->frames_left, frame_rate, socket->now_ms, 1)) {
        close_with(socket, WSLAY_CODE_POLICY_VIOLATION, "too many WebSocket frames");
    }
}

static void on_frame(wslay_event_context_ptr frames,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *socket) {
    (void)frames;
    if (frame->opcode != WSLAY_PONG) {
        count_frame(socket);
    }
}

static void take_pong(WebSocket *socket, Bytes token) {
    size_t size;
    uint32_t round_trip_ms;
    if (!receipts_take_pong(&socket->receipts, token, socket->now_ms, &size, &round_trip_ms)) {
        count_frame(socket);
    } else if (size) {
        socket->delivered(socket, size, round_trip_ms);
    }
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    WebSocket *socket = context;
    size_t size = message->msg_length;
    int channel = message->opcode == WSLAY_BINARY_FRAME && size ? message->msg[0] : -1;
    if (socket->is_closing) {
        return;
    }
    if (message->opcode == WSLAY_PONG) {
        take_pong(socket, (Bytes){message->msg, size});
    } else if (channel >= 0 && channel < CHANNEL_COUNT) {
        socket->received(socket, (Channel)channel, (Bytes){message->msg + 1, size - 1});
    } else if (channel == WEBSOCKET_ECHO && size <= WEBSOCKET_ECHO_MAX) {
        memcpy(add_frame(socket, WSLAY_BINARY_FRAME, size), message->msg, size);
    } else if (!wslay_is_ctrl_frame(message->opcode)) {
        close_with(socket, WSLAY_CODE_UNSUPPORTED_DATA,
                   "a WebSocket message is binary, and starts with its channel");
    }
}

static ssize_t give_input(wslay_event_context_ptr frames, uint8_t *out, size_t capacity, int flags,
                          void *context) {
    (void)flags;
    WebSocket *socket = context;
    size_t size = MIN_OF(capacity, socket->input.size);
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(out, socket->input.data, size);
    socket->input = (Bytes){socket->input.data + size, socket->input.size - size};
    return (ssize_t)size;
}

static ssize_t take_output(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                           int flags, void *socket) {
    (void)frames, (void)flags;
    buffer_append(&((WebSocket *)socket)->output, data, size);
    return (ssize_t)size;
}

void websocket_open(WebSocket *socket, const char *accept, uint64_t now_ms) {
    static const struct wslay_event_callbacks callbacks = {give_input, take_output,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_msg_recv_callback = on_message};
    memory_check_status(wslay_event_context_server_init(&socket->frames, &callbacks, socket));
    wslay_event_config_set_max_recv_msg_length(
        socket->frames, 1 + cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX));
    randombytes_buf(socket->receipts.key, sizeof socket->receipts.key);
    socket->receipts.last_ping_ms = now_ms;
    buffer_append_text(&socket->output, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                                        "Connection: Upgrade\r\nSec-WebSocket-Accept: ");
    buffer_append_text(&socket->output, accept);
    buffer_append_text(&socket->output, "\r\n\r\n");
}

void websocket_free(WebSocket *socket) {
    wslay_event_context_free(socket->frames);
    buffer_free(&socket->output);
}

void websocket_receive(WebSocket *socket, Bytes input, uint64_t now_ms) {
    socket->input = input;
    socket->now_ms = now_ms;
    while (socket->input.size && !socket->is_closing) {
        bool failed =
            wslay_event_recv(socket->frames) != 0 || !wslay_event_want_read(socket->frames);
        if (failed && !socket->is_closing && !wslay_event_get_close_received(socket->frames)) {
            socket->fault = "a WebSocket frame was malformed or too large";
        }
        if (failed || socket->output.size > OUTPUT_MAX) {
            websocket_close(socket, REFUSAL_TOO_SLOW); /* unless the library has its own reason */
        }
        add_answers(socket);
    }
}

void websocket_ask_receipt(WebSocket *socket, uint64_t now_ms) {
    uint8_t token[TOKEN_SIZE];
    if (!socket->is_closing && receipts_ping(&socket->receipts, now_ms, token)) {
        memcpy(add_frame(socket, WSLAY_PING, sizeof token), token, sizeof token);
    }
}

uint8_t *websocket_send(WebSocket *socket, Channel channel, size_t size, bool tracked,
                        uint64_t now_ms) {
    Batch *batch = &socket->receipts.open;
    if (socket->is_closing ||
        (channel == CHANNEL_MOTION && !receipts_admit_motion(&socket->receipts))) {
        return NULL;
    }
    if (batch->bytes >= BYTES_PER_RECEIPT) {
        websocket_ask_receipt(socket, now_ms);
    }
    batch->bytes += tracked ? size : 0;
    batch->motions += channel == CHANNEL_MOTION;
    uint8_t *message = add_frame(socket, WSLAY_BINARY_FRAME, 1 + size);
    message[0] = (uint8_t)channel;
    return message + 1;
}
