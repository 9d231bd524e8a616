/* What the server's messages do to a client. */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

HamletEvent *client_add_event(HamletClient *client, int32_t type, const char *name,
                              const char *text) {
    ARRAY_PUSH(&client->events, (HamletEvent){.type = type, .block = -1});
    HamletEvent *event = &client->events.items[client->events.count - 1];
    memcpy(event->name, name, strlen(name));
    memcpy(event->text, text, strlen(text));
    return event;
}

void client_chunk_changed(void *context, ChunkPos position, bool mesh) {
    HamletEvent *event =
        client_add_event(context, mesh ? HAMLET_MESH_CHANGED : HAMLET_BLOCKS_CHANGED, "", "");
    event->x = position.x;
    event->z = position.z;
}

static void add_verdict(HamletClient *client, const Message *message) {
    const VerdictMessage *verdict = &message->verdict;
    HamletEvent *event = client_add_event(client, HAMLET_VERDICT, verdict->error, verdict->text);
    text_print(event->detail, sizeof event->detail, "%s", verdict->detail);
    if (!verdict->saving) {
        foresight_drop(&client->prediction.foresight, message->request);
    }
    client->is_admitted |= message->request == HAMLET_JOIN_REQUEST;
    event->request = message->request;
    event->saving = verdict->saving;
    event->x = (int32_t)verdict->x;
    event->y = (int32_t)verdict->y;
    event->z = (int32_t)verdict->z;
    event->block = (int32_t)verdict->block;
}

static bool take_welcome(HamletClient *client, const WelcomeMessage *welcome) {
    client->status.player = (int32_t)welcome->player;
    client->status.max_view = (int32_t)MIN_OF(welcome->max_view, REPLICA_VIEW_MAX);
    client->link.inbox.phase = CLIENT_PLAYING;
    return replica_welcome(&client->replica, welcome);
}

static bool take_player(HamletClient *client, const Message *message) {
    const char *known = others_name(&client->others, (uint32_t)message->player.player);
    bool joined = message->type == MESSAGE_JOINED;
    const char *name = joined || !known ? message->player.name : known;
    client_add_event(client, joined ? HAMLET_PLAYER_JOINED : HAMLET_PLAYER_LEFT, name, "")->player =
        (int32_t)message->player.player;
    return others_apply(&client->others, message, 0);
}

static void keep_answer(Answer answers[HAMLET_ANSWERS_KEPT], const Message *message) {
    free(answers[HAMLET_ANSWERS_KEPT - 1].json);
    memmove(answers + 1, answers, (HAMLET_ANSWERS_KEPT - 1) * sizeof *answers);
    answers[0] = (Answer){message->request,
                          text_copy_part((const char *)message->guide.data, message->guide.size)};
}

static bool take(HamletClient *client, const Message *message) {
    Space space = replica_space(&client->replica);
    switch (message->type) {
    case MESSAGE_WELCOME:
        return take_welcome(client, &message->welcome);
    case MESSAGE_KICKED:
        memcpy(client->link.code, message->verdict.error, sizeof client->link.code);
        error_set(&client->link.error, "%s", message->verdict.text);
        return false;
    case MESSAGE_VERDICT:
        add_verdict(client, message);
        return true;
    case MESSAGE_SAVED:
        foresight_arrived(&client->prediction.foresight, message->request);
        foresight_acknowledged(&client->prediction.foresight, client->prediction.acknowledged);
        client_add_event(client, HAMLET_SAVED, "", "")->request = message->request;
        return true;
    case MESSAGE_SYNCED:
        client->status.unreadable = (int32_t)message->unreadable;
        client_add_event(client, HAMLET_SYNCED, "", "")->request = message->request;
        return true;
    case MESSAGE_CHAT:
        client_add_event(client, HAMLET_CHAT, message->chat.from, message->chat.text);
        return true;
    case MESSAGE_JOINED:
    case MESSAGE_LEFT:
        return take_player(client, message);
    case MESSAGE_ENTITIES:
        return others_apply(&client->others, message, enet_time_get());
    case MESSAGE_INVENTORY:
    case MESSAGE_WINDOW:
        client_add_event(client, HAMLET_SLOTS_CHANGED, "", "");
        return belongings_apply(&client->belongings, message, client->replica.items.count,
                                enet_time_get());
    case MESSAGE_GUIDE:
        keep_answer(client->answers, message);
        return true;
    case MESSAGE_TRANSFER:
        return journey_start(client, &message->transfer);
    case MESSAGE_WITHDRAWN:
        return true;
    case MESSAGE_TIME:
        client->status.time_of_day = (int32_t)message->time_of_day;
        client->time_told_ms = enet_time_get();
        return true;
    case MESSAGE_STATE:
        prediction_correct(&client->prediction, message, &space);
        return true;
    default:
        client->status.chunks_received += message->type == MESSAGE_CHUNK;
        client->status.meshes_received += message->type == MESSAGE_MESH;
        return replica_apply(&client->replica, message);
    }
}

bool client_receive(void *context, const Message *message, Error *error) {
    HamletClient *client = context;
    Message whole = *message;
    if (!cache_receive(&client->cache, &whole) || !take(client, &whole)) {
        return FAIL(error, "the server sent a damaged %s", message_spec(message->type)->name);
    }
    return client->replica.memory <= REPLICA_MEMORY_MAX ||
           FAIL(error, "the server sent over %d MiB of chunks and meshes",
                REPLICA_MEMORY_MAX >> 20);
}
