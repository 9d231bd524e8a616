#include "server/net/net.h"

#include <arpa/inet.h>
#include <sodium.h>

#include "server/net/connection.h"
#include "server/net/screen.h"
#include "server/net/status.h"
#include "server/report/log.h"

enum {
    SPARE_PEERS = 2 * PLAYERS_ADDED_MAX, /* for those who have not joined yet */
    FREE_PEERS_MIN = 32,
    HALF_OPEN_MS = 3000,
    SWEEP_MS = 50,
    SOCKET_BUFFER = 4 << 20,
    CLIENT_WAITING_DATA_MAX = 256 << 10,
    BUSY_SERVICE_MS = 5,
    IDLE_SERVICE_MS = 250,
    /* A service call scans every peer, so with this many connections the timer alone makes them. */
    CROWD = 64,
    DATAGRAMS_PER_SERVICE = 256, /* ENet's own limit */
    SERVICES_AT_ONCE = 16,
};

struct Net {
    ENetHost *host;
    uv_poll_t readable;
    uv_timer_t timer;
    Hub *hub;
    KeyPair key;
    List connections;
    int connection_count;
    Allowances connects;    /* by address */
    uint64_t *half_open_ms; /* of each peer: since when, or 0 */
    uint64_t swept_ms;
    bool serviced, stopping;
    Buffer scratch;
    Traffic traffic;
};

/* ENet gives its intercept no context. */
static Net *bound;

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

static void answer_ping(Net *net, uint64_t token) {
    const Game *game = net->hub->game;
    Status status = {PROTOCOL_VERSION, (int)game->players.count, game->settings->max_players,
                     HAMLET_VERSION};
    text_print(status.name, sizeof status.name, "%s", game->settings->name);
    net->scratch.size = 0;
    status_write_reply(&status, token, &net->scratch);
    ENetBuffer reply = {.data = net->scratch.data, .dataLength = net->scratch.size};
    /* One that cannot be sent is as good as lost, and the asker repeats. */
    int sent = enet_socket_send(net->host->socket, &net->host->receivedAddress, &reply, 1);
    net->traffic.bytes_sent += (uint64_t)MAX_OF(sent, 0);
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    uint64_t token;
    if (status_read_request(datagram, &token)) {
        answer_ping(bound, token);
        return true;
    }
    return !datagram_is_harmless(datagram);
}

static bool read_address(const Settings *settings, ENetAddress *address, Error *error) {
    *address = (ENetAddress){.port = (enet_uint16)settings->port};
    return inet_pton(AF_INET, settings->bind, &address->host) == 1 ||
           FAIL(error, "bind: wanted an IPv4 address such as 0.0.0.0, got \"%.80s\"",
                settings->bind);
}

bool net_check_settings(const Settings *settings, Error *error) {
    return read_address(settings, &(ENetAddress){0}, error);
}

ExitStatus net_bind(const Settings *settings, Net **net, Error *error) {
    ENetAddress address;
    if (!read_address(settings, &address, error)) {
        return EXIT_USAGE;
    }
    size_t peers =
        MIN_OF((size_t)settings->max_players + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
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
    /* Above the limit on players, so that one too many can still be told why. */
    host->duplicatePeers = 2 * (size_t)settings->max_per_address + 16;
    host->intercept = intercept;
    uint64_t each = (uint64_t)settings->max_per_address;
    bound = *net = NEW(Net);
    **net = (Net){host, .connects.rate = {8 * each + 16, each, 1000},
                  .half_open_ms = memory_zeroed(peers, sizeof(uint64_t))};
    randombytes_buf(&(*net)->connects.salt, sizeof(uint64_t));
    return EXIT_DONE;
}

int net_port(const Net *net) {
    return net->host->address.port;
}

static void remove_connection(Net *net, Connection *connection) {
    list_remove(&connection->link);
    net->connection_count--;
    connection_destroy(connection);
}

static void handle(Net *net, const ENetEvent *event) {
    uint64_t now_ms = uv_now(net->timer.loop);
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection) {
            connection_receive(connection, net->hub, event, &net->scratch, now_ms);
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT && connection) {
        remove_connection(net, connection);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        connection = connection_open(event->peer, event->data, &net->key, now_ms);
        list_append(&net->connections, &connection->link);
        net->connection_count++;
        if (net->stopping) {
            connection_stop(connection, now_ms);
        } else if (!allowances_spend(&net->connects, event->peer->address.host, now_ms) &&
                   !connection->closing) {
            connection_refuse(connection, REFUSAL_TOO_FAST, now_ms);
        }
    }
}

/* ENet gives a half-open connection a peer for 31 s, and tells nobody. Returns how many are free.
 */
static size_t drop_half_open(Net *net, uint64_t until_ms, uint64_t now_ms) {
    size_t free_peers = 0;
    for (size_t i = 0; i < net->host->peerCount; i++) {
        ENetPeer *peer = &net->host->peers[i];
        uint64_t *since_ms = &net->half_open_ms[i];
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

/* Whoever has been longest without joining makes room, so that a newcomer always finds some. */
static void keep_peers_free(Net *net) {
    uint64_t now_ms = uv_now(net->timer.loop);
    if (now_ms - net->swept_ms < SWEEP_MS) {
        return;
    }
    net->swept_ms = now_ms;
    size_t free_peers = 0;
    for (uint64_t age_ms = HALF_OPEN_MS; age_ms >= SWEEP_MS && free_peers < FREE_PEERS_MIN;
         age_ms /= 2) {
        free_peers = drop_half_open(net, now_ms - MIN_OF(age_ms, now_ms), now_ms);
    }
    for (ListLink *link = net->connections.first, *next; link && free_peers < FREE_PEERS_MIN;
         link = next) {
        next = link->next;
        Connection *connection = LIST_OWNER(link, Connection, link);
        if (!connection->session || !connection->session->player) {
            enet_peer_disconnect_now(connection->peer, REFUSAL_HANDSHAKE);
            remove_connection(net, connection);
            free_peers++;
        }
    }
}

static void service(Net *net) {
    keep_peers_free(net);
    for (int round = 0; round < SERVICES_AT_ONCE; round++) {
        enet_uint32 before = net->host->totalReceivedPackets;
        ENetEvent event;
        /* A failure is about one datagram, such as an oversize one, and never about the socket. */
        int result = enet_host_service(net->host, &event, 0);
        for (int more = result; more > 0; more = enet_host_check_events(net->host, &event)) {
            handle(net, &event);
        }
        /* An event ends a call's reading early. */
        if (result == 0 && net->host->totalReceivedPackets - before < DATAGRAMS_PER_SERVICE) {
            break;
        }
    }
    net->serviced = true;
}

static void on_timer(uv_timer_t *timer) {
    service(timer->data);
}

static void on_readable(uv_poll_t *readable, int status, int events) {
    (void)status;
    (void)events;
    service(readable->data);
}

/* libuv refuses these calls only for a handle that is closing. */
static void choose_pace(Net *net) {
    uint64_t period_ms = net->connection_count ? BUSY_SERVICE_MS : IDLE_SERVICE_MS;
    if (uv_timer_get_repeat(&net->timer) != period_ms) {
        (void)uv_timer_start(&net->timer, on_timer, period_ms, period_ms);
    }
    bool polling = uv_is_active((uv_handle_t *)&net->readable);
    if (net->connection_count >= CROWD && polling) {
        (void)uv_poll_stop(&net->readable);
    } else if (net->connection_count < CROWD && !polling) {
        (void)uv_poll_start(&net->readable, UV_READABLE, on_readable);
    }
}

bool net_start(Net *net, uv_loop_t *loop, Hub *hub, const KeyPair *key, Error *error) {
    net->hub = hub;
    net->key = *key;
    net->readable.data = net->timer.data = net;
    int result = uv_timer_init(loop, &net->timer);
    result = result ? result : uv_poll_init_socket(loop, &net->readable, net->host->socket);
    return result == 0 || FAIL(error, "cannot watch the port: %s", uv_strerror(result));
}

void net_send(Net *net) {
    if (net->connection_count && (net->serviced || net->connection_count < CROWD)) {
        uint64_t now_ms = uv_now(net->timer.loop);
        for (ListLink *link = net->connections.first, *next; link; link = next) {
            next = link->next;
            Connection *connection = LIST_OWNER(link, Connection, link);
            if (!connection_send(connection, now_ms)) {
                remove_connection(net, connection);
            }
        }
        enet_host_flush(net->host);
    }
    net->serviced = false;
    choose_pace(net);
}

Traffic net_traffic(Net *net) {
    net->traffic.connections = (uint64_t)net->connection_count;
    net->traffic.bytes_sent += net->host->totalSentData;
    net->traffic.bytes_received += net->host->totalReceivedData;
    net->host->totalSentData = net->host->totalReceivedData = 0;
    return net->traffic;
}

void net_stop(Net *net) {
    net->stopping = true;
    for (ListLink *link = net->connections.first; link; link = link->next) {
        connection_stop(LIST_OWNER(link, Connection, link), uv_now(net->timer.loop));
    }
}

bool net_is_empty(const Net *net) {
    return net->connection_count == 0;
}

void net_drop_all(Net *net) {
    while (net->connections.first) {
        remove_connection(net, LIST_OWNER(net->connections.first, Connection, link));
    }
}

void net_destroy(Net *net) {
    enet_host_destroy(net->host);
    enet_deinitialize();
    allowances_free(&net->connects);
    free(net->half_open_ms);
    buffer_free(&net->scratch);
    free(net);
}
