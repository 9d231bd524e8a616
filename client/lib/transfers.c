/* Polling, which follows transfers: a second client joins the destination while the first plays on.
 */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

static void set_out(HamletClient *client) {
    Transfer *transfer = &client->transfer;
    Destination *to = &transfer->asked;
    Message arrive = {MESSAGE_ARRIVE, .hello.ticket = buffer_bytes(&to->ticket)};
    memcpy(arrive.hello.name, transfer->name, sizeof transfer->name);
    text_print(arrive.hello.language, sizeof arrive.hello.language, "%s", transfer->language.text);
    transfer->next = client_greeting_with(client->link.platform, arrive);
    transfer->next->transfer.language = transfer->language;
    bool by_page = to->page[0] && client->link.platform.transport->takes_pages;
    client_open(transfer->next, by_page ? to->page : to->host, to->port, transfer->secret, to->key);
    if (transfer->cache_path) { /* without it, more is sent */
        (void)hamlet_use_cache(transfer->next, transfer->cache_path, transfer->cache_mib);
    }
    buffer_free(&to->ticket);
    to->port = 0;
}

/* A transfer that the second client is given waits until it is followed, so no chain can grow. */
static void poll_next(HamletClient *client) {
    Transfer *transfer = &client->transfer;
    client_exchange(transfer->next, 0);
    int32_t state = client_state(transfer->next);
    if (transfer->has_arrived) {
        return;
    }
    transfer->has_arrived = state == HAMLET_PLAYING && transfer->next->is_admitted;
    if (transfer->has_arrived || state == HAMLET_CLOSED) {
        HamletEvent *event =
            client_add_event(client, HAMLET_TRANSFER, hamlet_error(transfer->next), "");
        text_print(event->text, sizeof event->text, "%s", hamlet_error_text(transfer->next));
        text_print(event->detail, sizeof event->detail, "%s", transfer->world);
    }
    if (state == HAMLET_CLOSED) {
        hamlet_close(transfer->next);
        transfer->next = NULL;
    }
}

int32_t hamlet_poll(HamletClient *client, int32_t timeout_ms) {
    client_exchange(client, timeout_ms);
    if (client->transfer.asked.port) {
        set_out(client);
    }
    if (client->transfer.next) {
        poll_next(client);
    }
    return client_state(client);
}

HamletClient *hamlet_follow(HamletClient *client) {
    if (!client || !client->transfer.has_arrived) {
        return client;
    }
    HamletClient *next = client->transfer.next;
    client->transfer.next = NULL;
    hamlet_close(client);
    return next;
}
