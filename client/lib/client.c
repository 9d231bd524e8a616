/* What the rest of the library needs of a client, and what can be asked about its connection. */
#include "client/lib/client.h"

#include <string.h>

#define SAME(ours, theirs) ((int)(ours) == (int)(theirs))
_Static_assert(SAME(HAMLET_KEY_SIZE, KEY_SIZE) && SAME(HAMLET_STEP_MS, 1000 / TICKS_PER_SECOND) &&
                   SAME(HAMLET_DAY_TICKS, DAY_TICKS) && SAME(HAMLET_WEST, FACE_WEST) &&
                   SAME(HAMLET_DOWN, FACE_DOWN) && SAME(HAMLET_CREATIVE, MODE_CREATIVE) &&
                   SAME(HAMLET_LEFT, BUTTON_LEFT) && SAME(HAMLET_JUMP, BUTTON_JUMP) &&
                   SAME(HAMLET_FLY, BUTTON_FLY) && SAME(HAMLET_HOTBAR_SLOTS, HOTBAR_SLOTS) &&
                   SAME(HAMLET_HEALTH_MAX, HEALTH_MAX) && SAME(HAMLET_FOOD_MAX, FOOD_MAX) &&
                   SAME(HAMLET_AIR_MAX, AIR_MAX) && SAME(HAMLET_ARMOUR_SLOTS, ARMOUR_SLOTS) &&
                   SAME(HAMLET_FUEL_SLOT, INVENTORY_SLOTS + FUEL_SLOT),
               "the header's numbers are passed on as the protocol's");
_Static_assert(sizeof(HamletEvent){0}.name >= sizeof(ShortText) &&
                   sizeof(HamletEvent){0}.text >= sizeof(LongText),
               "an event has room for a message's texts");

int32_t client_state(const HamletClient *client) {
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
         client_state(client) != HAMLET_PLAYING) ||
        !outbox_accepts(&client->link.outbox, message.type) || !message_check(&message, &unused)) {
        return 0;
    }
    outbox_send(&client->link.outbox, &message);
    return ++client->last_request;
}

HamletEvent *client_add_event(HamletClient *client, int32_t type, const char *name,
                              const char *text) {
    ARRAY_PUSH(&client->events, (HamletEvent){.type = type, .block = -1});
    HamletEvent *event = &client->events.items[client->events.count - 1];
    memcpy(event->name, name, strlen(name));
    memcpy(event->text, text, strlen(text));
    return event;
}

void client_offer_view(HamletClient *client) {
    if (client->prediction.serial) {
        cache_follow(&client->cache,
                     chunk_containing(cell_containing(client->prediction.motion.feet)),
                     &client->replica, client_now_ms(client), &client->link.outbox);
    }
}

int32_t hamlet_next_event(HamletClient *client, HamletEvent *event) {
    if (client->events.count == 0) {
        return 0;
    }
    *event = client->events.items[client->events_taken++];
    if (event->type == HAMLET_CHAT) {
        client->event_text = client->chat_texts.items[client->chat_texts_taken++];
    } else {
        rich_text_join(&client->event_text, bytes_of_text(event->text), (Bytes){0}, false);
    }
    if (client->events_taken == client->events.count) {
        client->events_taken = client->chat_texts_taken = 0;
        ARRAY_FREE(&client->chat_texts);
        ARRAY_FREE(&client->events);
    }
    return 1;
}

int64_t hamlet_socket(const HamletClient *client) {
    const Link *link = &client->link;
    return link->peer ? link->platform.transport->descriptor(link->peer) : -1;
}

const char *hamlet_error(const HamletClient *client) {
    return client ? client->link.code : "";
}

const char *hamlet_error_text(const HamletClient *client) {
    return client ? client->link.error.message : "";
}

const char *hamlet_address(const HamletClient *client, int32_t *port) {
    *port = client->port;
    return client->host;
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
    uint32_t ticks_since = (client_now_ms(client) - client->time_told_ms) / HAMLET_STEP_MS;
    status->time_of_day = (int32_t)((status->time_of_day + ticks_since) % DAY_TICKS);
    const Link *link = &client->link;
    status->round_trip_ms =
        link->peer ? (int32_t)link->platform.transport->round_trip_ms(link->peer) : 0;
}
