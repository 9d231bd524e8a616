/* A client's life: connecting, sending and receiving, and closing. */
#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

enum { EVENTS_WAITING_MAX = 1024, PACKETS_PER_POLL = 256, SERVER_MESSAGE_MAX = 17 << 20 };

HamletClient *client_greeting_with(Platform platform, Message greeting) {
    HamletClient *client = NEW(HamletClient);
    client->replica = (Replica){.changed = client_chunk_changed, .context = client};
    client->link.platform = platform;
    client->link.inbox = (Inbox){CLIENT_WAITING, SERVER_MESSAGE_MAX, client_receive, client};
    memcpy(client->transfer.name, greeting.hello.name, sizeof greeting.hello.name);
    greeting.hello.features = FEATURES_KNOWN;
    send_request(client, greeting);
    return client;
}

HamletClient *client_create(Platform platform, const char *name) {
    Message hello = {MESSAGE_HELLO};
    text_print(hello.hello.name, sizeof hello.hello.name, "%s", name);
    return client_greeting_with(platform, hello);
}

void client_open(HamletClient *client, const char *host, int port, const uint8_t *secret,
                 const uint8_t *server_key) {
    text_print(client->host, sizeof client->host, "%s", host);
    client->port = port;
    memcpy(client->transfer.secret, secret, KEY_SIZE);
    link_open(&client->link, host, port, secret, server_key);
}

HamletClient *client_connect(Platform platform, const char *host, int32_t port, const char *name,
                             const uint8_t *secret_key, const uint8_t *server_key) {
    HamletClient *client = client_create(platform, text_or_empty(name));
    if (!player_name_is_valid(text_or_empty(name))) {
        link_fail(&client->link, "bad_name", PLAYER_NAME_RULE);
    } else if (!secret_key) {
        link_fail(&client->link, "bad_key", "the player's secret key is missing");
    } else {
        client_open(client, text_or_empty(host), port, secret_key, server_key);
    }
    return client;
}

HamletClient *hamlet_connect(const char *host, int32_t port, const char *name,
                             const uint8_t *secret_key, const uint8_t *server_key) {
    return client_connect(default_platform, host, port, name, secret_key, server_key);
}

int32_t hamlet_use_cache(HamletClient *client, const char *path, int32_t max_mib) {
    if (handshake_done(&client->link.handshake) ||
        !cache_file_open(&client->cache.file, text_or_empty(path), max_mib)) {
        return 0;
    }
    free(client->transfer.cache_path);
    client->transfer.cache_path = text_copy(path);
    client->transfer.cache_mib = max_mib;
    return 1;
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
    hamlet_close(client->transfer.next);
    free(client->transfer.cache_path);
    buffer_free(&client->transfer.asked.ticket);
    sodium_memzero(client->transfer.secret, KEY_SIZE);
    link_free(&client->link);
    replica_free(&client->replica);
    client_free_far(client);
    free(client->effects.ring);
    client_assets_free(&client->assets);
    cache_free(&client->cache);
    others_free(&client->others);
    fauna_free(&client->fauna);
    ARRAY_FREE(&client->events);
    ARRAY_FREE(&client->chat_texts);
    for (size_t i = 0; i < COUNT_OF(client->screens.panels); i++) {
        free(client->screens.panels[i]);
    }
    for (size_t i = 0; i < HAMLET_ANSWERS_KEPT; i++) {
        free(client->answers[i].json);
    }
    free(client);
}

static void send_inputs(HamletClient *client) {
    prediction_send(&client->prediction, &client->link.outbox);
    client->inputs_sent_ms = client_now_ms(client);
}

void client_exchange(HamletClient *client, int32_t timeout_ms) {
    /* The last inputs before a pause have no later packet to repeat them. */
    if (client_now_ms(client) - client->inputs_sent_ms > 2 * HAMLET_STEP_MS) {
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
}

void hamlet_step(HamletClient *client, int32_t buttons, double yaw, double pitch) {
    if (client_state(client) == HAMLET_PLAYING) {
        Space space = replica_space(&client->replica);
        prediction_step(
            &client->prediction,
            (Input){(uint8_t)(client->belongings.mode == MODE_CREATIVE ? buttons
                                                                       : buttons & ~BUTTON_FLY),
                    look_of_degrees(yaw, pitch)},
            !(buttons & HAMLET_UNAIDED), &space);
        send_inputs(client);
    }
}
