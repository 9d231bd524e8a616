/* The client's end of the wire: the handshake and encryption, over any transport. */
#pragma once

#include "client/lib/platform.h"
#include "protocol/wire/handshake.h"
#include "protocol/wire/mailbox.h"

typedef struct {
    Platform platform;
    void *peer; /* NULL once it is closed */
    bool connected;
    Handshake handshake;
    Cipher cipher;
    bool has_pin;
    uint8_t pin[KEY_SIZE];
    Inbox inbox;
    Outbox outbox; /* waits for the handshake */
    Buffer scratch;
    int64_t bytes_received;
    ShortText code;
    Error error;
} Link;

/* The link is zeroed but for its platform and inbox. `pin` may be NULL. */
void link_open(Link *link, const char *host, int port, const uint8_t secret[KEY_SIZE],
               const uint8_t *pin);
/* Closes it with a reason, unless it has one. Not from within the inbox's `receive`. */
void link_fail(Link *link, const char *code, const char *text);
void link_free(Link *link);

void link_flush(Link *link);
/* Handles one event of the transport. False if none came in time, or, without `reads`, if none was
 * left from the last reading. */
bool link_receive(Link *link, bool reads, uint32_t timeout_ms);
