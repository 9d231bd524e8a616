/* What comes in from a client: its limits, and where each message goes. */
#include "server/game/players/movement.h"
#include "server/stream/requests.h"

enum { PACKET_COST = 64 }; /* so that empty packets are not free */

/* An honest client sends up to 20 inputs and 80 requests a second, in under 20 KiB. */
static const Rate message_rate = {1000, 200, TICKS_PER_SECOND};
static const Rate byte_rate = {512 << 10, 64 << 10, TICKS_PER_SECOND};

static void spend(Session *session, uint64_t messages, uint64_t bytes) {
    uint64_t now = session->hub->sim->real_tick;
    if (!allowance_spend(&session->messages, message_rate, now, messages) ||
        !allowance_spend(&session->bytes, byte_rate, now, bytes)) {
        session_end(session,
                    verdict_refusal("too_fast", "a client may send %d messages and %d KiB a second",
                                    (int)message_rate.count, (int)(byte_rate.count >> 10)));
    }
}

void session_charge(Session *session, size_t size) {
    spend(session, 1, size);
}

static bool take_inputs(Session *session, const Message *message, Error *error) {
    SentInput inputs[INPUTS_PER_MESSAGE_MAX];
    size_t count = 0;
    Reader reader = {message->inputs.inputs};
    while (reader.rest.size && !reader.failed && count < COUNT_OF(inputs)) {
        inputs[count++] = input_decode(&reader);
    }
    if (!reader_finished(&reader) || message->inputs.first + (int64_t)count - 1 > COUNTER_MAX) {
        return FAIL(error, "inputs: each is %d bytes, with a pitch from -%d to %d", INPUT_BYTES,
                    QUARTER_TURN, QUARTER_TURN);
    }
    movement_queue_inputs(session->player, message->inputs.first, inputs, count);
    return true;
}

static bool take_offer(Session *session, const Message *message, Error *error) {
    return offered_take(&session->offered, &message->offer, &session->outbox, error);
}

static bool take_id(Session *session, const Message *message, Error *error) {
    bool rises = message->request > session->last_request;
    session->last_request = message->request;
    return rises ||
           FAIL(error, "%s: request ids must rise, from 1", message_spec(message->type)->name);
}

static bool take_greeting(Session *session, const Message *message, Error *error) {
    bool is_valid = take_id(session, message, error);
    if (is_valid) {
        session_greet(session, message);
    }
    return is_valid;
}

static bool take_request(Session *session, const Message *message, Error *error) {
    bool is_valid = take_id(session, message, error);
    if (is_valid && !requests_add(session, message)) {
        session_end(session, verdict_refusal("too_fast", "more than %d requests were waiting",
                                             REQUESTS_WAITING_MAX));
    }
    return is_valid;
}

static bool take_command(Session *session, const Message *message, Error *error) {
    return take_id(session, message, error) && console_take_command(session, message, error);
}

/* Those that do not wait their turn. The others are in the table of requests.c. */
static bool (*const takers[MESSAGE_TYPE_LIMIT])(Session *, const Message *, Error *) = {
    [MESSAGE_HELLO] = take_greeting,        [MESSAGE_CLAIM] = take_greeting,
    [MESSAGE_ARRIVE] = take_greeting,       [MESSAGE_INPUTS] = take_inputs,
    [MESSAGE_OFFER] = take_offer,           [MESSAGE_COMMAND] = take_command,
    [MESSAGE_FETCH] = downloads_take_fetch,
};

bool session_handles(MessageType type) {
    return takers[type] || requests_handle(type);
}

static bool receive(void *context, const Message *message, Error *error) {
    Session *session = context;
    spend(session, 1, 0);
    if (session->ended) {
        return true;
    }
    if (!session_handles(message->type)) {
        return FAIL(error, "%s: this server does not answer it", message_spec(message->type)->name);
    }
    if (session->player) {
        list_append(&session->hub->heard, &session->heard);
    }
    return (takers[message->type] ? takers[message->type] : take_request)(session, message, error);
}

Session *session_create(Hub *hub, const uint8_t key[PLAYER_KEY_SIZE], IpAddress address) {
    Session *session = NEW(Session);
    session->hub = hub;
    memcpy(session->key, key, PLAYER_KEY_SIZE);
    session->address = address;
    session->inbox = (Inbox){SERVER_GREETING, CLIENT_MESSAGE_MAX, receive, session};
    session->view = (View){&hub->watchers, &session->outbox, &session->offered};
    return session;
}

void sessions_prefetch_to_receive(Session *const *sessions, int count) {
    for (int i = 0; i < count; i++) {
        memory_prefetch(sessions[i], offsetof(Session, state_serial));
    }
    for (int i = 0; i < count; i++) {
        player_prefetch(sessions[i]->player);
    }
}

void session_receive(Session *session, Channel channel, Bytes plain) {
    Error error;
    spend(session, 0, plain.size + PACKET_COST);
    if (!session->ended && !inbox_receive(&session->inbox, channel, plain, &error)) {
        session_end(session, verdict_refusal("bad_message", "%s", error.message));
    }
}
