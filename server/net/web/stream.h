/* A connection that has asked for a WebSocket, and how it passes between threads. The HTTP thread
 * owns its socket and TLS session, and touches neither while it has lent them. */
#pragma once

#include <gnutls/gnutls.h>
#include <uv.h>

#include "base/list.h"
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

/* From one thread to one other. Its bound is that on sockets. */
typedef struct {
    uv_mutex_t mutex;
    List streams;
    int bell; /* readable while there may be some */
} StreamQueue;

/* False with errno set. It is to be freed either way. */
bool stream_queue_init(StreamQueue *queue);
void stream_queue_free(StreamQueue *queue);
void stream_queue_push(StreamQueue *queue, Stream *stream);
/* Wakes the reader. */
void stream_queue_ring(StreamQueue *queue);
/* NULL once it is empty. */
Stream *stream_queue_take(StreamQueue *queue);
