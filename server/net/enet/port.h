/* The sockets of the game's UDP port: one for each network thread at each of the machine's
 * addresses. The kernel gives all of a client's datagrams to the same one.
 *
 * ENet cannot choose the address that a wildcard socket answers from, and clients drop an answer
 * from another than they asked. So the wildcard socket only notices addresses that have no sockets
 * yet, such as a floating one that has just come. */
#pragma once

#include <netinet/in.h>
#include <stdatomic.h>

#include "server/content/settings.h"

enum { PORT_ADDRESSES_MAX = 64 };

typedef struct {
    int number, threads;
    int wildcard; /* or -1 */
    /* It only grows, and what it counts does not change, so any thread may read that. */
    _Atomic int address_count;
    struct {
        in_addr_t address;
        int sockets[NETWORK_THREADS_MAX];
    } addresses[PORT_ADDRESSES_MAX];
    bool has_warned;
} UdpPort;

/* Fails if the port is in use, even by another Hamlet. Close it either way. */
bool udp_port_open(UdpPort *port, in_addr_t address, const Settings *settings, Error *error);
/* When the wildcard socket is readable, on one thread. Its datagrams are lost, and their senders
 * repeat them. */
void udp_port_notice_addresses(UdpPort *port);
void udp_port_close(UdpPort *port);
