/* Messages on their way out and in, before encryption and after it.
 * A reliable channel is a stream: a packet may hold several messages or part of one. A motion
 * packet holds whole messages. */
#pragma once

#include "base/list.h"
#include "protocol/wire/codec.h"

enum {
    PACKET_PLAIN_MAX = 16384,
    MOTION_PLAIN_MAX = 1100, /* so that one always fits a datagram */
    CONTROL_BACKLOG_MAX = 512 << 10,
    WORLD_BACKLOG_MAX = 20 << 20, /* chunks wait for room; this covers the largest welcome */
};

/* A zeroed one is empty. Past its limit a reliable channel drops what is added and sets
 * `overflowed`, and the connection must end. The motion channel drops what does not fit a packet.
 */
typedef struct {
    Buffer channels[CHANNEL_COUNT];
    size_t taken[CHANNEL_COUNT];
    size_t patient[CHANNEL_COUNT]; /* of the backlog, the bytes that can wait */
    bool overflowed;
    bool knows_features;
    int64_t features;   /* of the receiver */
    List *hurried_list; /* of a sender who otherwise looks only now and then; may be NULL */
    ListLink hurried;
} Outbox;

/* From the receiver's greeting. Until then it has FEATURES_ASSUMED. */
void outbox_set_features(Outbox *outbox, int64_t features);
/* Whether the receiver understands that message. One that it does not is left out when it is sent.
 */
bool outbox_accepts(const Outbox *outbox, MessageType type);

/* On the message's own channel. */
void outbox_send(Outbox *outbox, const Message *message);
void outbox_send_on(Outbox *outbox, Channel channel, const Message *message);
/* A message as message_encode gave it, once for many receivers. If it `can_wait`, the sender may
 * keep it a moment for others to join it. Its place in the channel's order is the same. */
void outbox_send_encoded(Outbox *outbox, MessageType type, Bytes encoded, bool can_wait);
/* Whether the reliable channels have messages, and only such as can wait. */
bool outbox_can_wait(const Outbox *outbox);
/* Asks that what is waiting be sent at once. */
void outbox_hurry(Outbox *outbox);
size_t outbox_backlog(const Outbox *outbox, Channel channel);
/* Whether a control message that could be left out may go, with no risk of filling the channel. */
bool outbox_has_room_to_spare(const Outbox *outbox);
/* Takes up to `most` bytes, which last until the outbox's next call. */
Bytes outbox_take(Outbox *outbox, Channel channel, size_t most);
void outbox_free(Outbox *outbox);

/* The one gate: what it passes on is within its ranges, on its channel, and allowed in `phase`. */
typedef struct {
    Phase phase;
    size_t message_max;
    /* False, with the error set, ends the connection. */
    bool (*receive)(void *context, const Message *message, Error *error);
    void *context;
    Buffer partial[CHANNEL_COUNT];
} Inbox;

/* False if the other end broke the protocol. */
bool inbox_receive(Inbox *inbox, Channel channel, Bytes plain, Error *error);
void inbox_free(Inbox *inbox);
