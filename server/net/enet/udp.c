#include "server/net/enet/udp.h"

#include <arpa/inet.h>

#include "protocol/enet/tuning.h"
#include "protocol/wire/status.h"
#include "server/net/connection.h"
#include "server/net/enet/screen.h"
#include "server/report/log.h"

enum {
    HALF_OPEN_MS = 3000,
    SOCKET_BUFFER = 4 << 20,
    CLIENT_WAITING_DATA_MAX = 256 << 10,
    BUSY_SERVICE_MS = 10,
    IDLE_SERVICE_MS = 250,
    DATAGRAMS_PER_SERVICE = 256, /* ENet's own limit */
    SERVICES_AT_ONCE = 16,
};

/* A peer's `data` is its Connection. */
typedef struct {
    Transport transport;
    Connections *all;
    ENetHost *host;
    uv_poll_t readable;
    uv_timer_t timer;
    uint64_t *half_open_ms; /* of each peer: since when, or 0 */
    uint64_t swept_ms, hastened_ms;
    bool must_flush;
} Udp;

/* ENet gives its intercept no context, and a host has no pointer for its user. */
static Udp *bound;

static void packet_done(ENetPacket *packet) {
    const ENetPeer *peer = packet->userData;
    connection_delivered(peer->data, packet->dataLength, peer->roundTripTime);
}

/* ENet reads a packet's bytes only when it sends them. */
static uint8_t *send_packet(void *peer, Channel channel, size_t size, bool tracked) {
    ENetPacket *packet = memory_checked(
        enet_packet_create(NULL, size, channel == CHANNEL_MOTION ? 0 : ENET_PACKET_FLAG_RELIABLE));
    packet->userData = peer;
    packet->freeCallback = tracked ? packet_done : NULL;
    bound->must_flush = true;
    if (enet_peer_send(peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
        return NULL;
    }
    return packet->data;
}

static void close_peer(void *peer, Refusal refusal) {
    bound->must_flush = true;
    enet_peer_disconnect_later(peer, refusal);
}

static void drop_peer(void *context, Refusal refusal) {
    ENetPeer *peer = context;
    if (refusal != REFUSAL_NONE) {
        enet_peer_disconnect_now(peer, refusal);
    }
    enet_peer_reset(peer); /* frees its packets, whose callbacks use `data` */
    peer->data = NULL;
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    uint64_t token;
    if (status_read_request(datagram, &token)) {
        connections_ping(bound->all,
                         &(Ping){&bound->transport, ip_from_v4(host->receivedAddress.host),
                                 host->receivedAddress.port, token});
        return true;
    }
    return !datagram_is_harmless(datagram);
}

static void answer_ping(Transport *transport, const Ping *ping, Bytes reply) {
    const Udp *udp = (Udp *)transport;
    ENetAddress address = {ip_to_v4(ping->address), ping->port};
    ENetBuffer datagram = {.data = (void *)reply.data, .dataLength = reply.size};
    /* One that cannot be sent is as good as lost, and the asker repeats. */
    int sent = enet_socket_send(udp->host->socket, &address, &datagram, 1);
    udp->all->bytes_sent += (uint64_t)MAX_OF(sent, 0);
}

static void accept_peer(Udp *udp, ENetPeer *peer, uint32_t version) {
    peer_configure(peer);
    peer->data = connection_open(udp->all, &udp->transport, peer, ip_from_v4(peer->address.host),
                                 peer->channelCount == CHANNEL_COUNT ? version : 0);
    if (!peer->data) {
        drop_peer(peer, REFUSAL_TOO_FAST);
    }
}

static void handle(Udp *udp, const ENetEvent *event) {
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection) {
            connection_receive(connection, event->channelID,
                               (Bytes){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && connection) {
        connection_destroy(connection);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        accept_peer(udp, event->peer, event->data);
    }
}

/* ENet gives a half-open connection a peer for 31 s, unannounced. Returns how many are free. */
static size_t drop_half_open(Udp *udp, uint64_t until_ms, uint64_t now_ms) {
    size_t free_peers = 0;
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        ENetPeer *peer = &udp->host->peers[i];
        uint64_t *since_ms = &udp->half_open_ms[i];
        *since_ms = peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ? 0
                    : *since_ms                                          ? *since_ms
                                                                         : now_ms;
        if (*since_ms && *since_ms <= until_ms) {
            enet_peer_reset(peer);
            *since_ms = 0;
        }
        free_peers += peer->state == ENET_PEER_STATE_DISCONNECTED;
    }
    return free_peers;
}

/* Keeps some of ENet's peers free, at the cost first of the half-open and then of the unjoined. */
static void sweep(Udp *udp, uint64_t now_ms) {
    size_t free_peers = 0;
    for (uint64_t age_ms = HALF_OPEN_MS; age_ms >= SWEEP_MS && free_peers < FREE_PLACES_MIN;
         age_ms /= 2) {
        free_peers = drop_half_open(udp, now_ms - MIN_OF(age_ms, now_ms), now_ms);
    }
    connections_make_room(udp->all, &udp->transport,
                          FREE_PLACES_MIN - MIN_OF(free_peers, FREE_PLACES_MIN));
}

static void hasten_recovery(ENetHost *host) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->data) {
            peer_hasten_recovery(peer);
        }
    }
}

/* Returns whether more may be waiting. */
static bool receive_some(Udp *udp) {
    enet_uint32 before = udp->host->totalReceivedPackets;
    ENetEvent event;
    /* A failure is about one datagram, such as an oversize one, and never about the socket. */
    int result = enet_host_service(udp->host, &event, 0);
    bool ended_early = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
    for (; result > 0; result = enet_host_check_events(udp->host, &event)) {
        handle(udp, &event);
    }
    connections_publish(udp->all);
    return ended_early || udp->host->totalReceivedPackets - before >= DATAGRAMS_PER_SERVICE;
}

static void service(Udp *udp) {
    uint64_t now_ms = uv_now(udp->all->loop);
    if (now_ms - udp->swept_ms >= SWEEP_MS) {
        udp->swept_ms = now_ms;
        sweep(udp, now_ms);
    }
    if (now_ms - udp->hastened_ms >= RECOVERY_PERIOD_MS) {
        udp->hastened_ms = now_ms;
        hasten_recovery(udp->host);
    }
    /* What is not read waits in the kernel, which drops what does not fit. */
    for (int round = 0;
         round < SERVICES_AT_ONCE && connections_may_read(udp->all) && receive_some(udp); round++) {
    }
}

static void on_timer(uv_timer_t *timer) {
    service(timer->data);
}

static void on_readable(uv_poll_t *readable, int status, int events) {
    (void)status;
    (void)events;
    service(readable->data);
}

/* A service call scans every peer, so in a crowd the timer alone makes them. libuv refuses these
 * calls only for a handle that is closing. */
static void choose_pace(Udp *udp) {
    uint64_t period_ms = udp->all->count ? BUSY_SERVICE_MS : IDLE_SERVICE_MS;
    if (uv_timer_get_repeat(&udp->timer) != period_ms) {
        (void)uv_timer_start(&udp->timer, on_timer, period_ms, period_ms);
    }
    bool polls = udp->all->count < CROWD && connections_may_read(udp->all);
    if (polls != (uv_is_active((uv_handle_t *)&udp->readable) != 0)) {
        (void)(polls ? uv_poll_start(&udp->readable, UV_READABLE, on_readable)
                     : uv_poll_stop(&udp->readable));
    }
}

static void flush(Transport *transport) {
    Udp *udp = (Udp *)transport;
    if (udp->must_flush) {
        udp->must_flush = false;
        enet_host_flush(udp->host);
    }
    /* ENet's own counts wrap at 4 GiB. */
    udp->all->bytes_sent += udp->host->totalSentData;
    udp->all->bytes_received += udp->host->totalReceivedData;
    udp->host->totalSentData = udp->host->totalReceivedData = 0;
    choose_pace(udp);
}

static bool start(Transport *transport, Connections *all, Error *error) {
    Udp *udp = (Udp *)transport;
    udp->all = all;
    udp->host->duplicatePeers = all->per_address_max; /* so that the half-open count too */
    udp->readable.data = udp->timer.data = udp;
    int result = uv_timer_init(all->loop, &udp->timer);
    result = result ? result : uv_poll_init_socket(all->loop, &udp->readable, udp->host->socket);
    return result == 0 || FAIL(error, "cannot watch the UDP port: %s", uv_strerror(result));
}

static void destroy(Transport *transport) {
    Udp *udp = (Udp *)transport;
    enet_host_destroy(udp->host);
    enet_deinitialize();
    free(udp->half_open_ms);
    free(udp);
    bound = NULL;
}

static bool read_address(const Settings *settings, ENetAddress *address, Error *error) {
    *address = (ENetAddress){.port = (enet_uint16)settings->port};
    return inet_pton(AF_INET, settings->bind, &address->host) == 1 ||
           FAIL(error, "bind: wanted an IPv4 address such as 0.0.0.0, got \"%.80s\"",
                settings->bind);
}

bool udp_check_settings(const Settings *settings, Error *error) {
    return read_address(settings, &(ENetAddress){0}, error);
}

static bool widen_buffers(ENetSocket socket, int max_players) {
    int granted = 0;
    if (enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER) != 0 ||
        getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted}) != 0) {
        return false;
    }
    if (granted < SOCKET_BUFFER) {
        log_line(max_players > 200 ? LOG_WARNING : LOG_INFO,
                 "the kernel limits the socket's buffer to %d KiB; for hundreds of players, set "
                 "net.core.rmem_max and net.core.wmem_max to %d",
                 granted / 2048, SOCKET_BUFFER);
    }
    return true;
}

ExitStatus udp_listen(const Settings *settings, size_t capacity, Transport **transport, int *port,
                      Error *error) {
    ENetAddress address;
    if (!read_address(settings, &address, error)) {
        return EXIT_USAGE;
    }
    size_t peers = MIN_OF(capacity, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(&address, peers, CHANNEL_COUNT, 0, 0) : NULL;
    if (!host || !widen_buffers(host->socket, settings->max_players)) {
        error_set(error, "cannot listen on %s:%d: %s", settings->bind, settings->port,
                  strerror(errno));
        enet_host_destroy(host);
        return EXIT_FAILED;
    }
    host->maximumPacketSize = cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX);
    host->maximumWaitingData = CLIENT_WAITING_DATA_MAX;
    host->intercept = intercept;
    bound = NEW(Udp);
    *bound = (Udp){{start, flush, answer_ping, destroy, send_packet, close_peer, drop_peer, "udp"},
                   .host = host,
                   .half_open_ms = memory_zeroed(peers, sizeof(uint64_t))};
    *transport = &bound->transport;
    *port = host->address.port;
    return EXIT_DONE;
}
