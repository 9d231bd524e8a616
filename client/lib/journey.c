/* Polling, which follows transfers: a second client joins the destination while the first plays on.
 */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

static void set_out(HamletClient *client) {
    Journey *journey = &client->journey;
    Destination *to = &journey->asked;
    Message arrive = {MESSAGE_ARRIVE, .hello.ticket = buffer_bytes(&to->ticket)};
    memcpy(arrive.hello.name, journey->name, sizeof journey->name);
    text_print(arrive.hello.language, sizeof arrive.hello.language, "%s", journey->language.text);
    journey->next = client_greeting_with(client->link.platform, arrive);
    journey->next->journey.language = journey->language;
    bool by_page = to->page[0] && client->link.platform.transport->takes_pages;
    client_open(journey->next, by_page ? to->page : to->host, to->port, journey->secret, to->key);
    if (journey->cache_path) { /* without it, more is sent */
        (void)hamlet_use_cache(journey->next, journey->cache_path, journey->cache_mib);
    }
    buffer_free(&to->ticket);
    to->port = 0;
}

/* A transfer that the second client is given waits until it is followed, so no chain can grow. */
static void poll_next(HamletClient *client) {
    Journey *journey = &client->journey;
    client_exchange(journey->next, 0);
    int32_t state = client_state(journey->next);
    if (journey->has_arrived) {
        return;
    }
    journey->has_arrived = state == HAMLET_PLAYING && journey->next->is_admitted;
    if (journey->has_arrived || state == HAMLET_CLOSED) {
        HamletEvent *event =
            client_add_event(client, HAMLET_TRANSFER, hamlet_error(journey->next), "");
        text_print(event->text, sizeof event->text, "%s", hamlet_error_text(journey->next));
        text_print(event->detail, sizeof event->detail, "%s", journey->world);
    }
    if (state == HAMLET_CLOSED) {
        hamlet_close(journey->next);
        journey->next = NULL;
    }
}

int32_t hamlet_poll(HamletClient *client, int32_t timeout_ms) {
    client_exchange(client, timeout_ms);
    if (client->journey.asked.port) {
        set_out(client);
    }
    if (client->journey.next) {
        poll_next(client);
    }
    return client_state(client);
}

HamletClient *hamlet_follow(HamletClient *client) {
    if (!client || !client->journey.has_arrived) {
        return client;
    }
    HamletClient *next = client->journey.next;
    client->journey.next = NULL;
    hamlet_close(client);
    return next;
}
