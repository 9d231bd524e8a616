/* The web port's listening socket. */
#pragma once

#include <sys/socket.h>

#include "base/os/ip_address.h"

/* Listens at the address; at 0.0.0.0 or ::, on all of IPv4 and of IPv6, if the machine has that.
 * Gives the port that 0 picked. Returns the socket, or -1 with errno set. */
int listener_open(IpAddress address, int *port);
IpAddress socket_address(const struct sockaddr_storage *socket);
/* The address at which others are likeliest to reach a socket that listens at this one. */
IpAddress listener_public_address(IpAddress address);
