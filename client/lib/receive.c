/* What the server's messages do to a client. */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

void client_chunk_changed(void *context, ChunkPos position, bool mesh) {
    HamletEvent *event =
        client_add_event(context, mesh ? HAMLET_MESH_CHANGED : HAMLET_BLOCKS_CHANGED, "", "");
    event->x = position.x;
    event->z = position.z;
}

static bool take_verdict(HamletClient *client, const Message *message) {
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
    return true;
}

static bool take_welcome(HamletClient *client, const Message *message) {
    const WelcomeMessage *welcome = &message->welcome;
    client->status.player = (int32_t)welcome->player;
    client->status.max_view = (int32_t)MIN_OF(welcome->max_view, REPLICA_VIEW_MAX);
    client->status.max_horizon = (int32_t)MIN_OF(welcome->max_horizon, HORIZON_MAX);
    client->link.inbox.phase = CLIENT_PLAYING;
    outbox_set_features(&client->link.outbox, welcome->features);
    client_assets_welcome(&client->assets, welcome);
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

static bool take_guide(HamletClient *client, const Message *message) {
    Answer *answers = client->answers;
    free(answers[HAMLET_ANSWERS_KEPT - 1].json);
    memmove(answers + 1, answers, (HAMLET_ANSWERS_KEPT - 1) * sizeof *answers);
    answers[0] = (Answer){message->request,
                          text_copy_part((const char *)message->guide.data, message->guide.size)};
    return true;
}

static bool take_kicked(HamletClient *client, const Message *message) {
    memcpy(client->link.code, message->verdict.error, sizeof client->link.code);
    error_set(&client->link.error, "%s", message->verdict.text);
    return false;
}

static bool take_saved(HamletClient *client, const Message *message) {
    foresight_arrived(&client->prediction.foresight, message->request);
    foresight_acknowledged(&client->prediction.foresight, client->prediction.acknowledged);
    client_add_event(client, HAMLET_SAVED, "", "")->request = message->request;
    return true;
}

static bool take_synced(HamletClient *client, const Message *message) {
    client->status.unreadable = (int32_t)message->unreadable;
    client_add_event(client, HAMLET_SYNCED, "", "")->request = message->request;
    return true;
}

static bool take_far_synced(HamletClient *client, const Message *message) {
    client_add_event(client, HAMLET_FAR_SYNCED, "", "")->request = message->request;
    return true;
}

static bool take_chat(HamletClient *client, const Message *message) {
    RichText text;
    if (!rich_text_join(&text, bytes_of_text(message->chat.text), message->chat.spans, false)) {
        return false;
    }
    ARRAY_PUSH(&client->chat_texts, text);
    client_add_event(client, HAMLET_CHAT, message->chat.from, message->chat.text);
    return true;
}

static bool take_entities(HamletClient *client, const Message *message) {
    return others_apply(&client->others, message, client_now_ms(client));
}

static bool take_fauna(HamletClient *client, const Message *message) {
    return fauna_apply(&client->fauna, message, client_now_ms(client)) &&
           (message->type != MESSAGE_CREATURES ||
            others_take_outfits(&client->others, message->creatures.outfits,
                                client->replica.items.count, client_now_ms(client)));
}

static bool take_slots(HamletClient *client, const Message *message) {
    client_add_event(client, HAMLET_SLOTS_CHANGED, "", "");
    return belongings_apply(&client->belongings, message, client->replica.items.count,
                            client_now_ms(client));
}

static bool take_vitals(HamletClient *client, const Message *message) {
    Belongings *own = &client->belongings;
    Stack before[ARMOUR_SLOTS];
    memcpy(before, own->worn, sizeof before);
    bool is_sound = belongings_apply_vitals(own, &message->vitals, client->replica.items.count);
    if (memcmp(before, own->worn, sizeof before) != 0) {
        client_add_event(client, HAMLET_SLOTS_CHANGED, "", "");
    }
    return is_sound;
}

static bool take_transfer(HamletClient *client, const Message *message) {
    const TransferMessage *told = &message->transfer;
    Transfer *transfer = &client->transfer;
    PageUrl page = {""};
    Error unused;
    if (told->key.size != KEY_SIZE ||
        (told->page[0] && !page_url_parse(told->page, &page, &unused))) {
        return false;
    }
    if (!transfer->next && !transfer->asked.port) { /* one at a time */
        memcpy(transfer->world, told->world, sizeof transfer->world);
        transfer->asked.port = (int)told->port;
        memcpy(transfer->asked.host, told->host, sizeof told->host);
        memcpy(transfer->asked.page, page.text, sizeof page.text);
        memcpy(transfer->asked.key, told->key.data, KEY_SIZE);
        buffer_append(&transfer->asked.ticket, told->ticket.data, told->ticket.size);
    }
    return true;
}

/* For what concerns the cache alone, which has seen it by now. */
static bool take_nothing(HamletClient *client, const Message *message) {
    (void)client;
    (void)message;
    return true;
}

static bool take_time(HamletClient *client, const Message *message) {
    client->status.time_of_day = (int32_t)message->time_of_day;
    client->time_told_ms = client_now_ms(client);
    return true;
}

static bool take_state(HamletClient *client, const Message *message) {
    Space space = replica_space(&client->replica);
    prediction_correct(&client->prediction, message, &space);
    return true;
}

static bool take_asset(HamletClient *client, const Message *message) {
    return client_assets_take_part(&client->assets, &client->cache, &message->asset);
}

static bool take_border(HamletClient *client, const Message *message) {
    client->border = message->border;
    return true;
}

static bool take_land(HamletClient *client, const Message *message) {
    client->status.chunks_received += message->type == MESSAGE_CHUNK;
    client->status.meshes_received += message->type == MESSAGE_MESH;
    return replica_apply(&client->replica, message);
}

/* False if the message is damaged, or ends the connection. */
typedef bool Handler(HamletClient *client, const Message *message);

static Handler *const handlers[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_WELCOME] = take_welcome,     [MESSAGE_KICKED] = take_kicked,
    [MESSAGE_VERDICT] = take_verdict,     [MESSAGE_SAVED] = take_saved,
    [MESSAGE_SYNCED] = take_synced,       [MESSAGE_CHAT] = take_chat,
    [MESSAGE_JOINED] = take_player,       [MESSAGE_LEFT] = take_player,
    [MESSAGE_STATE] = take_state,         [MESSAGE_ENTITIES] = take_entities,
    [MESSAGE_CHUNK] = take_land,          [MESSAGE_DELTA] = take_land,
    [MESSAGE_MACHINES] = take_land,       [MESSAGE_MESH] = take_land,
    [MESSAGE_MESH_MARKER] = take_land,    [MESSAGE_UNLOAD] = take_land,
    [MESSAGE_TIME] = take_time,           [MESSAGE_DROPS] = take_land,
    [MESSAGE_SIGNS] = take_land,          [MESSAGE_INVENTORY] = take_slots,
    [MESSAGE_WINDOW] = take_slots,        [MESSAGE_GUIDE] = take_guide,
    [MESSAGE_CACHED] = take_land, /* which the cache has made a chunk or a mesh */
    [MESSAGE_WITHDRAWN] = take_nothing,   [MESSAGE_TRANSFER] = take_transfer,
    [MESSAGE_ASSET] = take_asset,         [MESSAGE_WORKING] = take_land,
    [MESSAGE_BORDER] = take_border,       [MESSAGE_KINDS] = take_fauna,
    [MESSAGE_CREATURES] = take_fauna,     [MESSAGE_TRADES] = client_take_trades,
    [MESSAGE_VITALS] = take_vitals,       [MESSAGE_FORM] = client_take_form,
    [MESSAGE_HUD] = client_take_hud,      [MESSAGE_TITLE] = client_take_title,
    [MESSAGE_SOUND] = client_take_effect, [MESSAGE_PARTICLES] = client_take_effect,
    [MESSAGE_FAR] = client_take_far,      [MESSAGE_FAR_SYNCED] = take_far_synced,
};

bool client_handles(MessageType type) {
    return handlers[type] != NULL;
}

bool client_receive(void *context, const Message *message, Error *error) {
    HamletClient *client = context;
    Message whole = *message;
    if (!client_handles(message->type) || client->skips[message->type]) {
        return true; /* as with one that this version does not know */
    }
    if (!cache_receive(&client->cache, &whole) || !handlers[whole.type](client, &whole)) {
        return FAIL(error, "the server sent a damaged %s", message_spec(message->type)->name);
    }
    return client->replica.memory <= REPLICA_MEMORY_MAX ||
           FAIL(error, "the server sent over %d MiB of chunks and meshes",
                REPLICA_MEMORY_MAX >> 20);
}
