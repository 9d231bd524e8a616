/* The two datagrams by which anyone may ask a server about itself. docs/protocol.md has the bytes.
 */
#pragma once

#include "base/bytes.h"

/* A request is padded to this, and no reply is larger, so a forged sender gains nothing. */
enum { STATUS_REQUEST_SIZE = 256, STATUS_NAME_MAX = 64 };

typedef struct {
    int protocol, players, max_players;
    char version[32], name[STATUS_NAME_MAX + 1];
} Status;

/* The reply repeats the request's `token`. */
void status_write_request(uint64_t token, Buffer *out);
bool status_read_request(Bytes datagram, uint64_t *token);
void status_write_reply(const Status *status, uint64_t token, Buffer *out);
bool status_read_reply(Bytes datagram, uint64_t token, Status *status);
