#include "server/net/web/stream.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static ssize_t of_socket(ssize_t result) {
    return result > 0 ? result : result < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

/* A wish to shake hands again ends the connection, like any alert. */
static ssize_t of_tls(ssize_t result) {
    return result > 0                                                   ? result
           : result == GNUTLS_E_AGAIN || result == GNUTLS_E_INTERRUPTED ? 0
                                                                        : -1;
}

ssize_t stream_read(Stream *stream, uint8_t *out, size_t capacity) {
    return stream->tls ? of_tls(gnutls_record_recv(stream->tls, out, capacity))
                       : of_socket(recv(stream->socket, out, capacity, 0));
}

ssize_t stream_write(Stream *stream, Bytes bytes) {
    if (!stream->tls) {
        return of_socket(send(stream->socket, bytes.data, bytes.size, MSG_NOSIGNAL));
    }
    bytes = stream->holds_record ? (Bytes){0} : bytes;
    ssize_t written = of_tls(gnutls_record_send(stream->tls, bytes.data, bytes.size));
    stream->holds_record = written == 0;
    return written;
}

bool stream_queue_init(StreamQueue *queue) {
    memory_check_status(uv_mutex_init(&queue->mutex));
    queue->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return queue->bell >= 0;
}

void stream_queue_free(StreamQueue *queue) {
    uv_mutex_destroy(&queue->mutex);
    (void)close(queue->bell); /* it holds nothing, and may be -1 */
}

void stream_queue_ring(StreamQueue *queue) {
    (void)eventfd_write(queue->bell, 1); /* fails only if it has rung already */
}

void stream_queue_push(StreamQueue *queue, Stream *stream) {
    uv_mutex_lock(&queue->mutex);
    list_append(&queue->streams, &stream->link);
    uv_mutex_unlock(&queue->mutex);
    stream_queue_ring(queue);
}

Stream *stream_queue_take(StreamQueue *queue) {
    (void)eventfd_read(queue->bell, &(eventfd_t){0}); /* fails if it has not rung */
    uv_mutex_lock(&queue->mutex);
    ListLink *link = queue->streams.first ? list_take_first(&queue->streams) : NULL;
    uv_mutex_unlock(&queue->mutex);
    return link ? LIST_OWNER(link, Stream, link) : NULL;
}
