#include "server/net/net.h"

#include <arpa/inet.h>

#include "server/net/connection.h"
#include "server/report/log.h"

enum {
    SPARE_PEERS = 95, /* for handshakes; with PLAYERS_MAX it makes ENet's limit of 4095 */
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
    bool serviced, stopping;
    Buffer scratch;
};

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

ExitStatus net_bind(const Settings *settings, Net **net, Error *error) {
    ENetAddress address = {.port = (enet_uint16)settings->port};
    if (inet_pton(AF_INET, settings->bind, &address.host) != 1) {
        error_set(error, "bind: wanted an IPv4 address such as 0.0.0.0, got \"%.80s\"",
                  settings->bind);
        return EXIT_USAGE;
    }
    size_t peers = (size_t)settings->max_players + SPARE_PEERS;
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
    *net = NEW(Net);
    (*net)->host = host;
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
        }
    }
}

static void service(Net *net) {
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
    buffer_free(&net->scratch);
    free(net);
}
