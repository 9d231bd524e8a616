/* One direction of a connection, as ENet presents it. Reliable channels are cut anywhere and keep
 * their order, and a loss there is a longer delay. A lost or overtaken motion packet is gone. */
#pragma once

#include "base/array.h"
#include "protocol/wire/mailbox.h"

typedef struct {
    int64_t due;
    Buffer bytes;
} Packet;

/* A zeroed one is empty, and perfect. Times are in passes of the server's loop. */
typedef struct {
    int delay_max, loss_percent;
    ARRAY(Packet) channels[CHANNEL_COUNT];
    Buffer arrived;
} Route;

/* Empties the outbox. Returns how many packets were lost. */
int route_send(Route *route, Outbox *outbox, int64_t now, uint64_t *random);
/* The channel's next packet that is due, which lasts until the next call; or no bytes. */
Bytes route_receive(Route *route, Channel channel, int64_t now);
void route_free(Route *route);
