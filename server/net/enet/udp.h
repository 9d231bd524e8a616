/* The transport on the game's UDP port: ENet, over IPv4, and the status ping. */
#pragma once

#include "base/options.h"
#include "server/content/settings.h"
#include "server/net/transport.h"

/* Whether udp_listen would accept the settings. It opens no socket. */
bool udp_check_settings(const Settings *settings, Error *error);
/* Takes the port, for up to `capacity` peers, and gives a transport for each of the settings'
 * network threads. Nobody is answered until they are started. */
ExitStatus udp_listen(const Settings *settings, size_t capacity,
                      Transport *transports[NETWORK_THREADS_MAX], int *port, Error *error);
