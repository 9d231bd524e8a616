/* A connection as the loop thread has it: its session, and how much may be sent to it. */
#pragma once

#include "server/net/budget.h"
#include "server/net/packet_queue.h"
#include "server/stream/session.h"

typedef struct {
    Session *session; /* NULL in a place that is free */
    ConnectionId id;
    Budget budget;
    bool held_back; /* more would have been sent, but for the budget */
} Remote;

/* Any packet about a connection but its opening and its closing. */
void remote_take(Remote *remote, const Packet *packet, Bytes contents);
/* Writes what the budget allows. False once it has closed the connection. */
bool remote_send(Remote *remote, PacketQueue *to_endpoint);
