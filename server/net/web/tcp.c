#include "server/net/web/tcp.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "server/net/connection.h"
#include "server/net/web/websocket.h"
#include "server/report/log.h"

enum {
    READ_SIZE =
        16 << 10, /* a whole record of TLS, so that none is left where epoll cannot see it */
    READS_AT_ONCE = 4,
    CROWD_SERVICE_MS = 10,
    CHECK_MS = 500,
    SILENCE_MS = 15000,
    BYTES_AFTER_CLOSE_MAX = 256 << 10,
    KEPT_CAPACITY_MAX = 4096,
};

typedef struct {
    Transport transport;
    Connections *all;
    Handover *lent, *returned;
    _Atomic uint64_t *count;
    int epoll; /* of the peers' sockets, and of the bell of `lent` with a NULL pointer */
    struct epoll_event *events;
    uv_poll_t readable;
    uv_timer_t timer;
    List peers, unflushed;
    uint64_t checked_ms, deaf_ms; /* when it last could not read */
} Tcp;

typedef struct {
    WebSocket socket; /* first, for its callbacks */
    Tcp *tcp;
    Stream *stream;
    Connection *connection;
    ListLink link, unflushed;
    bool waits_to_write;
    size_t bytes_after_close;
} Peer;

static uint64_t now_ms(const Tcp *tcp) {
    return uv_now(tcp->all->loop);
}

static void flush_soon(Peer *peer) {
    if (!peer->unflushed.list) {
        list_append(&peer->tcp->unflushed, &peer->unflushed);
    }
}

static bool watch(Peer *peer, int operation) {
    struct epoll_event event = {EPOLLIN | (peer->waits_to_write ? EPOLLOUT : 0), {.ptr = peer}};
    return epoll_ctl(peer->tcp->epoll, operation, peer->stream->socket, &event) == 0;
}

/* False once the connection is over. */
static bool write_some(Peer *peer) {
    Buffer *output = &peer->socket.output;
    websocket_ask_receipt(&peer->socket, now_ms(peer->tcp));
    ssize_t written = 1;
    while (output->size && (written = stream_write(peer->stream, buffer_bytes(output))) > 0) {
        peer->tcp->all->bytes_sent += (uint64_t)written;
        buffer_drop_front(output, (size_t)written);
    }
    if (!output->size && output->capacity > KEPT_CAPACITY_MAX) {
        buffer_free(output);
    }
    /* To close at once, with something unread, could destroy the last words on their way. */
    if (!output->size && peer->socket.is_closing) {
        (void)shutdown(peer->stream->socket, SHUT_WR); /* a failure shows in the next read */
    }
    bool waited = peer->waits_to_write;
    peer->waits_to_write = output->size > 0;
    return written >= 0 && (waited == peer->waits_to_write || watch(peer, EPOLL_CTL_MOD));
}

static uint8_t *send_packet(void *context, Channel channel, size_t size, bool tracked) {
    Peer *peer = context;
    flush_soon(peer);
    return websocket_send(&peer->socket, channel, size, tracked, now_ms(peer->tcp));
}

static void close_peer(void *context, Refusal refusal) {
    Peer *peer = context;
    websocket_close(&peer->socket, refusal);
    flush_soon(peer);
}

static void drop_peer(void *context, Refusal refusal) {
    Peer *peer = context;
    if (refusal != REFUSAL_NONE) {
        websocket_close(&peer->socket, refusal);
        (void)write_some(peer); /* it is only a try */
    }
    (void)watch(peer, EPOLL_CTL_DEL); /* fails only for one that was never added */
    handover_push(peer->tcp->returned, &peer->stream->link);
    (*peer->tcp->count)--;
    list_remove(&peer->link);
    list_remove(&peer->unflushed);
    websocket_free(&peer->socket);
    free(peer);
}

static void on_packet(WebSocket *socket, Channel channel, Bytes packet) {
    connection_receive(((Peer *)socket)->connection, channel, packet);
}

static void on_delivered(WebSocket *socket, size_t size, uint32_t round_trip_ms) {
    connection_delivered(((Peer *)socket)->connection, size, round_trip_ms);
}

static void accept_stream(Tcp *tcp, Stream *stream) {
    Peer *peer = NEW(Peer);
    *peer = (Peer){{on_packet, on_delivered}, tcp, stream};
    (*tcp->count)++;
    list_append(&tcp->peers, &peer->link);
    websocket_open(&peer->socket, stream->opening.accept, now_ms(tcp));
    flush_soon(peer);
    /* The HTTP library sets both as it likes. Without them, packets only go later. */
    (void)setsockopt(stream->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    (void)setsockopt(stream->socket, IPPROTO_TCP, TCP_CORK, &(int){0}, sizeof(int));
    if (watch(peer, EPOLL_CTL_ADD)) {
        peer->connection = connection_open(tcp->all, &tcp->transport, peer, stream->client,
                                           stream->opening.version);
    }
    if (!peer->connection) {
        drop_peer(peer, REFUSAL_TOO_FAST);
    } else if (stream->opening.is_foreign) {
        connection_mark_foreign(peer->connection);
    }
}

static void take_bytes(Peer *peer, Bytes bytes) {
    WebSocket *socket = &peer->socket;
    peer->tcp->all->bytes_received += bytes.size;
    if (socket->is_closing) {
        peer->bytes_after_close += bytes.size;
        return;
    }
    websocket_receive(socket, bytes, now_ms(peer->tcp));
    flush_soon(peer);
    if (socket->fault) {
        log_refusal(ip_text(peer->stream->client).text, socket->fault);
    }
    if (socket->is_closing) {
        connection_close(peer->connection, REFUSAL_NONE);
    }
}

/* False once the connection is over. */
static bool read_some(Peer *peer) {
    uint8_t bytes[READ_SIZE];
    ssize_t size = 0;
    for (int i = 0;
         i < READS_AT_ONCE && (size = stream_read(peer->stream, bytes, sizeof bytes)) > 0; i++) {
        take_bytes(peer, (Bytes){bytes, (size_t)size});
        if (!peer->stream->tls) { /* which gives one record at a time */
            break;
        }
    }
    return size >= 0 && peer->bytes_after_close <= BYTES_AFTER_CLOSE_MAX;
}

/* Ends the silent, and has the idle pinged. */
static void check_peers(Tcp *tcp) {
    uint64_t now = tcp->checked_ms = now_ms(tcp);
    for (ListLink *link = tcp->peers.first; link; link = link->next) {
        Peer *peer = LIST_OWNER(link, Peer, link);
        if (MIN_OF(receipts_silence_ms(&peer->socket.receipts, now), now - tcp->deaf_ms) >=
            SILENCE_MS) {
            connection_close(peer->connection, REFUSAL_TOO_SLOW);
        }
        flush_soon(peer);
    }
}

static void service(Tcp *tcp) {
    int count = epoll_wait(tcp->epoll, tcp->events, (int)tcp->all->quota->capacity + 1, 0);
    for (const struct epoll_event *event = tcp->events; event < tcp->events + count; event++) {
        Peer *peer = event->data.ptr;
        if (!connections_may_read(tcp->all)) { /* what is not read waits in the kernel */
            tcp->deaf_ms = now_ms(tcp);
        } else if (!peer) {
            for (Stream *stream; (stream = stream_take(tcp->lent));) {
                accept_stream(tcp, stream);
            }
        } else if (event->events != EPOLLOUT && !read_some(peer)) {
            connection_destroy(peer->connection);
        } else if (event->events & EPOLLOUT) {
            flush_soon(peer);
        }
    }
    connections_publish(tcp->all);
    if (now_ms(tcp) - tcp->checked_ms >= CHECK_MS) {
        check_peers(tcp);
    }
}

static void on_timer(uv_timer_t *timer) {
    service(timer->data);
}

static void on_readable(uv_poll_t *readable, int status, int events) {
    (void)status, (void)events;
    service(readable->data);
}

/* To be woken for each packet costs more than the packet, so in a crowd the timer alone reads.
 * libuv refuses these calls only for a handle that is closing. */
static void choose_pace(Tcp *tcp) {
    bool polls =
        (tcp->all->quota->count < CROWD || !tcp->peers.first) && connections_may_read(tcp->all);
    if (polls != (uv_is_active((uv_handle_t *)&tcp->readable) != 0)) {
        (void)(polls ? uv_poll_start(&tcp->readable, UV_READABLE, on_readable)
                     : uv_poll_stop(&tcp->readable));
    }
    uint64_t period_ms = polls ? CHECK_MS : CROWD_SERVICE_MS;
    if (uv_timer_get_repeat(&tcp->timer) != period_ms) {
        (void)uv_timer_start(&tcp->timer, on_timer, period_ms, period_ms);
    }
}

static void flush(Transport *transport) {
    Tcp *tcp = (Tcp *)transport;
    while (tcp->unflushed.first) {
        Peer *peer = LIST_OWNER(list_take_first(&tcp->unflushed), Peer, unflushed);
        if (!write_some(peer)) {
            connection_destroy(peer->connection);
        }
    }
    choose_pace(tcp);
}

static bool start(Transport *transport, Connections *all, Error *error) {
    Tcp *tcp = (Tcp *)transport;
    tcp->all = all;
    tcp->events = memory_zeroed(all->quota->capacity + 1, sizeof *tcp->events);
    tcp->readable.data = tcp->timer.data = tcp;
    tcp->epoll = epoll_create1(EPOLL_CLOEXEC);
    bool has_epoll = tcp->epoll >= 0 && epoll_ctl(tcp->epoll, EPOLL_CTL_ADD, tcp->lent->bell,
                                                  &(struct epoll_event){EPOLLIN}) == 0;
    int result = has_epoll ? uv_timer_init(all->loop, &tcp->timer) : uv_translate_sys_error(errno);
    result = result ? result : uv_poll_init(all->loop, &tcp->readable, tcp->epoll);
    return result == 0 || FAIL(error, "cannot watch the web port: %s", uv_strerror(result));
}

static void destroy(Transport *transport) {
    Tcp *tcp = (Tcp *)transport;
    (void)close(tcp->epoll); /* it holds nothing, and may be -1 */
    free(tcp->events);
    free(tcp);
}

Transport *tcp_create(Handover *lent, Handover *returned, _Atomic uint64_t *count) {
    Tcp *tcp = NEW(Tcp);
    *tcp = (Tcp){{start, flush, NULL, destroy, send_packet, close_peer, drop_peer, "websocket"},
                 .lent = lent,
                 returned,
                 count,
                 .epoll = -1};
    return &tcp->transport;
}
