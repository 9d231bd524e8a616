#include "tests/simulator/route.h"

#include <string.h>

#include "tests/simulator/chance.h"

int route_send(Route *route, Outbox *outbox, int64_t now, uint64_t *random) {
    int lost = 0;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        bool reliable = channel != CHANNEL_MOTION;
        while (outbox_backlog(outbox, channel)) {
            int most = reliable && one_in(random, 4) ? between(random, 1, 64) : PACKET_PLAIN_MAX;
            Bytes bytes = outbox_take(outbox, channel, (size_t)most);
            Packet packet = {now + between(random, 0, route->delay_max)};
            bool is_lost = between(random, 1, 100) <= route->loss_percent;
            lost += is_lost;
            packet.due += is_lost ? 2 * route->delay_max + 2 : 0;
            if (reliable || !is_lost) {
                buffer_append(&packet.bytes, bytes.data, bytes.size);
                ARRAY_PUSH(&route->channels[channel], packet);
            }
        }
    }
    return lost;
}

Bytes route_receive(Route *route, Channel channel, int64_t now) {
    Packet *packets = route->channels[channel].items;
    size_t *count = &route->channels[channel].count, at = 0;
    while (channel == CHANNEL_MOTION && at < *count && packets[at].due > now) {
        at++;
    }
    if (at == *count || packets[at].due > now) {
        return (Bytes){0};
    }
    for (size_t overtaken = 0; overtaken < at; overtaken++) {
        buffer_free(&packets[overtaken].bytes);
    }
    buffer_free(&route->arrived);
    route->arrived = packets[at].bytes;
    *count -= at + 1;
    memmove(packets, packets + at + 1, *count * sizeof *packets);
    return buffer_bytes(&route->arrived);
}

void route_free(Route *route) {
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        ARRAY_EACH (i, &route->channels[channel]) {
            buffer_free(&route->channels[channel].items[i].bytes);
        }
        ARRAY_FREE(&route->channels[channel]);
    }
    buffer_free(&route->arrived);
}
