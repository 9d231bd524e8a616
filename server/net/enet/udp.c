#include "server/net/enet/udp.h"

#include <arpa/inet.h>

#include "protocol/enet/tuning.h"
#include "protocol/wire/status.h"
#include "server/net/connection.h"
#include "server/net/enet/port.h"
#include "server/net/enet/screen.h"

enum {
    HALF_OPEN_MS = 3000,
    CLIENT_WAITING_DATA_MAX = 256 << 10,
    BUSY_SERVICE_MS = 10,
    IDLE_SERVICE_MS = 250,
    DATAGRAMS_PER_SERVICE = 256, /* ENet's own limit */
    SERVICES_AT_ONCE = 16,
    /* A packet gives its budget back only once all of it has arrived. On a lossy path, one of many
     * fragments would nearly always wait for a resend. */
    UNFRAGMENTED_MAX =
        PEER_MTU - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment) - TAG_SIZE,
};

/* One socket. A peer's `data` is its Connection. */
typedef struct {
    ENetSocket socket;
    uv_poll_t readable;
    ENetHost *enet;         /* from the first datagram */
    uint64_t *half_open_ms; /* of each peer: since when, or 0 */
    uint64_t swept_ms, hastened_ms;
    bool has_peers;
} Host;

typedef struct {
    UdpPort port;
    int users;
} SharedPort;

/* One thread's part of the port. */
typedef struct {
    Transport transport;
    Connections *all;
    SharedPort *shared;
    int thread;
    size_t peers_per_host;
    Host hosts[PORT_ADDRESSES_MAX], *hosts_end; /* as the port's addresses */
    uv_timer_t timer;
    uv_poll_t wildcard; /* the first thread's */
    bool must_flush;
} Udp;

/* ENet gives its callbacks no context, and a host has no pointer for its user. */
static _Thread_local Udp *own;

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
    own->must_flush = true;
    if (enet_peer_send(peer, channel, packet) != 0) {
        enet_packet_destroy(packet);
        return NULL;
    }
    return packet->data;
}

static void close_peer(void *peer, Refusal refusal) {
    own->must_flush = true;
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
        connections_ping(own->all, &(Ping){&own->transport, host->socket,
                                           ip_from_v4(host->receivedAddress.host),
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
    int sent = enet_socket_send(ping->socket, &address, &datagram, 1);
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
static size_t drop_half_open(Host *host, uint64_t until_ms, uint64_t now_ms) {
    size_t free_peers = 0;
    for (size_t i = 0; i < host->enet->peerCount; i++) {
        ENetPeer *peer = &host->enet->peers[i];
        uint64_t *since_ms = &host->half_open_ms[i];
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
static void sweep(Udp *udp, Host *host, uint64_t now_ms) {
    size_t free_peers = 0;
    for (uint64_t age_ms = HALF_OPEN_MS; age_ms >= SWEEP_MS && free_peers < FREE_PLACES_MIN;
         age_ms /= 2) {
        free_peers = drop_half_open(host, now_ms - MIN_OF(age_ms, now_ms), now_ms);
    }
    host->has_peers = free_peers < host->enet->peerCount;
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
static bool receive_some(Udp *udp, Host *host) {
    enet_uint32 before = host->enet->totalReceivedPackets;
    ENetEvent event;
    /* A failure is about one datagram, such as an oversize one, and never about the socket. */
    int result = enet_host_service(host->enet, &event, 0);
    bool ended_early = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
    for (; result > 0; result = enet_host_check_events(host->enet, &event)) {
        handle(udp, &event);
    }
    connections_publish(udp->all);
    enet_uint32 count = host->enet->totalReceivedPackets - before;
    host->has_peers |= count > 0; /* until the next sweep has looked */
    return ended_early || count >= DATAGRAMS_PER_SERVICE;
}

static void service(Udp *udp, Host *host) {
    uint64_t now_ms = uv_now(udp->all->loop);
    if (now_ms - host->swept_ms >= SWEEP_MS) {
        host->swept_ms = now_ms;
        sweep(udp, host, now_ms);
    }
    if (now_ms - host->hastened_ms >= RECOVERY_PERIOD_MS) {
        host->hastened_ms = now_ms;
        hasten_recovery(host->enet);
    }
    /* What is not read waits in the kernel, which drops what does not fit. */
    for (int round = 0;
         round < SERVICES_AT_ONCE && connections_may_read(udp->all) && receive_some(udp, host);
         round++) {
    }
}

static void on_timer(uv_timer_t *timer) {
    (void)timer;
    for (Host *host = own->hosts; host < own->hosts_end; host++) {
        if (host->has_peers) {
            service(own, host);
        }
    }
}

/* It fails while the process is out of descriptors. */
static bool create_enet(const Udp *udp, Host *host) {
    ENetHost *enet = host->enet = enet_host_create(NULL, udp->peers_per_host, CHANNEL_COUNT, 0, 0);
    if (enet) {
        enet_socket_destroy(enet->socket);
        enet->socket = host->socket;
        enet->maximumPacketSize = cipher_packet_size(CHANNEL_MOTION, PACKET_PLAIN_MAX);
        enet->maximumWaitingData = CLIENT_WAITING_DATA_MAX;
        enet->duplicatePeers = udp->all->quota->per_address_max; /* so the half-open count too */
        enet->intercept = intercept;
        host->half_open_ms = memory_zeroed(udp->peers_per_host, sizeof(uint64_t));
    }
    return enet != NULL;
}

static void on_readable(uv_poll_t *readable, int status, int events) {
    (void)status;
    (void)events;
    Host *host = readable->data;
    if (host->enet || create_enet(own, host)) {
        service(own, host);
    } else {
        (void)recv(host->socket, NULL, 0, 0); /* drops the datagram, which its sender repeats */
    }
}

static void on_wildcard(uv_poll_t *wildcard, int status, int events) {
    (void)wildcard;
    (void)status;
    (void)events;
    udp_port_notice_addresses(&own->shared->port);
}

/* What fails is tried again at the next flush. */
static void add_hosts(Udp *udp) {
    const UdpPort *port = &udp->shared->port;
    for (Host *host; (host = udp->hosts_end) < udp->hosts + port->address_count; udp->hosts_end++) {
        host->socket = port->addresses[host - udp->hosts].sockets[udp->thread];
        host->readable.data = host;
        if (uv_poll_init_socket(udp->all->loop, &host->readable, host->socket) != 0) {
            return;
        }
    }
}

/* A service call scans every peer, so in a crowd the timer alone makes them. libuv refuses these
 * calls only for a handle that is closing. */
static void choose_pace(Udp *udp) {
    size_t count = udp->all->quota->count;
    uint64_t period_ms = count ? BUSY_SERVICE_MS : IDLE_SERVICE_MS;
    if (uv_timer_get_repeat(&udp->timer) != period_ms) {
        (void)uv_timer_start(&udp->timer, on_timer, period_ms, period_ms);
    }
    for (Host *host = udp->hosts; host < udp->hosts_end; host++) {
        bool polls = (count < CROWD || !host->has_peers) && connections_may_read(udp->all);
        if (polls != (uv_is_active((uv_handle_t *)&host->readable) != 0)) {
            (void)(polls ? uv_poll_start(&host->readable, UV_READABLE, on_readable)
                         : uv_poll_stop(&host->readable));
        }
    }
}

static void flush(Transport *transport) {
    Udp *udp = own = (Udp *)transport; /* which comes before all else on its thread */
    for (Host *host = udp->hosts; host < udp->hosts_end; host++) {
        ENetHost *enet = host->enet;
        if (udp->must_flush && host->has_peers) {
            enet_host_flush(enet);
        }
        if (enet) { /* whose own counts wrap at 4 GiB */
            udp->all->bytes_sent += enet->totalSentData;
            udp->all->bytes_received += enet->totalReceivedData;
            enet->totalSentData = enet->totalReceivedData = 0;
        }
    }
    udp->must_flush = false;
    add_hosts(udp);
    choose_pace(udp);
}

static bool start(Transport *transport, Connections *all, Error *error) {
    Udp *udp = (Udp *)transport;
    udp->all = all;
    int result = uv_timer_init(all->loop, &udp->timer), wildcard = udp->shared->port.wildcard;
    if (udp->thread == 0 && wildcard >= 0) {
        result = result ? result : uv_poll_init_socket(all->loop, &udp->wildcard, wildcard);
        result = result ? result : uv_poll_start(&udp->wildcard, UV_READABLE, on_wildcard);
    }
    return result == 0 || FAIL(error, "cannot watch the UDP port: %s", uv_strerror(result));
}

static void destroy(Transport *transport) {
    Udp *udp = (Udp *)transport;
    for (Host *host = udp->hosts; host < udp->hosts_end; host++) {
        if (host->enet) {
            host->enet->socket = ENET_SOCKET_NULL; /* it is the port's */
            enet_host_destroy(host->enet);
        }
        free(host->half_open_ms);
    }
    if (--udp->shared->users == 0) {
        udp_port_close(&udp->shared->port);
        free(udp->shared);
        enet_deinitialize();
    }
    free(udp);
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

ExitStatus udp_listen(const Settings *settings, size_t capacity,
                      Transport *transports[NETWORK_THREADS_MAX], int *port, Error *error) {
    ENetAddress address;
    if (!read_address(settings, &address, error)) {
        return EXIT_USAGE;
    }
    SharedPort *shared = NEW(SharedPort);
    if (!udp_port_open(&shared->port, address.host, settings, error) ||
        !(enet_initialize() == 0 || FAIL(error, "cannot start ENet"))) {
        udp_port_close(&shared->port);
        free(shared);
        return EXIT_FAILED;
    }
    /* The kernel deals clients out by a hash, so a thread may get more than its share. */
    size_t peers = MIN_OF(capacity / (size_t)shared->port.threads * 5 / 4 + 4 * FREE_PLACES_MIN,
                          MIN_OF(capacity, ENET_PROTOCOL_MAXIMUM_PEER_ID));
    for (; shared->users < shared->port.threads; shared->users++) {
        Udp *udp = NEW(Udp);
        *udp = (Udp){{start, flush, answer_ping, destroy, send_packet, close_peer, drop_peer, "udp",
                      UNFRAGMENTED_MAX},
                     .shared = shared,
                     .thread = shared->users,
                     .peers_per_host = peers,
                     .hosts_end = udp->hosts};
        transports[udp->thread] = &udp->transport;
    }
    *port = shared->port.number;
    return EXIT_DONE;
}
