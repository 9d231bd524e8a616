/* A client's life. */
#include "client/lib/client.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"

enum { EVENTS_WAITING_MAX = 1024, PACKETS_PER_POLL = 256, SERVER_MESSAGE_MAX = 17 << 20 };

#define SAME(ours, theirs) ((int)(ours) == (int)(theirs))
_Static_assert(SAME(HAMLET_KEY_SIZE, KEY_SIZE) && SAME(HAMLET_STEP_MS, 1000 / TICKS_PER_SECOND) &&
                   SAME(HAMLET_DAY_TICKS, DAY_TICKS) && SAME(HAMLET_WEST, FACE_WEST) &&
                   SAME(HAMLET_DOWN, FACE_DOWN) && SAME(HAMLET_CREATIVE, MODE_CREATIVE) &&
                   SAME(HAMLET_LEFT, BUTTON_LEFT) && SAME(HAMLET_JUMP, BUTTON_JUMP) &&
                   SAME(HAMLET_FLY, BUTTON_FLY) && SAME(HAMLET_HOTBAR_SLOTS, HOTBAR_SLOTS) &&
                   SAME(HAMLET_FUEL_SLOT, INVENTORY_SLOTS + FUEL_SLOT),
               "the header's numbers are passed on as the protocol's");
_Static_assert(sizeof(HamletEvent){0}.name >= sizeof(ShortText) &&
                   sizeof(HamletEvent){0}.text >= sizeof(LongText),
               "an event has room for a message's texts");

static int32_t state_of(const HamletClient *client) {
    return client->link.code[0]                         ? HAMLET_CLOSED
           : client->link.inbox.phase == CLIENT_PLAYING ? HAMLET_PLAYING
                                                        : HAMLET_CONNECTING;
}

Space client_space(const HamletClient *client, BlockOverride overrides[FORESEEN_MAX]) {
    return foresight_space(&client->prediction.foresight, replica_space(&client->replica),
                           client->prediction.last + 1, overrides);
}

int64_t send_request(HamletClient *client, Message message) {
    Error unused;
    message.request = client->last_request + 1;
    message.input = client->prediction.last;
    if ((message_spec(message.type)->phases != SERVER_GREETING &&
         state_of(client) != HAMLET_PLAYING) ||
        !message_check(&message, &unused)) {
        return 0;
    }
    outbox_send(&client->link.outbox, &message);
    return ++client->last_request;
}

HamletClient *client_greeting_with(Message greeting) {
    HamletClient *client = NEW(HamletClient);
    client->replica = (Replica){.changed = client_chunk_changed, .context = client};
    client->link.inbox = (Inbox){CLIENT_WAITING, SERVER_MESSAGE_MAX, client_receive, client};
    memcpy(client->journey.name, greeting.hello.name, sizeof greeting.hello.name);
    send_request(client, greeting);
    return client;
}

HamletClient *client_create(const char *name) {
    Message hello = {MESSAGE_HELLO};
    text_print(hello.hello.name, sizeof hello.hello.name, "%s", name);
    return client_greeting_with(hello);
}

void client_open(HamletClient *client, const char *host, int port, const uint8_t *secret,
                 const uint8_t *server_key) {
    memcpy(client->journey.secret, secret, KEY_SIZE);
    link_open(&client->link, host, port, secret, server_key);
}

HamletClient *hamlet_connect(const char *host, int32_t port, const char *name,
                             const uint8_t *secret_key, const uint8_t *server_key) {
    HamletClient *client = client_create(text_or_empty(name));
    if (!player_name_is_valid(text_or_empty(name))) {
        link_fail(&client->link, "bad_name", PLAYER_NAME_RULE);
    } else if (!secret_key) {
        link_fail(&client->link, "bad_key", "the player's secret key is missing");
    } else {
        client_open(client, text_or_empty(host), port, secret_key, server_key);
    }
    return client;
}

int32_t hamlet_use_cache(HamletClient *client, const char *path, int32_t max_mib) {
    if (handshake_done(&client->link.handshake) ||
        !cache_file_open(&client->cache.file, text_or_empty(path), max_mib)) {
        return 0;
    }
    free(client->journey.cache_path);
    client->journey.cache_path = text_copy(path);
    client->journey.cache_mib = max_mib;
    return 1;
}

void client_offer_view(HamletClient *client) {
    if (client->prediction.serial) {
        cache_follow(&client->cache,
                     chunk_containing(cell_containing(client->prediction.motion.feet)),
                     &client->replica, enet_time_get(), &client->link.outbox);
    }
}

static void flush(HamletClient *client) {
    const uint8_t *server_key = hamlet_server_key(client);
    if (server_key) {
        cache_greet(&client->cache, server_key, &client->link.outbox);
        client_offer_view(client);
    }
    link_flush(&client->link);
}

void hamlet_close(HamletClient *client) {
    if (!client) {
        return;
    }
    hamlet_close(client->journey.next);
    free(client->journey.cache_path);
    sodium_memzero(client->journey.secret, KEY_SIZE);
    link_free(&client->link);
    replica_free(&client->replica);
    cache_free(&client->cache);
    others_free(&client->others);
    ARRAY_FREE(&client->events);
    for (size_t i = 0; i < HAMLET_ANSWERS_KEPT; i++) {
        free(client->answers[i].json);
    }
    free(client);
}

static void send_inputs(HamletClient *client) {
    prediction_send(&client->prediction, &client->link.outbox);
    client->inputs_sent_ms = enet_time_get();
}

int32_t hamlet_poll(HamletClient *client, int32_t timeout_ms) {
    /* The last inputs before a pause have no later packet to repeat them. */
    if (enet_time_get() - client->inputs_sent_ms > 2 * HAMLET_STEP_MS) {
        send_inputs(client);
    }
    flush(client);
    int packets = 0;
    while (packets < PACKETS_PER_POLL && client->events.count < EVENTS_WAITING_MAX &&
           link_receive(&client->link, packets == 0, (uint32_t)MAX_OF(timeout_ms, 0))) {
        packets++;
    }
    if (packets) {
        flush(client);
    }
    journey_poll(client);
    return state_of(client);
}

int32_t hamlet_next_event(HamletClient *client, HamletEvent *event) {
    if (client->events.count == 0) {
        return 0;
    }
    *event = client->events.items[client->events_taken++];
    if (client->events_taken == client->events.count) {
        client->events_taken = 0;
        ARRAY_FREE(&client->events);
    }
    return 1;
}

int64_t hamlet_socket(const HamletClient *client) {
    return client->link.host ? (int64_t)client->link.host->socket : -1;
}

const char *hamlet_error(const HamletClient *client) {
    return client ? client->link.code : "";
}

const char *hamlet_error_text(const HamletClient *client) {
    return client ? client->link.error.message : "";
}

const uint8_t *hamlet_server_key(const HamletClient *client) {
    return handshake_done(&client->link.handshake) ? client->link.handshake.remote : NULL;
}

void hamlet_status(const HamletClient *client, HamletStatus *status) {
    *status = client->status;
    status->bytes_received = client->link.bytes_received;
    status->mode = (int32_t)client->belongings.mode;
    status->selected = client->belongings.selected;
    status->corrections = client->prediction.corrections;
    status->block_chunks = (int32_t)client->replica.chunks.count;
    status->mesh_chunks = (int32_t)client->replica.meshes.count;
    uint32_t ticks_since = (enet_time_get() - client->time_told_ms) / HAMLET_STEP_MS;
    status->time_of_day = (int32_t)((status->time_of_day + ticks_since) % DAY_TICKS);
    status->round_trip_ms = client->link.peer ? (int32_t)client->link.peer->roundTripTime : 0;
}

void hamlet_step(HamletClient *client, int32_t buttons, double yaw, double pitch) {
    if (state_of(client) == HAMLET_PLAYING) {
        Space space = replica_space(&client->replica);
        prediction_step(
            &client->prediction,
            (Input){(uint8_t)(client->belongings.mode == MODE_CREATIVE ? buttons
                                                                       : buttons & ~BUTTON_FLY),
                    look_of_degrees(yaw, pitch)},
            &space);
        send_inputs(client);
    }
}
