/* Following a transfer. A second client joins the destination while the first plays on. */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

bool journey_start(HamletClient *client, const TransferMessage *transfer) {
    Journey *journey = &client->journey;
    if (transfer->key.size != KEY_SIZE) {
        return false;
    }
    if (journey->next) { /* one at a time */
        return true;
    }
    memcpy(journey->world, transfer->world, sizeof journey->world);
    Message arrive = {MESSAGE_ARRIVE, .hello.ticket = transfer->ticket};
    memcpy(arrive.hello.name, journey->name, sizeof journey->name);
    journey->next = client_greeting_with(arrive);
    journey->next->journey.is_unclaimed = true;
    client_open(journey->next, transfer->host, (int)transfer->port, journey->secret,
                transfer->key.data);
    if (journey->cache_path) { /* without it, more is sent */
        (void)hamlet_use_cache(journey->next, journey->cache_path, journey->cache_mib);
    }
    return true;
}

void journey_poll(HamletClient *client) {
    Journey *journey = &client->journey;
    /* One that nobody has followed yet waits with its own journey, so that no chain can grow. */
    if (!journey->next || journey->is_unclaimed) {
        return;
    }
    int32_t state = hamlet_poll(journey->next, 0);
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

HamletClient *hamlet_follow(HamletClient *client) {
    if (!client || !client->journey.has_arrived) {
        return client;
    }
    HamletClient *next = client->journey.next;
    client->journey.next = NULL;
    next->journey.is_unclaimed = false;
    hamlet_close(client);
    return next;
}
