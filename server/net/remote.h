/* A connection as the loop thread has it: its session, and how much may be sent to it. */
#pragma once

#include "server/net/budget.h"
#include "server/net/packet_queue.h"
#include "server/stream/session.h"

typedef struct {
    Session *session; /* NULL in a place that is free */
    PacketQueue *to_endpoint;
    ConnectionId id;
    Budget budget;
    size_t packet_max;
    bool held_back;          /* more would have been sent, but for the budget */
    uint64_t caught_up_tick; /* the last in which nothing was left to wait */
} Remote;

/* Any packet about a connection but its opening and its closing. */
void remote_take(Remote *remote, const Packet *packet, Bytes contents);
/* Writes what the budget allows. If it `gathers`, messages that can wait do so for a few ticks, or
 * until others go. False once it has closed the connection. */
bool remote_send(Remote *remote, bool gathers);
