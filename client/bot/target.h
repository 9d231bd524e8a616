/* Where the bot joins: over UDP, or as a browser does, over a WebSocket without TLS. */
#pragma once

#include "client/identity/identity.h"
#include "client/lib/hamlet.h"

typedef struct {
    Identity identity;
    PageUrl page; /* empty for UDP */
} Target;

/* HOST[:PORT] or ws://HOST[:PORT][/PATH]. */
bool target_parse(Target *target, const char *address, Error *error);
/* The target must outlive the client. */
HamletClient *target_connect(Target *target, const char *name, const uint8_t *secret);
