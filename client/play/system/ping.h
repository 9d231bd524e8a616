/* Asks a server about itself. Nothing here waits, not even for the look-up of a name. */
#pragma once

#include "protocol/wire/address.h"
#include "protocol/wire/status.h"

typedef enum { PING_WAITING, PING_DONE, PING_UNKNOWN_HOST, PING_NO_ANSWER } PingState;

typedef struct {
    PingState state;
    char host[HOST_SIZE]; /* as hamlet_connect takes it without waiting */
    Status status;
    int round_trip_ms;
} PingResult;

typedef struct Ping Ping;

/* With port 0 it only finds the host, anew each time; a page, which leaves that to the browser, is
 * then done at once, with the host as it was given. Never NULL. */
Ping *ping_start(const char *host, int port);
/* It does not stay PING_WAITING for ever. */
PingResult ping_result(const Ping *ping);
/* At any time. With NULL it does nothing. */
void ping_free(Ping *ping);
