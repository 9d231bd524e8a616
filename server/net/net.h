/* The network as the loop thread has it: a session for each connection to the port. */
#pragma once

#include "server/net/endpoint.h"
#include "server/stream/session.h"

/* By how much max_players may grow while serving. */
enum { PLAYERS_ADDED_MAX = 256 };

typedef struct Net Net;

/* Whether net_bind would accept the settings. It opens no socket. */
bool net_check_settings(const Settings *settings, Error *error);
/* Takes the port, and answers nobody yet. A process has one at a time. */
ExitStatus net_bind(const Settings *settings, Net **net, Error *error);
const Endpoint *net_endpoint(const Net *net);
/* `wake` asks for a call of net_receive. */
bool net_start(Net *net, Hub *hub, const KeyPair *key, Wake wake, Error *error);

/* Hands the sessions what has arrived. */
void net_receive(Net *net);
/* Sends what is waiting. Call before the loop sleeps. */
void net_send(Net *net);

/* Tells every client that the server is stopping, and admits no more. */
void net_stop(Net *net);
/* Destroys every session, without a word to the clients. Takes NULL too. */
void net_destroy(Net *net);
