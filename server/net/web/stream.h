/* A connection that has asked for a WebSocket, and how it passes between threads. The HTTP thread
 * owns its socket and TLS session, and touches neither while it has lent them. */
#pragma once

#include <gnutls/gnutls.h>

#include "server/net/web/handover.h"
#include "server/net/web/routes.h"

typedef struct {
    ListLink link;
    int socket;
    gnutls_session_t tls; /* or NULL */
    bool holds_record;    /* TLS has taken bytes that it could not send yet */
    IpAddress client;
    Opening opening;
} Stream;

/* Both return a count, 0 if they would have to wait, or -1 once the connection is over. */
ssize_t stream_read(Stream *stream, uint8_t *out, size_t capacity);
/* What was not taken must be offered again. */
ssize_t stream_write(Stream *stream, Bytes bytes);

/* NULL once it is empty. */
static inline Stream *stream_take(Handover *queue) {
    ListLink *link = handover_take(queue);
    return link ? LIST_OWNER(link, Stream, link) : NULL;
}
