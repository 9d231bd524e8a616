#include "protocol/wire/mailbox.h"

#include "base/numbers.h"

enum { KEPT_CAPACITY_MAX = 16384 };

size_t outbox_backlog(const Outbox *outbox, Channel channel) {
    return outbox->channels[channel].size - outbox->taken[channel];
}

static void drop_taken(Outbox *outbox, Channel channel) {
    Buffer *buffer = &outbox->channels[channel];
    if (outbox->taken[channel] >= outbox_backlog(outbox, channel)) {
        buffer_drop_front(buffer, outbox->taken[channel]);
        outbox->taken[channel] = 0;
    }
}

void outbox_set_features(Outbox *outbox, int64_t features) {
    outbox->knows_features = true;
    outbox->features = features;
}

bool outbox_accepts(const Outbox *outbox, MessageType type) {
    int64_t features = outbox->knows_features ? outbox->features : FEATURES_ASSUMED;
    return (message_spec(type)->feature & ~features) == 0;
}

/* Takes back what was added after `before`, if that is too much. */
static void keep_within_limit(Outbox *outbox, Channel channel, size_t before) {
    static const size_t limits[] = {CONTROL_BACKLOG_MAX, WORLD_BACKLOG_MAX, MOTION_PLAIN_MAX};
    if (outbox_backlog(outbox, channel) > limits[channel]) {
        outbox->channels[channel].size = before;
        outbox->overflowed |= channel != CHANNEL_MOTION;
    }
}

void outbox_send_on(Outbox *outbox, Channel channel, const Message *message) {
    if (outbox_accepts(outbox, message->type)) {
        drop_taken(outbox, channel);
        size_t before = outbox->channels[channel].size;
        message_encode(message, &outbox->channels[channel]);
        keep_within_limit(outbox, channel, before);
    }
}

void outbox_send_encoded(Outbox *outbox, MessageType type, Bytes encoded, bool can_wait) {
    Channel channel = message_spec(type)->channel;
    if (outbox_accepts(outbox, type)) {
        drop_taken(outbox, channel);
        size_t before = outbox->channels[channel].size;
        buffer_append(&outbox->channels[channel], encoded.data, encoded.size);
        outbox->patient[channel] += can_wait ? encoded.size : 0;
        keep_within_limit(outbox, channel, before);
    }
}

bool outbox_can_wait(const Outbox *outbox) {
    size_t patient = outbox->patient[CHANNEL_CONTROL] + outbox->patient[CHANNEL_WORLD];
    return patient && patient == outbox_backlog(outbox, CHANNEL_CONTROL) +
                                     outbox_backlog(outbox, CHANNEL_WORLD);
}

void outbox_send(Outbox *outbox, const Message *message) {
    outbox_send_on(outbox, message_spec(message->type)->channel, message);
}

void outbox_hurry(Outbox *outbox) {
    if (outbox->hurried_list) {
        list_append(outbox->hurried_list, &outbox->hurried);
    }
}

bool outbox_has_room_to_spare(const Outbox *outbox) {
    return outbox_backlog(outbox, CHANNEL_CONTROL) < CONTROL_BACKLOG_MAX / 4;
}

Bytes outbox_take(Outbox *outbox, Channel channel, size_t most) {
    drop_taken(outbox, channel);
    outbox->patient[channel] = 0;
    Buffer *buffer = &outbox->channels[channel];
    size_t size = MIN_OF(outbox_backlog(outbox, channel), most);
    if (size == 0) {
        if (buffer->size == 0 && buffer->capacity > KEPT_CAPACITY_MAX) {
            buffer_free(buffer);
        }
        return (Bytes){0};
    }
    outbox->taken[channel] += size;
    return (Bytes){buffer->data + outbox->taken[channel] - size, size};
}

void outbox_free(Outbox *outbox) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        buffer_free(&outbox->channels[channel]);
    }
    list_remove(&outbox->hurried);
    *outbox = (Outbox){0};
}

static bool admit(const Inbox *inbox, Channel channel, const Message *message, Error *error) {
    const MessageSpec *spec = message_spec(message->type);
    if (channel != spec->channel && !(channel == CHANNEL_WORLD && spec->also_on_world)) {
        return FAIL(error, "%s belongs on channel %d, not %d", spec->name, spec->channel, channel);
    }
    if (!(spec->phases & inbox->phase)) {
        return FAIL(error, "%s may not be sent in this direction, or at this time", spec->name);
    }
    return inbox->receive(inbox->context, message, error);
}

bool inbox_receive(Inbox *inbox, Channel channel, Bytes plain, Error *error) {
    Buffer *partial = &inbox->partial[channel];
    bool continues = partial->size > 0;
    if (continues) {
        buffer_append(partial, plain.data, plain.size);
    }
    Bytes rest = continues ? buffer_bytes(partial) : plain;
    /* A newer server may say things that a client does not know; a client says only what the server
     * has a feature for. */
    bool skips_unknown = inbox->phase >= CLIENT_WAITING;
    for (DecodeResult result = DECODE_OK; rest.size && result != DECODE_INCOMPLETE;) {
        Message message;
        size_t before = rest.size;
        result = message_decode(&rest, &message, error);
        if ((result == DECODE_INCOMPLETE ? rest.size : before - rest.size) > inbox->message_max) {
            return FAIL(error, "a message may have at most %zu bytes", inbox->message_max);
        }
        if (result == DECODE_INVALID || (result == DECODE_UNKNOWN_TYPE && !skips_unknown) ||
            (result == DECODE_OK && !admit(inbox, channel, &message, error))) {
            return false;
        }
    }
    if (continues) {
        buffer_drop_front(partial, partial->size - rest.size);
    } else {
        buffer_append(partial, rest.data, rest.size);
    }
    return channel != CHANNEL_MOTION || rest.size == 0 ||
           FAIL(error, "a motion packet must hold whole messages");
}

void inbox_free(Inbox *inbox) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        buffer_free(&inbox->partial[channel]);
    }
}
