#include "server/net/web/stream.h"

#include <errno.h>
#include <sys/socket.h>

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
